// Ways to begin a house rule: an empty one at any moment of the game, and the manual's recipes.

import { button, html } from "/static/dom.js";
import { prose, select, shortName } from "./parts.js";

const TIMINGS = ["after", "before", "instead of"];
const SAMPLE = 'say "House rule!"';
const wanted = { timing: TIMINGS[0], moment: "turn" };

function starterOf({ moments }, bench) {
  const moment = moments.find(({ name }) => name === wanted.moment) ?? moments[0];
  if (!moment) return null;
  const want = (what) => (value) => ((wanted[what] = value), bench.drawForms());
  const borrowed = moment.borrowed.length ? `(${moment.borrowed.join(", ")})` : "";
  const lines = `${wanted.timing} ${moment.name}${borrowed}:\n    ${SAMPLE}\n`;
  const kinds = { phase: "", action: " (a player's choice)", to: " (a step)" };
  const choices = moments.map(({ name, label, kind }) => [name, label + kinds[kind]]);
  return html(
    "div",
    { class: "idea" },
    html("h3", {}, "Start a rule of your own"),
    html(
      "div",
      { class: "buttons" },
      select(
        "When",
        TIMINGS.map((each) => [each, each]),
        wanted.timing,
        want("timing"),
      ),
      select("What", choices, moment.name, want("moment")),
      button("Start the rule", () => bench.insert(lines, SAMPLE), { class: "main" }),
    ),
    moment.help && html("p", {}, moment.help),
    html(
      "p",
      {},
      prose(
        "Under it, write what happens, a line for each thing: `move 1 KIND from HERE to THERE`, " +
          '`add 2 to NUMBER`, `shuffle PILE` or `say "words"`. With no kind, `move` takes whatever ' +
          "is on top. “Names” lists what this game has.",
      ),
    ),
  );
}

function recipeOf({ title, about, lines }, isOurs, bench) {
  const insert = () => bench.insert(lines);
  return html(
    "div",
    { class: "recipe" },
    about && html("p", {}, prose(about)),
    html("pre", { class: "wide" }, lines),
    isOurs
      ? button("Put this in my rules", insert, { class: "small", "data-focus": title })
      : html("small", {}, "This is for another game. Use it as a pattern, with your game's names."),
  );
}

const opened = new Set();

export function ideasOf(forms, recipes, files, bench) {
  const isOurs = ({ base }) =>
    files.some((f) => f.startsWith("games:") && shortName(f) === `${base}.rules`);
  const groups = Map.groupBy(recipes, ({ question }) => question);
  return [
    starterOf(forms, bench),
    [...groups].map(([question, found]) =>
      html(
        "details",
        {
          open: opened.has(question),
          ontoggle: ({ target }) => opened[target.open ? "add" : "delete"](question),
        },
        html("summary", { "data-focus": question }, question),
        found
          .toSorted((a, b) => isOurs(b) - isOurs(a))
          .map((recipe) => recipeOf(recipe, isOurs(recipe), bench)),
      ),
    ),
  ];
}
