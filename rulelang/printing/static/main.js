// Lay the whole game out, in the order in which it is printed.

import { button, html, listing } from "/static/dom.js";
import { sectionOf } from "/static/rulebook.js";
import { boardLeavesOf, picturesOf, squareFor } from "./boards.js";
import { cutoutsOf } from "./cutouts.js";
import { fitAll, fitted } from "./fitting.js";
import { PAPERS, leaf, mm, placed } from "./paper.js";
import { diceOf, scoreSheetOf } from "./tables.js";

const MARGIN = 15;
const PAGE_PIXELS = 640;
// Beyond so many letters, what has changed is no longer squeezed onto one sheet.
const MOST_ON_A_SHEET = 9000;

const data = JSON.parse(document.getElementById("contents").textContent);
const { title, wishes, unofficial } = data;
const paper = PAPERS[wishes.paper];
const pictures = picturesOf(data);
const smallPrint = (what) => [`${title}: ${what}.`, unofficial].filter(Boolean).join(" ");
const setting = {
  paper,
  title: data.on_backs,
  smallPrint,
  square: wishes.square ?? squareFor(pictures, paper),
};

const notes = [unofficial, ...Object.values(data.stand_ins)].filter(Boolean);
const notesOf = () =>
  notes.length > 0 &&
  html(
    "aside",
    { class: "notes" },
    notes.map((note) => html("p", {}, note)),
  );
const flowing = (name, heading, ...contents) =>
  html("article", { class: ["flowing", "prose", name] }, html("h1", {}, heading), contents);

function onOneSheet(name, heading, ...contents) {
  const room = [paper.width - 2 * MARGIN, paper.height - 2 * MARGIN];
  const prose = html("div", { class: "prose" }, html("h1", {}, heading), contents);
  const whole = placed(
    null,
    [MARGIN, MARGIN],
    room,
    fitted(prose, room, PAGE_PIXELS, `the ${name}`),
  );
  return leaf("one-sheet", smallPrint(name), null, whole);
}

// What each symbol on the cards stands for.
function symbolsOf({ pieces }) {
  const cells = pieces
    .flatMap(({ face }) => face.cells.flat())
    .flatMap((cell) => [cell, cell.mark]);
  const told = cells
    .filter((cell) => cell?.look.symbol)
    .map(({ look, label, help }) => [`${look.symbol} ${label}`, help]);
  const items = [...new Map(told.toSorted(([, a], [, b]) => Boolean(a) - Boolean(b)))].map(
    (parts) => ({
      text: parts.filter(Boolean).join(": "),
    }),
  );
  return (
    items.length > 0 && sectionOf({ title: "On the cards", blocks: [{ kind: "list", items }] })
  );
}

const book = data.book.map(sectionOf);
const isShort =
  data.is_part && book.map((each) => each.textContent).join("").length < MOST_ON_A_SHEET;
const rules = isShort
  ? onOneSheet("house rules", title, book, notesOf())
  : flowing("book", title, notesOf(), book);
const aid =
  data.aid.length > 0 &&
  onOneSheet("player aid", `${title}: player aid`, data.aid.map(sectionOf), symbolsOf(data));
const isSpecial = data.dice.some((die) => !die.is_ordinary);
const extras =
  (isSpecial || data.sheets.length > 0) &&
  flowing(
    "extras",
    `${title}: ${listing([isSpecial && "dice", data.sheets.length > 0 && "score sheets"].filter(Boolean))}`,
    isSpecial && diceOf(data.dice),
    data.sheets.map((sheet) => scoreSheetOf(sheet, data.view)),
    unofficial && html("aside", { class: "notes" }, unofficial),
  );
const boards = pictures
  .filter(({ board }) => data.boards.includes(board.name))
  .flatMap((each) => boardLeavesOf(each, setting));
const cutouts = cutoutsOf(data, setting);

// On both sides of the paper, each front must be an odd page. Only the rules' length is unknown.
const withBack = ([front, back]) => [front, back || html("section", { class: "leaf blank" })];
const pages = wishes.backs
  ? [
      [...cutouts, ...[...boards, aid].filter(Boolean).map((each) => [each])].map(withBack),
      rules,
      extras,
    ]
  : [rules, aid, cutouts, boards, extras];

const size = `${mm(paper.width)} ${mm(paper.height)}`;
const style = `@page { size: ${size}; margin: 0; } @page flowing { size: ${size}; margin: ${mm(MARGIN)}; }`;
document.head.append(html("style", {}, style));
const { body } = document;
body.style.setProperty("--paper-width", mm(paper.width));
body.style.setProperty("--paper-height", mm(paper.height));
body.classList.toggle("ink-saving", wishes.ink_saving);
body.classList.toggle("bleeding", wishes.bleed);
body.replaceChildren(...pages.flat(Infinity).filter(Boolean));
const crowded = fitAll();
body.dataset.crowded = JSON.stringify(crowded);
body.prepend(
  html(
    "header",
    { class: "on-screen" },
    button("Print", () => print(), { class: "main" }),
    html(
      "p",
      {},
      `Use ${paper.name} paper, at 100% and not “fit to page”.`,
      wishes.backs && " Print on both sides, turning on the long edge.",
      crowded.length > 0 &&
        html("b", {}, ` So much is written on these that it is hard to read: ${listing(crowded)}.`),
    ),
  ),
);
