// The bar under the table: whose decision it is, and the buttons that go with pointing.

import { button, capital, html, listing, spoken } from "./dom.js";
import { isPointed } from "./picking.js";
import { badge } from "./pieces.js";

const labelOf = (move) => move.offer?.label ?? capital(spoken(move.action));

function instruction({ picking, aim }) {
  const fit = picking.settled;
  if (aim?.tile)
    return aim.ways.length > 1 ? "Turn it until you like it." : "It fits just one way.";
  if (aim) return "Which way?";
  if (!fit) return picking.next.size ? "Pick something that is lit, or a button." : null;
  const lacking = fit.move.parameters.filter((_, i) =>
    picking.fits.every(({ left }) => left[i]?.length ?? true),
  );
  return lacking.length ? `Pick the ${listing(lacking.map(({ name }) => spoken(name)))}.` : null;
}

function valueRows(pointing, scene) {
  const { picking, aim, view } = pointing;
  const fit = picking.settled;
  const rows = [];
  const row = (name, chips) =>
    rows.push(
      html(
        "div",
        { class: "chips", role: "group", "aria-label": name },
        html("small", {}, name),
        chips,
      ),
    );
  const onBoard = view.boards.some((board) => pointing.columnParameter(board));
  fit?.move.parameters.forEach(({ name, kind, several }, index) => {
    if (isPointed({ kind }) || name === aim?.name || onBoard) return;
    const earlier = fit.move.parameters.some(
      (p, i) => i < index && isPointed(p) && !p.several && fit.left[i].length,
    );
    if (kind === "direction" && earlier) return;
    const chips = picking.values(fit.move.action, index).map(({ key, allowed }) =>
      button(key, () => pointing.choose({ name, key }, several), {
        class: ["chip", !allowed && "barred"],
        "aria-pressed": String(
          picking.picks.some((pick) => pick.name === name && pick.key === key),
        ),
        "data-value": `${name}=${key}`,
        "data-focus": `${name}=${key}`,
      }),
    );
    row(spoken(name), chips);
  });
  // Pieces in the supply, or in a quiet zone, are not on the table to be pointed at.
  const unseen = [...picking.next.values()].filter(({ key }) => !scene.drawn.has(key));
  const chip = ({ key, text, parameter }) =>
    button(text, () => pointing.point([{ key, text, kind: parameter.kind }]), {
      class: "chip",
      "data-key": key,
    });
  if (unseen.length) row(spoken(unseen[0].parameter.name), unseen.map(chip));
  return rows;
}

function buttons(pointing, table) {
  const { picking, aim } = pointing;
  const begun = picking.picks.length > 0 || picking.action;
  const play = (move, text, name) =>
    button(text, () => table.play(move.text), { class: name, "data-move": move.text });
  const plain = begun ? [] : picking.moves.filter((move) => !move.parameters.length);
  const actions = new Map(
    picking.fits
      .filter(({ move }) => move.parameters.length)
      .map(({ move }) => [move.action, move]),
  );
  const complete = picking.complete;
  const begin = (move) => () => {
    picking.action = move.action;
    picking.set(picking.picks);
    table.redraw();
  };
  const cancel = () => {
    picking.reset();
    table.redraw();
  };
  const [only] = actions.values();
  const needsConfirming =
    actions.size === 1 &&
    (only.parameters.some((p) => p.several) ||
      only.parameters.filter((p) => p.kind === "number" || p.kind === "value").length > 1);
  return [
    aim?.tile && aim.ways.length > 1 && button("↻ Turn", () => pointing.turn(), { class: "turn" }),
    complete.map((move) =>
      play(move, `✓ ${labelOf(move)}${move.keys.flat().length ? "" : " none"}`, "main confirm"),
    ),
    !complete.length &&
      needsConfirming &&
      button(`✓ ${labelOf(only)}`, null, { class: "main", disabled: true }),
    actions.size > 1 &&
      [...actions.values()]
        .filter((move) => !complete.some(({ action }) => action === move.action))
        .map((move) => button(`${labelOf(move)}…`, begin(move), { "data-action": move.action })),
    plain.map((move) => play(move, labelOf(move), "main")),
    begun && button("Cancel", cancel),
  ];
}

export function dockOf(game, scene, table, message) {
  const { view } = game;
  const { pointing } = scene;
  const seat = view.seats[view.deciding - 1];
  const dock = (name, icon, title, detail, ...rest) =>
    html(
      "footer",
      { class: ["dock", name] },
      message && html("p", { class: ["message", message.kind], role: "alert" }, message.text),
      html(
        "div",
        { class: "ask" },
        icon,
        html("div", {}, html("h2", {}, title), detail && html("p", {}, detail)),
      ),
      rest,
    );
  const row = (...children) => html("div", { class: "buttons" }, children);
  if (view.result) {
    const again = table.isHost && button("Play again", table.restart, { class: "main" });
    const icon = html("span", { class: "trophy" }, view.result.winners.length ? "🏆" : "🏁");
    return dock("over", icon, game.verdict.headline, game.verdict.ending, row(again));
  }
  if (game.hand_over) {
    // The second half of a double click on the last move must not show the next player's secrets.
    const sit = (event) => event.detail < 2 && table.sit(seat.seat);
    const ready = button(`I am ${seat.name}`, sit, { class: "main" });
    return dock(
      "hand-over",
      badge(seat),
      `Pass the screen to ${seat.name}`,
      "Everyone else, look away.",
      row(ready),
    );
  }
  if (!pointing.active) {
    const isBot = !["human", "link"].includes(game.seats[seat.seat - 1]);
    const doing = isBot ? "is thinking" : "has only one move";
    const title = game.automatic ? `${seat.name} ${doing}…` : `Waiting for ${seat.name}…`;
    return dock("waiting", badge(seat), title, view.question?.prompt);
  }
  const { prompt } = view.question;
  const title =
    game.mine.length > 1 ? `${seat.name}: ${prompt ?? "your turn"}` : (prompt ?? "Your turn");
  return dock(
    "asking",
    badge(seat),
    title,
    instruction(pointing),
    valueRows(pointing, scene),
    row(buttons(pointing, table)),
  );
}
