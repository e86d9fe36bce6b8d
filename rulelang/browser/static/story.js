// The story of the game so far, and its latest lines for a narrow screen.

import { button, html } from "./dom.js";

const LATEST = 3;

function lineOf({ kind, text }) {
  // The faces in a roll are set as little dice.
  const parts = kind === "roll" ? text.split(/(?<= )(\d+|[A-Z])\b/) : [text];
  return html(
    "li",
    { class: `line-${kind}` },
    parts.map((part, n) => (n % 2 ? html("b", { class: "face" }, part) : part)),
  );
}

export function storyOf(lines, showAll) {
  return html(
    "aside",
    { class: "story", "aria-label": "The story so far" },
    html(
      "h2",
      {},
      "The story so far",
      showAll && button("from the start", showAll, { class: "peek" }),
    ),
    // The outer box is laid out from its end, so it opens on the newest line.
    html("div", { class: "scroll", tabindex: 0 }, html("ol", {}, lines.map(lineOf))),
  );
}

export const highlights = (lines) =>
  lines.filter(({ kind }) => ["move", "say", "roll"].includes(kind)).slice(-LATEST);

export const latestOf = (lines) =>
  html("ol", { class: "latest", "aria-hidden": "true" }, highlights(lines).map(lineOf));
