// The start page: the aim, who sits where, and the game's options.

import { Refused, ask } from "./api.js";
import { agrees } from "./dialogs.js";
import { button, capital, html, spoken } from "./dom.js";
import { showEarlier } from "./earlier.js";
import { badge } from "./pieces.js";
import { showRulebook } from "./rulebook.js";

const SITTERS = {
  human: "A person, on this screen",
  link: "A person, on their own device",
  "learner:3": "An easy bot",
  greedy: "A middling bot",
  search: "A strong bot",
};

// The form's values live here, so they outlast its being drawn again.
export function newForm(host, game) {
  const usual = host.seat_looks.map((_, n) =>
    n && !host.cooperative ? host.default_bot : "human",
  );
  const last = game && host.player_counts.includes(game.seats.length) ? game.seats : [];
  return {
    players: last.length || host.players,
    seats: Object.assign(usual, last),
    names: last.map((_, n) => (game.names[n] === `Seat ${n + 1}` ? "" : game.names[n])),
    options: { ...host.changed },
  };
}

export function settingsOf(form, host) {
  const known = Object.entries(form.options).filter(([name]) =>
    host.options.some((o) => o.name === name),
  );
  const seats = Array.from({ length: form.players }, (_, n) => form.seats[n] ?? "human");
  const names = seats.map((_, n) => form.names[n] ?? "");
  return { seats, names, options: Object.fromEntries(known) };
}

const select = (id, choices, value, change, label = null) =>
  html(
    "select",
    { id, "data-focus": id, "aria-label": label, onchange: (event) => change(event.target.value) },
    choices.map(([key, text]) => html("option", { value: key, selected: key === value }, text)),
  );

function optionOf(option, form) {
  const id = `option-${option.name}`;
  const value = form.options[option.name] ?? option.default;
  const change = (chosen) => (form.options[option.name] = chosen);
  let control;
  if (typeof option.default === "boolean") {
    control = html("input", {
      id,
      type: "checkbox",
      checked: value === true,
      onchange: (e) => change(e.target.checked),
    });
  } else if (option.choices) {
    control = select(
      id,
      option.choices.map((choice) => [choice, capital(spoken(choice))]),
      value,
      change,
    );
  } else {
    const range = { min: option.least, max: option.most, required: true };
    control = html("input", {
      id,
      type: "number",
      value,
      ...range,
      oninput: (e) => change(e.target.value),
    });
  }
  const help = [option.help, !option.choices && `From ${option.least} to ${option.most}.`]
    .filter(Boolean)
    .join(" ");
  return html(
    "div",
    { class: "field" },
    html("label", { for: id }, option.label, html("small", {}, help)),
    control,
  );
}

function sitterOf(host, form, who, n) {
  const [id, seat] = [`name-${n + 1}`, `Seat ${n + 1}`];
  const choices = Object.entries({ ...SITTERS, [who]: SITTERS[who] ?? who });
  return html(
    "div",
    { class: "field sitter" },
    badge({ seat: n + 1, look: host.seat_looks[n] }),
    html("input", {
      id,
      "data-focus": id,
      "aria-label": `${seat}'s name`,
      placeholder: `${seat}'s name`,
      maxlength: host.longest_name,
      autocomplete: "off",
      value: form.names[n],
      oninput: (event) => (form.names[n] = event.target.value),
    }),
    select(`seat-${n + 1}`, choices, who, (chosen) => (form.seats[n] = chosen), seat),
  );
}

// Whether the table may be cleared: a game that is under way is not left without asking.
async function mayClear({ game }) {
  if (!game || game.view.result) return true;
  const detail = "It is kept, and you can go back to it from “Earlier games”.";
  return agrees("Leave the game that you are playing?", detail, "Leave it", "Stay");
}

async function trying(table, work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refused)) console.warn(error);
    table.redraw();
    const text = error instanceof Refused ? error.message : "The table cannot be reached.";
    document.querySelector(".start .buttons")?.before(messageOf(text));
  }
}

const messageOf = (text) => html("pre", { class: "message refusal", role: "alert" }, text);

export function startPage(host, form, table) {
  if (!host.player_counts.includes(form.players)) form.players = host.players;
  const counts = host.player_counts.map((count) =>
    button(String(count), () => ((form.players = count), table.redraw()), {
      class: "chip",
      "aria-pressed": String(count === form.players),
      "aria-label": `${count} ${count === 1 ? "player" : "players"}`,
    }),
  );
  const seats = settingsOf(form, host).seats.map((who, n) => sitterOf(host, form, who, n));
  async function onsubmit(event) {
    event.preventDefault();
    if (await mayClear(table)) table.start(settingsOf(form, host));
  }
  async function howToPlay() {
    const body = { players: form.players, options: settingsOf(form, host).options };
    showRulebook(await ask("rulebook", { body }));
  }
  async function earlier() {
    showEarlier(await ask("earlier"), (name) => table.begin("earlier", { name }));
  }
  return html(
    "form",
    { class: "sheet start", onsubmit },
    html(
      "div",
      { class: "parade" },
      host.seat_looks.slice(0, 6).map((look, n) => badge({ seat: n + 1, look })),
    ),
    html("h1", {}, host.title),
    host.about && html("p", { class: "aim" }, host.about),
    host.cooperative && html("p", { class: "motto" }, "You all win or lose together."),
    html(
      "div",
      { class: "learn" },
      button("How to play", () => trying(table, howToPlay)),
    ),
    html("h2", {}, "Who is playing?"),
    counts.length > 1 && html("div", { class: "chips" }, html("small", {}, "players"), counts),
    seats,
    host.options.length > 0 && [
      html("h2", {}, "Options"),
      host.options.map((option) => optionOf(option, form)),
    ],
    table.message && messageOf(table.message.text),
    html(
      "div",
      { class: "buttons" },
      html("button", { class: "main", "data-focus": "start" }, "Start the game"),
      host.has_earlier && button("Earlier games", () => trying(table, earlier)),
      button("Open a record", table.openRecord),
      table.hasGame && button("Back to the game", table.closeForm),
    ),
  );
}
