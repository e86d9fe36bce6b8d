// The edges and corners of a board, where the rules use them as places.

import { svg, tint } from "./dom.js";
import {
  angleOn,
  at,
  centreOf,
  cornerAngleOn,
  distance,
  halfSide,
  plus,
  squareAcross,
  toCorner,
  toward,
} from "./geometry.js";
import { telling } from "./pieces.js";
import { piecesAt, piecesOn, pointable, trackerText } from "./places.js";
import { isEmoji, label } from "./shapes.js";

// The radius of a target: alone, beside squares that can be picked, and where no move leads.
const REACH = { alone: 44, shared: 22, idle: 15 };
const BAR_WIDTH = 13;
const SCALE = 0.44;
const INSET = 16;

// Where the edge or corner lies. On an edge with a tile on just one side, that is on the tile.
export function spotOf(board, place, square) {
  const centre = centreOf(board, square);
  if (board.corners.includes(place))
    return plus(centre, toward(cornerAngleOn(board, place.side), toCorner(board.shape)));
  const isTiled = (each) => Number(each?.pieces.some((piece) => piece.sides) ?? false);
  const inset = INSET * (isTiled(square) - isTiled(squareAcross(board, square, place.side)));
  return plus(centre, toward(angleOn(board, place.side), 50 - inset));
}

function located(board) {
  const named = new Map(board.squares.map((square) => [square.name, square]));
  return [...board.edges, ...board.corners]
    .filter((place) => named.has(place.of))
    .map((place) => ({
      place,
      isEdge: !board.corners.includes(place),
      angle: angleOn(board, place.side),
      spot: spotOf(board, place, named.get(place.of)),
    }));
}

// A plain counter lies along its edge. Anything with a picture of its own stands there.
const liesFlat = ({ look, known, trackers }) =>
  known &&
  ["round", "tile"].includes(look.shape) &&
  !isEmoji(look.symbol) &&
  !telling(trackers).length;

function bar(board, angle, name, width, y = 0) {
  const half = halfSide(board.shape) - 6;
  const box = { x: -half, y: y - width / 2, width: 2 * half, height: width, rx: width / 3 };
  return svg("rect", { class: name, ...box, transform: `rotate(${angle})` });
}

function bars(board, angle, pieces, scene) {
  const width = Math.min(BAR_WIDTH, (2 * BAR_WIDTH) / pieces.length);
  return pieces.map((piece, n) =>
    svg(
      "g",
      {
        class: ["figure", tint(piece.look, "brown"), scene.isFresh(piece) && "fresh"],
        "data-key": piece.key,
      },
      bar(board, angle, "bar-piece", width, width * (n - (pieces.length - 1) / 2)),
    ),
  );
}

function borderOf(board, { place, isEdge, angle, spot }, within, reach, scene) {
  const { lit, picked, concerned, draw } = pointable(board, place, within, scene);
  const flat = isEdge ? within.filter(liesFlat) : [];
  const standing = within.filter((piece) => !flat.includes(piece));
  const mark = place.marks.at(-1);
  const text = telling(place.trackers).map(trackerText).join(" ");
  const winning = scene.winning.has(place.key);
  const shape = (name, grown = 0) =>
    isEdge && !standing.length && !board.hasSides
      ? bar(board, angle, name, BAR_WIDTH + grown)
      : svg("circle", { class: name, r: (standing.length ? 21 : 11) + grown / 2 });
  return draw(
    { class: ["border", winning && "winning"], transform: at(spot) },
    svg("circle", { class: "target", r: reach }),
    mark && svg("g", { class: tint(mark.look, "gold") }, shape("staked", 4)),
    mark?.look.symbol && label(mark.look.symbol, 22),
    scene.changed.has(place.key) && within.length > 0 && shape("changed", 7),
    winning && shape("glory", 8),
    concerned && shape("concerned", 8),
    (lit || picked) && shape("socket", within.length || picked ? 8 : 0),
    bars(board, angle, flat, scene),
    svg("g", { transform: `scale(${SCALE})` }, piecesAt(board, place, standing, scene)),
    text && label(text, 22, { class: "symbol numeral", y: within.length ? 18 : 0 }),
    shape("focus", 10),
  );
}

// A place that a move could use has all the room up to the next such place. Its like have a little,
// so that the rules can say why not. The others are drawn only if there is something to see.
export function bordersOf(board, scene, asItLies) {
  const { wanted, concerned } = scene.pointing;
  const isWanted = (place) => [place, ...piecesOn(place)].some(({ key }) => wanted.has(key));
  const all = located(board);
  const offered = all.filter(({ place }) => isWanted(place));
  const most = board.squares.some(isWanted) ? REACH.shared : REACH.alone;
  const isShown = ({ place, isEdge }) =>
    offered.some((other) => other.isEdge === isEdge) ||
    concerned.has(place.key) ||
    [piecesOn(place), place.marks, telling(place.trackers)].some(({ length }) => length);
  const reachOf = (border) => {
    if (!offered.includes(border)) return REACH.idle;
    const others = offered.filter((other) => other !== border);
    return Math.min(most, ...others.map(({ spot }) => distance(spot, border.spot) / 2));
  };
  const hasSides = board.squares.some((square) => square.pieces.some((piece) => piece.sides));
  const drawn = (border) => {
    const within = piecesOn(border.place).map(asItLies);
    return borderOf({ ...board, hasSides }, border, within, reachOf(border), scene);
  };
  return all.filter(isShown).map(drawn);
}
