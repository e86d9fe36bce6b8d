// A board of squares, hexes or spaces, as one SVG picture.

import { bordersOf, spotOf } from "./borders.js";
import { html, svg, tint } from "./dom.js";
import { POINT_LENGTH, centreOf, isLined, isSpiked, placesOf } from "./geometry.js";
import {
  arrows,
  coordinates,
  hasLettersBelow,
  links,
  markedSides,
  spaceNames,
} from "./markings.js";
import { HIDDEN, backOf, isRemembered } from "./pieces.js";
import { piecesOn } from "./places.js";
import { squareOf } from "./squares.js";
import { isTurnable } from "./tiles.js";
import { withTip } from "./tip.js";
import { peekOf } from "./zones.js";

const MOST_WHOLE = 12;

// Of a large board that tiles are laid on, only the part around them is drawn.
function inUse(board, { wanted }) {
  const used = board.squares.filter((square) => piecesOn(square).length || square.marks.length);
  const tiled = used.some((square) => piecesOn(square).some(isTurnable));
  if (Math.max(board.width, board.height) <= MOST_WHOLE || !tiled) return board;
  const reach = (axis) => {
    const around = used.flatMap((square) => [square[axis] - 2, square[axis] + 2]);
    const all = [...around, ...board.squares.filter((s) => wanted.has(s.key)).map((s) => s[axis])];
    const [least, most] = [Math.min(...all), Math.max(...all)];
    return (square) => least <= square[axis] && square[axis] <= most;
  };
  return { ...board, squares: board.squares.filter(reach("x")).filter(reach("y")) };
}

const hasMarkedSides = (board) => board.squares.some(({ marks }) => marks.some(({ side }) => side));
const isRoomy = (board) => board.shape === "hexes" || hasMarkedSides(board);

// How far the frame lies beyond the outermost centres: left, top, right and bottom.
function marginsOf(board) {
  if (isSpiked(board)) return [70, POINT_LENGTH / 2 + 60, 70, POINT_LENGTH / 2 + 60];
  if (isRoomy(board)) {
    const isBare = hasLettersBelow(board) && !hasMarkedSides(board);
    return isBare ? [118, 88, 88, 118] : [118, 118, 118, 118];
  }
  if (board.shape === "spaces") return [84, 84, 74, 74];
  const lettered = isLined(board) ? 120 : 100;
  return hasLettersBelow(board) ? [lettered, 74, 74, lettered] : [lettered, lettered, 74, 74];
}

function frameOf(board) {
  const centres = board.squares.map((square) => centreOf(board, square));
  const margins = marginsOf(board);
  const [left, top] = [0, 1].map((n) => Math.min(...centres.map((c) => c[n])) - margins[n]);
  const [right, bottom] = [0, 1].map((n) => Math.max(...centres.map((c) => c[n])) + margins[n + 2]);
  return { left, top, width: right - left, height: bottom - top };
}

// A close-up grows from the place that was pointed at, so that stays under the finger.
function viewBoxOf(board, { left, top, width, height }, closeUp) {
  const place = closeUp && placesOf(board).find(({ key }) => key === closeUp.key);
  const square = place && board.squares.find(({ name }) => name === (place.of ?? place.name));
  if (!square) return [left, top, width, height];
  const [x, y] = place.of ? spotOf(board, place, square) : centreOf(board, square);
  const { part } = closeUp;
  return [x - (x - left) * part, y - (y - top) * part, width * part, height * part];
}

export function boardOf(whole, scene) {
  const { pointing, view } = scene;
  const board = { ...inUse(whole, pointing), turned: scene.turned };
  const frame = frameOf(board);
  const { left, top, width, height } = frame;
  const standIns = pointing.standIns(whole);
  const chequered =
    board.shape === "squares" &&
    !board.growing &&
    !board.squares.some((s) => s.marks.some((m) => !m.side));
  const all = placesOf(board).flatMap(piecesOn);
  const isOpen = scene.opened.has(board.name);
  const asItLies = (piece) => (isRemembered(piece) && !isOpen ? backOf(piece, all, view) : piece);
  const picture = svg(
    "svg",
    {
      class: [
        "board",
        board.shape,
        board.look.shape,
        isLined(board) ? "lined" : chequered && "chequered",
        isSpiked(board) && "spiked",
        board.growing && "growing",
        board.edges.length > 0 && "bordered",
        tint(board.owner ? view.seats[board.owner - 1].look : board.look, "wood"),
      ],
      viewBox: viewBoxOf(board, frame, pointing.closeUp).join(" "),
      role: "group",
      "aria-label": board.label,
    },
    svg("rect", {
      class: "frame",
      x: left + 3,
      y: top + 3,
      width: width - 6,
      height: height - 6,
      rx: 26,
    }),
    links(board),
    markedSides(board, false),
    coordinates(board, isRoomy(board) ? 88 : 80),
    board.squares.map((square) =>
      squareOf(board, square, piecesOn(square).map(asItLies), scene, standIns.get(square.key)),
    ),
    markedSides(board, true),
    arrows(board),
    spaceNames(board),
    bordersOf(board, scene, asItLies),
  );
  return html(
    "div",
    {
      class: ["mat", board.owner && "owned"],
      "--aspect": width / height,
      "--span": Math.max(board.width, board.height),
    },
    board.owner &&
      html(
        "h3",
        {},
        board.label,
        all.some(({ secret }) => secret) && html("small", {}, ` (🔒 is ${HIDDEN})`),
      ),
    withTip(picture, () => ({
      title: board.label,
      lines: [[null, board.help]],
      words: board.owner ? board.name.replace(/_\d+$/, "") : board.name,
    })),
    all.some(isRemembered) && peekOf(board.name, true, scene),
  );
}
