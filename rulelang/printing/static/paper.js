// Sheets of paper, and things laid on them to be cut out. All lengths are in millimetres.

import { html, svg } from "/static/dom.js";

export const PAPERS = {
  a4: { width: 210, height: 297, card: [63, 88], name: "A4" },
  letter: { width: 215.9, height: 279.4, card: [63.5, 88.9], name: "Letter" },
};
export const BLEED = 3;
// Printers cannot reach the paper's edge. The side margins also hold a line of small print.
const UNREACHED = 3.5;
const LEAST_MARGINS = [10, 6];
const MARK = { gap: 0.8, length: 2.4 };

export const mm = (length) => `${length}mm`;

export const placed = (name, [x, y], [width, height], ...children) =>
  html(
    "div",
    {
      class: ["placed", name].flat(),
      "--x": mm(x),
      "--y": mm(y),
      "--w": mm(width),
      "--h": mm(height),
    },
    children,
  );

// `left` and `right` are the small print, which runs along the side margins.
export const leaf = (name, left, right, ...children) =>
  html(
    "section",
    { class: ["leaf", name] },
    children,
    html("p", { class: "small-print left" }, left),
    right && html("p", { class: "small-print right" }, right),
  );

// The most cells of this size that fit, in the middle of the sheet: so backs meet their fronts.
export function gridOf(paper, size, bleed = 0) {
  const whole = [paper.width, paper.height];
  const step = size.map((length) => length + 2 * bleed);
  const count = step.map((length, n) =>
    Math.max(1, Math.floor((whole[n] - 2 * LEAST_MARGINS[n]) / length)),
  );
  const start = step.map((length, n) => (whole[n] - count[n] * length) / 2);
  return { whole, size, bleed, step, count, start, cells: count[0] * count[1] };
}

export function cellOf({ count: [columns], start, step }, number, isMirrored) {
  const column = isMirrored ? columns - 1 - (number % columns) : number % columns;
  return [start[0] + column * step[0], start[1] + Math.floor(number / columns) * step[1]];
}

// At both ends of each cut, outside all the cells.
export function marksOf({ whole, size, bleed, step, count, start }) {
  const lines = [0, 1].flatMap((axis) => {
    const other = 1 - axis;
    const cuts = Array.from(
      { length: count[axis] },
      (_, n) => start[axis] + n * step[axis] + bleed,
    );
    const near = start[other] - MARK.gap;
    const far = Math.max(UNREACHED, near - (axis ? MARK.length : 2 * MARK.length));
    const ends = [
      [near, far],
      [whole[other] - near, whole[other] - far],
    ];
    return [
      ...new Set(cuts.flatMap((cut) => [cut, cut + size[axis]].map((at) => at.toFixed(3)))),
    ].flatMap((at) =>
      ends.map(([from, to]) =>
        svg(
          "line",
          axis ? { y1: at, y2: at, x1: from, x2: to } : { x1: at, x2: at, y1: from, y2: to },
        ),
      ),
    );
  });
  return svg("svg", { class: "marks", viewBox: `0 0 ${whole.join(" ")}` }, lines);
}
