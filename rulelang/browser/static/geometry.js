// Where squares lie in a board's picture. A square is 100 across, and angles run clockwise from north.

const DIRECTIONS = "north northeast east southeast south southwest west northwest".split(" ");
const HEX_ANGLES = [0, 30, 90, 150, 180, 210, 270, 330];
const HEX_RADIUS = 100 / Math.sqrt(3);

export function angleOf(direction, shape) {
  const index = DIRECTIONS.indexOf(direction);
  return shape === "hexes" ? HEX_ANGLES[index] : index * 45;
}

export function toward(angle, length) {
  const radians = (angle * Math.PI) / 180;
  return [length * Math.sin(radians), -length * Math.cos(radians)];
}

export function centreOf(board, { x, y }) {
  if (board.shape === "hexes") return [100 * x + 50 * y, 1.5 * HEX_RADIUS * y];
  return board.shape === "spaces" ? [112 * x, 112 * y] : [100 * x, 100 * y];
}

export const hexagon = (scale = 1) =>
  [0, 60, 120, 180, 240, 300].map((angle) => toward(angle, HEX_RADIUS * scale)).join(" ");

export const halfSide = (shape) => (shape === "hexes" ? HEX_RADIUS / 2 : 50);
export const columnOf = (square) => square.name.replace(/\d+$/, "");

// The squares in a straight line from this one, nearest first.
export function squaresToward(board, start, direction) {
  const [x, y] = centreOf(board, start);
  const [dx, dy] = toward(angleOf(direction, board.shape), 1);
  return board.squares
    .map((square) => {
      const [sx, sy] = centreOf(board, square);
      return { square, along: (sx - x) * dx + (sy - y) * dy, off: (sx - x) * dy - (sy - y) * dx };
    })
    .filter(({ along, off }) => along > 1 && Math.abs(off) < 1)
    .sort((a, b) => a.along - b.along)
    .map(({ square }) => square);
}
