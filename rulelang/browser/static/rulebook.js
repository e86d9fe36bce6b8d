// "How to play", and the explanation of one thing.

import { openDialog } from "./dialogs.js";
import { button, html } from "./dom.js";

const listOf = (items) =>
  items?.length > 0 &&
  html(
    "ul",
    {},
    items.map((item) => html("li", {}, item.text, listOf(item.items))),
  );

const rowOf = (tag, cells) =>
  html(
    "tr",
    {},
    cells.map((cell) => html(tag, {}, cell)),
  );

function blockOf(block) {
  if (block.kind === "list") return listOf(block.items);
  if (block.kind !== "table") return html(block.kind === "heading" ? "h4" : "p", {}, block.text);
  const rows = block.rows.map((row) => rowOf("td", row));
  return html("div", { class: "wide" }, html("table", {}, rowOf("th", block.headings), rows));
}

export const sectionOf = ({ title, blocks }) =>
  html("section", {}, title && html("h3", {}, title), blocks.map(blockOf));

export function showRulebook({ title, sections }) {
  const drawn = sections.map(sectionOf);
  const jumps = sections.map((section, n) =>
    button(section.title, () => drawn[n].scrollIntoView(), { class: "chip" }),
  );
  const [first, ...rest] = drawn;
  openDialog("rulebook", `How to play ${title}`, first, html("nav", {}, jumps.slice(1)), rest);
}

export function showExplanation(words, sections) {
  const [{ title, blocks }, ...others] = sections;
  openDialog("rulebook", title || words, sectionOf({ blocks }), others.map(sectionOf));
}
