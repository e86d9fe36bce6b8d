// What is printed on a board around its squares: coordinates, lines, marked sides and arrows.

import { capital, svg, tint } from "./dom.js";
import {
  POINT_LENGTH,
  angleOn,
  at,
  centreOf,
  distance,
  halfSide,
  hangOf,
  isLined,
  isSpiked,
  squareAcross,
  toward,
} from "./geometry.js";
import { label } from "./shapes.js";
import { withTip } from "./tip.js";

const CLEAR_OF_CENTRE = 26;

// Letters stand by row 1, but under a six-sided board, where above it they would meet the numbers.
export function hasLettersBelow(board) {
  const isSixSided = board.shape === "hexes" && !board.squares.some(({ x, y }) => !x && !y);
  const countsUp = Number(board.rows[0]) > Number(board.rows.at(-1));
  return countsUp || (isSixSided && !board.growing);
}

export function coordinates(board, gap) {
  if (board.shape === "spaces") return [];
  const slant = board.shape === "hexes" ? gap / 3 : 0;
  const down = hasLettersBelow(board) ? 1 : -1;
  // For each line of squares, its name beyond the square that lies furthest that way.
  const beyond = (axis, names, [dx, dy]) => {
    const reach = (square) => {
      const [x, y] = centreOf(board, square);
      return x * dx + y * dy;
    };
    const ends = new Map(
      board.squares.toSorted((a, b) => reach(a) - reach(b)).map((square) => [square[axis], square]),
    );
    const angle = dy ? 90 + 90 * down : 270;
    const isTaken = ({ side, look }) => side && look.symbol && angleOn(board, side) % 360 === angle;
    return [...ends.values()]
      .filter((square) => !square.marks.some(isTaken))
      .map((square) => {
        const [x, y] = centreOf(board, square);
        return svg("text", { class: "coordinate", x: x + dx, y: y + dy }, names[square[axis]]);
      });
  };
  return [
    beyond("x", board.columns, [down * slant, down * gap]),
    beyond("y", board.rows, [-gap, 0]),
  ];
}

// A space's number fits in its corner. A longer name, or that of a round space, stands above it.
function nameOf(board, square) {
  const name = square.label.replace(/^Space (?=\d+$)/, "");
  if (isSpiked(board)) {
    const y = -hangOf(board, square) * (POINT_LENGTH / 2 + 28);
    return svg("text", { class: "space-name", y }, name);
  }
  const inside = name.length <= 2 && board.look.shape !== "round";
  const where = inside ? { x: -31, y: -34 } : { y: -62 };
  return svg("text", { class: ["space-name", inside && "inside"], ...where }, name);
}

export const spaceNames = (board) =>
  board.shape === "spaces" &&
  board.squares.map((square) =>
    svg("g", { transform: at(centreOf(board, square)) }, nameOf(board, square)),
  );

function crossingLines(board) {
  const centres = board.squares.map((square) => centreOf(board, square));
  const [xs, ys] = [0, 1].map((n) => [...new Set(centres.map((centre) => centre[n]))]);
  const d = [
    ...xs.map((x) => `M${x},${ys[0]}V${ys.at(-1)}`),
    ...ys.map((y) => `M${xs[0]},${y}H${xs.at(-1)}`),
  ];
  return svg("path", { class: "ruling", d: d.join("") });
}

export function links(board) {
  if (isLined(board)) return crossingLines(board);
  if (isSpiked(board)) return [];
  const named = new Map(board.squares.map((square) => [square.name, square]));
  return board.squares.map((square) =>
    square.links
      .filter((name) => named.has(name))
      .map((name) =>
        svg("path", {
          class: "link",
          d: `M${centreOf(board, square)}L${centreOf(board, named.get(name))}`,
        }),
      ),
  );
}

// Those on the rim lie outside the squares, and the `inner` ones between them.
export function markedSides(board, inner) {
  const half = halfSide(board.shape);
  const y = inner ? -50 : -55;
  const drawn = (square, { side, look, name }) => {
    const angle = angleOn(board, side);
    const edge = svg(
      "g",
      { class: [tint(look, "gold"), inner && "inner"], transform: at(centreOf(board, square)) },
      svg("line", {
        class: "edge",
        x1: -half + 3,
        x2: half - 3,
        y1: y,
        y2: y,
        transform: `rotate(${angle})`,
      }),
      look.symbol &&
        label(look.symbol, inner ? 26 : 46, { transform: at(toward(angle, inner ? 50 : 82)) }),
    );
    return withTip(edge, () => ({ title: capital(name), words: name }));
  };
  return board.squares.map((square) =>
    square.marks
      .filter(({ side }) => side && Boolean(squareAcross(board, square, side)) === inner)
      .map((mark) => drawn(square, mark)),
  );
}

function arrow(start, end, look) {
  const angle = (Math.atan2(end[1] - start[1], end[0] - start[0]) * 180) / Math.PI;
  const tip = distance(start, end) - CLEAR_OF_CENTRE / 2;
  const d = `M${CLEAR_OF_CENTRE},-5H${tip - 26}v-11l26,16-26,16v-11H${CLEAR_OF_CENTRE}z`;
  const transform = at(start, `rotate(${angle})`);
  return svg("path", { class: ["leads", tint(look, "gold")], d, transform });
}

// For the marks that lead to another square.
export function arrows(board) {
  const keyed = new Map(board.squares.map((square) => [square.key, square]));
  return board.squares.map((square) =>
    square.marks
      .filter(({ to }) => keyed.has(to))
      .map(({ to, look }) => arrow(centreOf(board, square), centreOf(board, keyed.get(to)), look)),
  );
}
