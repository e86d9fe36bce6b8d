// What lies under a finger changes with each move, so the second tap of two must land on nothing.

import { html } from "./dom.js";

const MILLISECONDS = 450;

export function raiseShield() {
  const shield = html("div", { class: "shield", "aria-hidden": "true" });
  document.body.append(shield);
  setTimeout(() => shield.remove(), MILLISECONDS);
}
