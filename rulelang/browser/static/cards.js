// The faces and backs of cards that lie off the board.

import { capital, html, tint } from "./dom.js";

const MANY_CELLS = 5;
const LONG_WORD = 3;
const LONG_LABEL = 7;

const isWordy = ({ label, text }) => !label || text.length > LONG_WORD;
const signed = (thing, text) => [thing.look?.symbol, text].filter(Boolean).join(" ");

// `chosen` holds the values that are picked: the cell of a column by that name stands out.
function cellOf({ column, label, text, look, mark }, chosen) {
  const symbol = look?.symbol;
  return html(
    "div",
    {
      class: [
        "cell",
        isWordy({ label, text }) && "wordy",
        symbol && "signed",
        mark && ["marked", tint(mark.look, "gold")].join(" "),
        chosen.includes(column) && "chosen",
      ],
    },
    symbol && html("span", {}, symbol),
    html("b", {}, text || (symbol ? "" : "✓")),
    label && html("small", {}, label),
  );
}

function plainFace({ look, attributes }) {
  const [, rank, suit] = look.symbol.match(/^(\w+) ?(\W+)$/u) ?? [null, look.symbol];
  const colour = Object.values(attributes).includes(look.colour) && look.colour;
  return html(
    "div",
    { class: ["card", "plain", colour && "filled", tint(look, "black")] },
    html("b", { class: [...rank].length > LONG_WORD && "long" }, rank),
    suit && html("span", { class: "suit" }, suit),
    colour && html("small", {}, colour),
  );
}

// What is sure is large, and what is only ruled out is small.
export const cluesOf = ({ clues }) =>
  clues.map(({ brief, text, look }) =>
    text === null
      ? brief.split(", ").map((part) => html("small", {}, part))
      : html("b", { class: brief.length > LONG_WORD && "long" }, signed({ look }, brief)),
  );

export function cardFace(piece, chosen = []) {
  const { look, cells, text } = piece;
  if (!piece.known && piece.clues.length) {
    const sure = piece.clues.find((clue) => clue.look.colour)?.look;
    return html(
      "div",
      { class: ["card", "back", "clued", tint(sure ?? look, "navy")] },
      cluesOf(piece),
    );
  }
  if (!piece.known) {
    return html(
      "div",
      { class: ["card", "back", tint(look, "navy")] },
      html("span", {}, (piece.back !== look.colour && piece.back) || look.symbol || "✦"),
    );
  }
  if (piece.generated && look.symbol) return plainFace(piece);
  const large =
    cells.length < MANY_CELLS && cells.flat().filter((cell) => !isWordy(cell)).length >= MANY_CELLS;
  return html(
    "div",
    {
      class: [
        "card",
        "titled",
        large && "large",
        cells.length > 1 && "listed",
        text && "worded",
        tint(look, "brown"),
      ],
    },
    html("strong", {}, capital(piece.name)),
    look.symbol && html("span", { class: "art" }, look.symbol),
    cells.map((row) =>
      html(
        "div",
        { class: ["cells", row.some(({ label }) => label.length > LONG_LABEL) && "terse"] },
        row.map((cell) => cellOf(cell, chosen)),
      ),
    ),
    text && html("p", { class: "text" }, text),
  );
}

// What the cells of a card mean, as the lines of a tip.
export function legend({ cells }) {
  const all = cells.flat();
  const term = (cell) => signed(cell, capital([cell.label, cell.text].filter(Boolean).join(" ")));
  const bare = all.filter((cell) => !cell.help && cell.label);
  return [
    [null, bare.map(term).join(" · ")],
    ...all.filter((cell) => cell.help).map((cell) => [term(cell), cell.help]),
    ...all
      .filter((cell) => cell.mark)
      .map(({ mark, label }) => [
        mark.help && `${capital(mark.label)} on ${label}`,
        mark.help ?? `${capital(mark.label)}: ${label}`,
      ]),
  ];
}
