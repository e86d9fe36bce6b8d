// The end of a game: who won, why, and what each seat's score is made of.

import { button, html, tint } from "./dom.js";
import { badge } from "./pieces.js";

const ICONS = { won: "🏆", lost: "🌧️", tie: "🤝", over: "🏁" };
const CHEERS = { lost: "Better luck next time!" };
const CONFETTI = ["red", "yellow", "blue", "green", "pink", "orange", "purple"];
const FLAKES = 42;

function scoresOf({ verdict, view }) {
  const parts = verdict.parts.length > 1 ? verdict.parts : [];
  const total = verdict.parts.length === 1 ? verdict.parts[0] : parts.length ? "Total" : "Score";
  const row = ({ seat, name, wins, ...score }) =>
    html(
      "tr",
      { class: wins && "wins" },
      html(
        "th",
        { scope: "row" },
        html("span", {}, badge(view.seats[seat - 1]), name, wins && html("i", {}, "★")),
      ),
      parts.map((_, n) => html("td", {}, score.parts[n])),
      html("td", { class: "total" }, score.total),
    );
  const headings = [...parts, total].map((text) => html("th", { scope: "col" }, text));
  return html(
    "div",
    { class: "scores" },
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, html("td"), headings)),
      html("tbody", {}, verdict.tally.map(row)),
    ),
  );
}

function sidesOf({ verdict, view }) {
  const side = ({ name, seats, wins }) =>
    html(
      "li",
      { class: wins && "wins" },
      html("b", {}, name, wins && html("i", {}, " ★")),
      seats.map((n) => html("span", {}, badge(view.seats[n - 1]), view.seats[n - 1].name)),
    );
  return html("ul", { class: "scores sides" }, verdict.sides.map(side));
}

export function tallyOf(game, table) {
  const { mood, headline, reason, tally, tie_break: tieBreak, ending } = game.verdict;
  return html(
    "section",
    { class: ["tally", `mood-${mood}`], "aria-label": "The result" },
    html(
      "div",
      { class: "outcome" },
      html("span", { class: "emblem", "aria-hidden": "true" }, ICONS[mood]),
      html(
        "div",
        {},
        html("h2", {}, headline),
        reason && html("p", { class: "reason" }, reason),
        tieBreak && html("p", { class: "tie-break" }, tieBreak),
        html("small", {}, [ending, CHEERS[mood]].filter(Boolean).join(" ")),
      ),
    ),
    game.verdict.sides.length > 0 && sidesOf(game),
    tally?.length > 0 && scoresOf(game),
    table.isHost && button("Play again", table.restart, { class: "main" }),
  );
}

// It falls in front of the page, once, so that drawing the page again does not disturb it.
export function throwConfetti() {
  const flakes = Array.from({ length: FLAKES }, (_, n) =>
    html("i", {
      class: tint({ colour: CONFETTI[n % CONFETTI.length] }),
      "--across": `${(100 * n) / FLAKES}vw`,
      "--late": `${Math.random() * 1.2}s`,
      "--spin": `${Math.random() * 1400 - 700}deg`,
    }),
  );
  document.querySelector(".confetti")?.remove();
  document.body.append(html("div", { class: "confetti", "aria-hidden": "true" }, flakes));
}
