// The first page, when no file is open: a game to start from, or a file to go on with.

import { button, html } from "/static/dom.js";
import { call, reasonOf } from "./server.js";

export function chooserOf({ games, files, folder, base, name }) {
  const message = html("p", { class: "message refusal", role: "alert", hidden: true });
  async function send(route, body) {
    try {
      await call(route, body);
      location.reload();
    } catch (error) {
      Object.assign(message, { hidden: false, textContent: reasonOf(error) });
    }
  }
  const input = html("input", { id: "name", value: name, required: true, maxlength: 60 });
  const choices = [...games, { name: null, title: "A new game of my own" }];
  let chosen = choices.find((game) => game.name === base && base) ?? games[0];
  let offered = "";
  function choose(game) {
    chosen = game;
    if (input.value === offered)
      input.value = offered = game.name ? `Our ${game.title}` : "My game";
  }
  choose(chosen);
  const choiceOf = (game) =>
    html(
      "label",
      { class: "choice" },
      html("input", {
        type: "radio",
        name: "base",
        checked: game === chosen,
        onchange: () => choose(game),
      }),
      game.title,
    );
  function onsubmit(event) {
    event.preventDefault();
    send("new", { name: input.value, base: chosen.name });
  }
  return html(
    "form",
    { class: "sheet chooser", onsubmit },
    html("h1", {}, "The workshop"),
    html("p", {}, "Change a rule, play it, and find out whether the game got better."),
    files.length > 0 && [
      html("h2", {}, "Go on with one of yours"),
      html(
        "div",
        { class: "chips" },
        files.map((file) => button(file, () => send("open", { name: file }))),
      ),
    ],
    html("h2", {}, "Which game do you want to change?"),
    html("div", { class: "choices" }, choices.map(choiceOf)),
    html(
      "div",
      { class: "field" },
      html(
        "label",
        { for: "name" },
        "A name for your version",
        html("small", {}, `It is saved in ${folder}`),
      ),
      input,
    ),
    message,
    html("div", { class: "buttons" }, html("button", { class: "main" }, "Start")),
  );
}
