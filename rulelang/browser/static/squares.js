// One square, hex or space of a board's picture.

import { svg, tint } from "./dom.js";
import {
  POINT_LENGTH,
  angleOn,
  at,
  centreOf,
  hangOf,
  hexagon,
  isLined,
  isSpiked,
  toward,
} from "./geometry.js";
import { figureOn, piecesAt, pointable, trackerText } from "./places.js";
import { label } from "./shapes.js";
import { turnedTo } from "./tiles.js";

const MOST_SEEDS = 24;
const MOST_OUTLINED = 24;

function outline(board, name, inset = 0) {
  if (board.shape === "hexes")
    return svg("polygon", { class: name, points: hexagon(1 - inset / 50) });
  if (board.look.shape === "round" || isLined(board))
    return svg("circle", { class: name, r: 47 - inset });
  const width = 98 - 2 * inset;
  const height = isSpiked(board) ? POINT_LENGTH - 2 * inset : width;
  const rx = board.shape === "spaces" ? 20 : 7;
  return svg("rect", { class: name, x: -width / 2, y: -height / 2, width, height, rx });
}

function ground(board, square) {
  if (isLined(board)) {
    const whole = svg("rect", { class: "target", x: -50, y: -50, width: 100, height: 100 });
    return [whole, outline(board, "ground", 14)];
  }
  if (!isSpiked(board)) return outline(board, "ground target");
  const foot = (-hangOf(board, square) * POINT_LENGTH) / 2;
  return [
    outline(board, "target"),
    svg("path", { class: "ground", d: `M-48,${foot}H48L0,${-0.9 * foot}z` }),
  ];
}

function trackers(square) {
  const shown = square.trackers.filter(
    (tracker) => tracker.value !== false && tracker.value !== null,
  );
  const [first] = shown;
  if (shown.length !== 1 || !Number.isInteger(first.value) || square.pieces.length) {
    const text = shown.filter((t) => t.value).map(trackerText);
    return text.length > 0 && label(text.join(" "), 30, { class: "symbol numeral", y: 30 });
  }
  // Seeds lie in a sunflower's spiral, which looks scattered at any count.
  const count = Math.max(0, Math.min(first.value, MOST_SEEDS));
  const seeds = Array.from({ length: count }, (_, n) => {
    const [cx, cy] = toward(n * 137.5, Math.sqrt(n + 0.5) * Math.min(12, 34 / Math.sqrt(count)));
    return svg("circle", { class: "seed", cx, cy, r: 8.5 });
  });
  return svg(
    "g",
    { class: tint(first.look, "gold") },
    seeds,
    label(first.text, 34, { class: "symbol numeral", x: 30, y: 34 }),
  );
}

export function squareOf(board, square, within, scene, standIn) {
  const { pointing, view } = scene;
  const { next } = pointing.picking;
  const { lit, picked, concerned, draw } = pointable(board, square, within, scene, standIn);
  const aim = scene.aim?.square === square && scene.aim.tile && scene.aim.facing && scene.aim;
  const mark = square.marks.findLast(({ side }) => !side);
  const owner = view.seats.find(({ name, seat }) =>
    Object.values(square.attributes).some((value) => [name, `Seat ${seat}`].includes(value)),
  );
  // A square whose edges or corners are asked about is in no danger.
  const threatened = concerned && !pointing.asksForBorders;
  const winning = scene.winning.has(square.key);
  const crowded = (next.size > MOST_OUTLINED && !within.length) || standIn?.column;
  // What is on the sides of a tile must show while it is turned.
  const inset = aim?.tile?.sides ? 0 : 4;
  const isTop = square.y === (board.turned ? board.height - 1 : 0);
  return draw(
    {
      class: [
        "square",
        winning && "winning",
        threatened && "threatened",
        crowded && "faint",
        (square.x + square.y) % 2 && "odd",
      ],
      transform: at(centreOf(board, square)),
      tabindex: (lit && (isTop || !standIn?.column)) || picked ? 0 : -1,
      "data-way": standIn?.arrow && standIn.key,
    },
    svg(
      "g",
      { class: mark?.look.colour && ["marked", mark.to && "pale", tint(mark.look)] },
      ground(board, square),
    ),
    owner && svg("g", { class: tint(owner.look) }, outline(board, "owned")),
    mark?.look.symbol && label(mark.look.symbol, 46, { opacity: 0.7 }),
    piecesAt(board, square, within, scene),
    aim && svg("g", { class: "preview" }, figureOn(board, turnedTo(aim.tile, aim.facing))),
    scene.changed.has(square.key) && !lit && outline(board, "changed", 3),
    winning && outline(board, "glory", 3),
    threatened && [
      outline(board, "concerned", 4),
      label("!", 44, { class: "symbol numeral", x: -28, y: -24 }),
    ],
    (picked || (lit && !crowded)) &&
      ["halo-edge", "halo"].map((name) => outline(board, name, inset)),
    trackers(square),
    lit &&
      !within.length &&
      !square.trackers.length &&
      !aim &&
      !standIn &&
      svg("circle", { class: "spot", r: crowded ? 7 : 11 }),
    standIn?.column && lit && isTop && svg("path", { class: "arrow", d: "M-18-66h36L0-42z" }),
    standIn?.arrow &&
      svg("path", {
        class: "arrow",
        d: "M0-28 24 2H10v24h-20V2h-14z",
        transform: `rotate(${angleOn(board, standIn.key)})`,
      }),
    aim && aim.ways.length > 1 && label("↻", 36, { class: "symbol numeral", x: 30, y: -30 }),
    outline(board, "focus", 1),
  );
}
