// The choices for printing, and the page that they give.

import { openDialog } from "/static/dialogs.js";
import { html } from "/static/dom.js";
import { select } from "./parts.js";
import { call } from "./server.js";

const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
];
const FLAGS = {
  everything: "The whole game, not only what I have changed",
  one_of_each: "Only one of each piece",
  backs: "With backs, for printing on both sides",
  bleed: "Colour past the cuts (fewer cards to a page)",
  ink_saving: "Save ink",
};
const wanted = { paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4", flags: {} };

export function showPrinting(bench) {
  async function onsubmit(event) {
    event.preventDefault();
    dialog.close();
    // A browser allows a new tab only at the click itself.
    const tab = open();
    let address = null;
    await bench.withSavedRules(
      async () => (address = `/workshop/page/${(await call("print", wanted)).page}`),
    );
    if (!address) tab?.close();
    else (tab ?? window).location = address;
  }
  const flagOf = ([name, words]) =>
    html(
      "div",
      { class: "field" },
      html("label", { for: name }, words),
      html("input", {
        id: name,
        type: "checkbox",
        checked: wanted.flags[name],
        onchange: ({ target }) => (wanted.flags[name] = target.checked),
      }),
    );
  const paper = select("Paper", PAPERS, wanted.paper, (chosen) => (wanted.paper = chosen));
  const dialog = openDialog(
    "question",
    "Print the rules and the pieces",
    html(
      "form",
      { onsubmit },
      html("div", { class: "field" }, html("label", {}, "Paper"), paper),
      Object.entries(FLAGS)
        .filter(([name]) => bench.base || name !== "everything")
        .map(flagOf),
      html("div", { class: "buttons" }, html("button", { class: "main" }, "Show the pages")),
    ),
  );
}
