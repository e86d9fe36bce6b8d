// Boards at their true size, in as many parts as that takes.

import { stillOf } from "/static/scene.js";
import { gridOf, leaf, marksOf, placed } from "./paper.js";

// In millimetres.
const ROOM_AROUND = 24;
const SQUARE = { least: 25, most: 45, overPages: 30, large: 20 };
const LARGE_BOARD = 12;

export function picturesOf({ view }) {
  const game = { view, seats: view.seats.map(() => "human"), mine: [], moves: [] };
  const drawn = [...stillOf(game, view, false).querySelectorAll("svg.board")];
  return view.boards.map((board, n) => {
    const [left, top, width, height] = drawn[n].getAttribute("viewBox").split(" ").map(Number);
    drawn[n].style.setProperty("--span", Math.max(board.width, board.height));
    return { board, picture: drawn[n], left, top, width, height };
  });
}

const roomOn = ({ width, height }) => [width - ROOM_AROUND, height - ROOM_AROUND];

// One size for all the squares and tiles: so that each board fits a page, if that leaves enough.
export function squareFor(pictures, paper) {
  const fixed = pictures.filter(({ board }) => !board.growing);
  const room = roomOn(paper);
  const fitting = fixed.map(
    ({ width, height }) => 100 * Math.min(room[0] / width, room[1] / height),
  );
  const size = Math.floor(Math.min(SQUARE.most, ...fitting));
  const isLarge = fixed.some(({ board }) => Math.min(board.width, board.height) > LARGE_BOARD);
  return size >= SQUARE.least ? size : isLarge ? SQUARE.large : SQUARE.overPages;
}

export function boardLeavesOf(
  { board, picture, left, top, width, height },
  { paper, square, smallPrint },
) {
  const scale = square / 100;
  const [across, down] = [width, height].map((length, n) =>
    Math.ceil((length * scale) / roomOn(paper)[n] - 1e-9),
  );
  const part = [width / across, height / down];
  const size = part.map((length) => length * scale);
  const start = [(paper.width - size[0]) / 2, (paper.height - size[1]) / 2];
  const grid = { ...gridOf(paper, size), count: [1, 1], start };
  return Array.from({ length: across * down }, (_, n) => {
    const [column, row] = [n % across, Math.floor(n / across)];
    const copy = picture.cloneNode(true);
    copy.setAttribute("viewBox", [left + column * part[0], top + row * part[1], ...part].join(" "));
    const where = [
      down > 1 && `row ${row + 1} of ${down}`,
      across > 1 && `part ${column + 1} of ${across} from the left`,
    ];
    const what = [board.label, ...where].filter(Boolean).join(", ");
    const how =
      across * down > 1 && "Cut along the marks, and tape the parts together edge to edge.";
    return leaf(
      "board-part",
      smallPrint(what),
      how,
      placed("mat", start, size, copy),
      marksOf(grid),
    );
  });
}
