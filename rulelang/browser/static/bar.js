// The bar above the table, and its menu.

import { button, html } from "./dom.js";

let showingMenu = false;

export function closeMenu() {
  showingMenu = false;
}

// `acts` has a function for each button; one that is missing is greyed, or left out of the menu.
export function barOf(view, advice, acts, draw) {
  const item = (label, act) => act && button(label, () => (closeMenu(), act(), draw()));
  const items = [
    item("New game", acts.newGame),
    item("Turn the board round", acts.turnBoard),
    item("Seat links", acts.showLinks),
    item("Download the record", acts.download),
    item("Open a record", acts.openRecord),
  ].filter(Boolean);
  const toggleMenu = () => ((showingMenu = !showingMenu), draw());
  return html(
    "header",
    { class: "bar" },
    html("h1", {}, view.title, html("small", {}, view.turn ? `Turn ${view.turn}` : "Setting up")),
    button("How to play", acts.howToPlay),
    advice && button("Hint", acts.hint, { disabled: !acts.hint, "aria-keyshortcuts": "h" }),
    button("Undo", acts.undo, { disabled: !acts.undo, "aria-keyshortcuts": "u" }),
    items.length > 0 && button("Menu", toggleMenu, { "aria-expanded": String(showingMenu) }),
    showingMenu && html("nav", { class: "menu" }, items),
  );
}
