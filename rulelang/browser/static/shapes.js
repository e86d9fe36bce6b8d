// The strokes that the pictures of boards, pieces and tiles share.

import { svg } from "./dom.js";
import { hexagon } from "./geometry.js";

export const isEmoji = (text) => /\p{Emoji_Presentation}|\uFE0F/u.test(text ?? "");
const letters = (text) => [...text].length;

export function label(text, size, attributes = {}) {
  const fitted = Math.min(size, (size * 2.2) / letters(String(text)));
  return svg("text", { class: "symbol", "font-size": fitted, ...attributes }, text);
}

export const slab = (shape, inset, attributes) =>
  shape === "hexes"
    ? svg("polygon", { points: hexagon(1 - inset / 50), ...attributes })
    : svg("rect", {
        x: inset - 50,
        y: inset - 50,
        width: 100 - 2 * inset,
        height: 100 - 2 * inset,
        rx: 9,
        ...attributes,
      });

// A few words on a white tag, at the right of a piece.
export function note(text, y) {
  const width = Math.min(96, 18 + 20 * letters(text));
  const x = 48 - width;
  return [
    svg("rect", { class: "noted", x, y: y - 18, width, height: 36, rx: 18 }),
    label(text, 30, { x: x + width / 2, y, "font-size": Math.min(30, 150 / letters(text)) }),
  ];
}
