// Where places lie in a board's picture. A square is 100 across, and angles run clockwise from north.

const DIRECTIONS = "north northeast east southeast south southwest west northwest".split(" ");
const HEX_ANGLES = [0, 30, 90, 150, 180, 210, 270, 330];
const HEX_CORNER_ANGLES = [0, 60, 90, 120, 180, 240, 270, 300];
const HEX_RADIUS = 100 / Math.sqrt(3);
export const POINT_LENGTH = 500;
const BETWEEN_ROWS = 30;
const BETWEEN_HALVES = 44;

// A board's symbol can ask for crossing lines, or for long points, in place of squares.
export const isLined = ({ shape, look }) => shape === "squares" && look.symbol === "┼";
export const isSpiked = ({ shape, look, height }) =>
  shape === "spaces" && look.symbol === "▲" && height <= 2;

export const placesOf = (board) => [...board.squares, ...board.edges, ...board.corners];

export function angleOf(direction, shape) {
  const index = DIRECTIONS.indexOf(direction);
  return shape === "hexes" ? HEX_ANGLES[index] : index * 45;
}

// A board that is `turned` is seen from the other side of the table.
export const angleOn = (board, direction) =>
  angleOf(direction, board.shape) + (board.turned ? 180 : 0);

// A hexagon's northeast corner lies further round than its northeast side.
export function cornerAngleOn(board, direction) {
  if (board.shape !== "hexes") return angleOn(board, direction);
  return HEX_CORNER_ANGLES[DIRECTIONS.indexOf(direction)] + (board.turned ? 180 : 0);
}

export function toward(angle, length) {
  const radians = (angle * Math.PI) / 180;
  return [length * Math.sin(radians), -length * Math.cos(radians)];
}

export const plus = ([x, y], [dx, dy]) => [x + dx, y + dy];
export const distance = ([x, y], [ox, oy]) => Math.hypot(x - ox, y - oy);
export const at = ([x, y], more = "") => `translate(${x} ${y}) ${more}`;

function uprightCentreOf(board, { x, y }) {
  if (board.shape === "hexes") return [100 * x + 50 * y, 1.5 * HEX_RADIUS * y];
  if (isSpiked(board)) {
    const isBeyond = board.width % 2 === 0 && x >= board.width / 2;
    return [100 * x + (isBeyond ? BETWEEN_HALVES : 0), (POINT_LENGTH + BETWEEN_ROWS) * y];
  }
  return board.shape === "spaces" ? [112 * x, 112 * y] : [100 * x, 100 * y];
}

export const centreOf = (board, square) =>
  uprightCentreOf(board, square).map((n) => (board.turned ? -n : n));

// 1 if a long point hangs from the top of the picture, and -1 if it stands on the bottom.
export const hangOf = (board, { y }) => (y < board.height - 1 !== Boolean(board.turned) ? 1 : -1);

export const hexagon = (scale = 1) =>
  [0, 60, 120, 180, 240, 300].map((angle) => toward(angle, HEX_RADIUS * scale)).join(" ");

export const halfSide = (shape) => (shape === "hexes" ? HEX_RADIUS / 2 : 50);
export const toCorner = (shape) => Math.hypot(50, halfSide(shape));
export const columnOf = (square) => square.name.replace(/\d+$/, "");

// The squares in a straight line from this one, nearest first.
export function squaresToward(board, start, direction) {
  const [x, y] = centreOf(board, start);
  const [dx, dy] = toward(angleOn(board, direction), 1);
  return board.squares
    .map((square) => {
      const [sx, sy] = centreOf(board, square);
      return { square, along: (sx - x) * dx + (sy - y) * dy, off: (sx - x) * dy - (sy - y) * dx };
    })
    .filter(({ along, off }) => along > 1 && Math.abs(off) < 1)
    .sort((a, b) => a.along - b.along)
    .map(({ square }) => square);
}

export function squareAcross(board, square, side) {
  const spot = plus(centreOf(board, square), toward(angleOn(board, side), 100));
  return board.squares.find((other) => distance(centreOf(board, other), spot) < 1);
}
