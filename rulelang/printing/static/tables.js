// What stands in for special dice, and sheets to keep the score on.

import { html } from "/static/dom.js";
import { sheetOf } from "/static/sheets.js";

const SIDES = 6;
const ROLLS = [1, 2, 3, 4, 5, 6];
const AGAIN = "roll again";

const rowOf = (heading, cells, tag = "td") =>
  html(
    "tr",
    {},
    html("th", {}, heading),
    cells.map((cell) => html(tag, {}, cell)),
  );

// Each face comes equally often, and what is left over is rolled again.
function outcomes(faces, count) {
  const each = Math.floor(count / faces.length);
  return Array.from({ length: count }, (_, n) => faces[Math.floor(n / each)] ?? AGAIN);
}

function mappingOf({ faces }) {
  if (faces.length <= SIDES) {
    return html(
      "table",
      {},
      rowOf("An ordinary die shows", ROLLS, "th"),
      rowOf("That counts as", outcomes(faces, SIDES)),
    );
  }
  let rolls = 2;
  while (SIDES ** rolls < faces.length) rolls += 1;
  const all = outcomes(faces, SIDES ** rolls);
  const earlier = (n) =>
    [...n.toString(SIDES).padStart(rolls - 1, "0")].map((digit) => Number(digit) + 1);
  const rows = Array.from({ length: all.length / SIDES }, (_, n) => [
    earlier(n).join(", "),
    all.slice(n * SIDES, (n + 1) * SIDES),
  ]);
  return [
    html(
      "p",
      {},
      `Roll an ordinary die ${rolls} times. The last roll picks the column, and what came before it the row.`,
    ),
    html(
      "table",
      {},
      rowOf("", ROLLS, "th"),
      rows.map(([heading, cells]) => rowOf(heading, cells)),
    ),
  ];
}

export const diceOf = (dice) =>
  dice.map((die) =>
    html(
      "section",
      { class: "die-table" },
      html("h3", {}, die.label, die.copies > 1 && ` (${die.copies} of them)`),
      die.is_ordinary ? html("p", {}, "Use an ordinary die.") : mappingOf(die),
    ),
  );

export function scoreSheetOf({ label, rows, is_each: isEach, is_running: isRunning }, { seats }) {
  const series = { label, look: {} };
  const trackers = rows.map((row) => ({
    label: row.label,
    text: "",
    look: {},
    series,
    value_for: row,
  }));
  const columns = isEach ? seats.map((seat) => ({ seat, trackers })) : [{ trackers }];
  const sheet = sheetOf(columns, {});
  sheet.classList.toggle("running", isRunning);
  return sheet;
}
