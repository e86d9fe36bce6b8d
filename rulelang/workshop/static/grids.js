// The tables of cards and pieces as grids. Each change is written as lines of the rules.

import { button, html } from "/static/dom.js";
import { select } from "./parts.js";

let shownKind = null;

function cellOf(table, row, column, bench) {
  const [{ text: name }, { text, is_changed: isChanged }] = [row[0], row[column]];
  const heading = table.columns[column];
  const { kind } = table;
  const send = async ({ target }) => {
    // Drawing the grid again takes the keyboard out of a cell, which is not yet an answer.
    if (target.closest("[role=tabpanel]")?.isRedrawn || target.value === target.defaultValue)
      return;
    target.defaultValue = target.value;
    const change = { change: "cell", kind, row: name, column: heading.name, value: target.value };
    if (!(await bench.change(change))) target.value = target.defaultValue = text;
  };
  const widest = Math.max(2, ...table.rows.map((each) => each[column].text.length));
  return html(
    "td",
    { class: isChanged && "changed" },
    html("input", {
      type: "text",
      value: text,
      size: Math.min(28, widest),
      "aria-label": `${name}, ${heading.label}`,
      "data-focus": `${name}, ${heading.name}`,
      onblur: send,
      onkeydown: (event) => event.key === "Enter" && send(event),
    }),
  );
}

function gridOf(table, bench) {
  const { kind, columns, rows } = table;
  async function copy(row) {
    const taken = new Set(rows.map(([{ text }]) => text));
    let number = 2;
    while (taken.has(`${row[0].text} ${number}`)) number += 1;
    const filled = columns.map(({ name }, n) => [name, row[n].text]).filter(([, text]) => text);
    const cells = { ...Object.fromEntries(filled), name: `${row[0].text} ${number}` };
    if (!(await bench.change({ change: "new row", kind, cells }))) return;
    const added = CSS.escape(`${cells.name}, name`);
    document.querySelector(`.grid [data-focus="${added}"]`)?.focus();
  }
  const lineOf = (row) => {
    const name = row[0].text;
    const act = (label, work) =>
      button(label, work, { class: "peek", "aria-label": `${label} ${name}`, "data-focus": null });
    return html(
      "tr",
      {},
      cellOf(table, row, 0, bench),
      html(
        "td",
        {},
        act("Copy", () => copy(row)),
        act("Remove", () => bench.change({ change: "no row", kind, row: name })),
      ),
      row.slice(1).map((_, column) => cellOf(table, row, column + 1, bench)),
    );
  };
  const headings = columns.map(({ label, help, is_mere_words: isMereWords }) =>
    html(
      "th",
      { title: help || null },
      label,
      isMereWords && html("small", {}, " (words only: no rule reads them)"),
    ),
  );
  const top = html("tr", {}, headings.toSpliced(1, 0, html("th")));
  return html("table", { class: "grid" }, top, rows.map(lineOf));
}

export function gridsOf({ tables }, bench) {
  if (!tables.length) return html("p", {}, "This game has no table of cards or pieces.");
  const table =
    tables.find(({ kind }) => kind === shownKind) ??
    tables.toSorted((a, b) => b.rows.length - a.rows.length)[0];
  shownKind = table.kind;
  const kinds = tables.map(({ kind, label }) => [kind, label]);
  const choose = (kind) => ((shownKind = kind), bench.drawForms());
  return [
    html(
      "div",
      { class: "buttons" },
      select("Kind of piece", kinds, table.kind, choose),
      html("small", {}, "Type in a cell to change it. For a new one, copy a row and rename it."),
    ),
    html("div", { class: "wide" }, gridOf(table, bench)),
  ];
}
