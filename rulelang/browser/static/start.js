// The start page: how many play, who sits where, and the game's options.

import { button, capital, html, spoken } from "./dom.js";
import { badge } from "./pieces.js";

const SITTERS = {
  human: "A person, on this screen",
  link: "A person, on their own device",
  random: "An easy bot",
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
    options: { ...host.changed },
  };
}

export function settingsOf(form, host) {
  const known = Object.entries(form.options).filter(([name]) =>
    host.options.some((o) => o.name === name),
  );
  const seats = Array.from({ length: form.players }, (_, n) => form.seats[n] ?? "human");
  return { seats, options: Object.fromEntries(known) };
}

const select = (id, choices, value, change) =>
  html(
    "select",
    { id, "data-focus": id, onchange: (event) => change(event.target.value) },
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

export function startPage(host, form, table) {
  if (!host.player_counts.includes(form.players)) form.players = host.players;
  const counts = host.player_counts.map((count) =>
    button(String(count), () => ((form.players = count), table.redraw()), {
      class: "chip",
      "aria-pressed": String(count === form.players),
      "aria-label": `${count} ${count === 1 ? "player" : "players"}`,
    }),
  );
  const seats = settingsOf(form, host).seats.map((who, n) => {
    const id = `seat-${n + 1}`;
    const choices = Object.entries({ ...SITTERS, [who]: SITTERS[who] ?? who });
    return html(
      "div",
      { class: "field" },
      html(
        "label",
        { for: id, class: "sitter" },
        badge({ seat: n + 1, look: host.seat_looks[n] }),
        `Seat ${n + 1}`,
      ),
      select(id, choices, who, (chosen) => (form.seats[n] = chosen)),
    );
  });
  function onsubmit(event) {
    event.preventDefault();
    table.start(settingsOf(form, host));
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
    host.cooperative && html("p", { class: "motto" }, "You all win or lose together."),
    html("h2", {}, "Who is playing?"),
    counts.length > 1 && html("div", { class: "chips" }, html("small", {}, "players"), counts),
    seats,
    host.options.length > 0 && [
      html("h2", {}, "Options"),
      host.options.map((option) => optionOf(option, form)),
    ],
    table.message && html("pre", { class: "message refusal", role: "alert" }, table.message.text),
    html(
      "div",
      { class: "buttons" },
      html("button", { class: "main", "data-focus": "start" }, "Start the game"),
      button("Open a record", table.openRecord),
      table.hasGame && button("Back to the game", table.closeForm),
    ),
  );
}
