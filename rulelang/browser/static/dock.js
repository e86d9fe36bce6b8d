// The bar under the table: whose decision it is, and the buttons that go with pointing.

import { button, capital, html, spoken } from "./dom.js";
import { isFramed, tellWorkshop } from "./framed.js";
import { isPointed } from "./picking.js";
import { badge, backOf, describe, isRemembered, tipOf, token } from "./pieces.js";
import { isSimple } from "./pointing.js";
import { tallyOf } from "./tally.js";
import { withTip } from "./tip.js";

const LONG_TITLE = 90;
const LONG_DETAIL = 240;
const isPlain = (move) => !move.parameters.length;
const isLone = ({ moves }) => moves.every(({ action }) => action === moves[0].action);
const labelOf = (move) => capital(move.offer?.label ?? spoken(move.action));

// The question for the next thing to point at. Values have theirs beside their buttons.
function instruction({ picking, aim, view }, { boxed }) {
  const fit = picking.settled;
  if (picking.candidates.length) return "More than one is there. Which do you mean?";
  if (aim?.tile)
    return aim.ways.length > 1 ? "Point at it again to turn it." : "It fits just one way.";
  if (picking.complete.length) return null;
  if (aim) return fit.move.parameters.find(({ name }) => name === aim.name).ask;
  if (!fit) return picking.next.size ? "Pick something that is lit, or a button." : null;
  const lacking = fit.move.parameters.filter(
    (p, i) =>
      (isPointed(p) || boxed.has(p.name)) &&
      picking.fits.every(({ left }) => left[i]?.length ?? true),
  );
  const isFirst = isLone(picking) && !picking.picks.length;
  return isFirst && view.question.prompt?.endsWith("?") ? null : lacking[0]?.ask;
}

const chipsOf = (name, question, chips, help) =>
  html(
    "div",
    { class: "chips", role: "group", "aria-label": name },
    question && html("small", {}, question),
    html("div", {}, chips),
    help && html("p", {}, help),
  );

function valueRow(pointing, action, parameter, index, asked) {
  const { picking, view } = pointing;
  const { name, kind, several, choices } = parameter;
  const chips = picking.values(action, index).map(({ key, allowed }) => {
    const { label = key, help, look } = choices[key] ?? {};
    const seat = kind === "player" && view.seats.find((other) => key === `Seat ${other.seat}`);
    const chip = button(capital(label), () => pointing.choose({ name, key }, several), {
      class: ["chip", !allowed && "barred"],
      "aria-label": capital(label),
      "aria-description": help,
      "aria-pressed": String(picking.has(name, key)),
      "data-value": `${name}=${key}`,
      "data-focus": `${name}=${key}`,
    });
    chip.prepend(seat ? badge(seat) : look?.symbol ? `${look.symbol} ` : "");
    if (!help && !parameter.help) return chip;
    const lines = [[null, help ?? parameter.help]];
    return withTip(chip, () => ({ title: capital(label), lines, words: help && label }));
  });
  const help = choices[picking.valueOf(name)]?.help ?? parameter.help;
  return chipsOf(parameter.label, !asked && parameter.ask, chips, help);
}

// What a piece of the supply looks like. Its key has only its name, so of several it is one's own.
function spareOf(key, { supply, deciding }) {
  const named = supply.filter(({ name, known }) => known && key.startsWith(`supply/${name} no. `));
  return named.length === 1 ? named[0] : named.find(({ owner }) => owner === deciding);
}

// Pieces in the supply, in a quiet zone, or among others on a square cannot be pointed at.
function pieceRow(pointing, scene) {
  const { picking, view } = pointing;
  const { candidates } = picking;
  const listed = [...picking.next.values()].filter(({ key }) =>
    candidates.length ? candidates.includes(key) : !scene.drawn.has(key),
  );
  listed.sort((a, b) => a.text.localeCompare(b.text, "en", { numeric: true }));
  const chips = listed.map(({ key, text, parameter }) => {
    const found = pointing.pieces.get(key);
    const piece = found && isRemembered(found) ? backOf(found, [], view) : found;
    const words = piece === found ? spoken(text) : describe(piece, view);
    const point = () => pointing.point([{ key, text, kind: parameter.kind }]);
    const chip = button(capital(words), point, { class: "chip", "data-key": key });
    const spare = !piece && spareOf(key, view);
    if (spare) chip.prepend(token(spare));
    if (!piece) return chip;
    chip.prepend(token(piece));
    return withTip(chip, () => tipOf(piece, view));
  });
  return listed.length > 0 && chipsOf(listed[0].parameter.label, null, chips);
}

function rows(pointing, scene) {
  const { picking, aim, view } = pointing;
  const fit = picking.settled;
  const onBoard = view.boards.some((board) => pointing.columnParameter(board));
  const { action, parameters = [] } = fit?.move ?? {};
  const values = parameters.map((parameter, index) => {
    if (isPointed(parameter) || parameter.name === aim?.name || onBoard) return null;
    if (scene.boxed.has(parameter.name)) return null;
    const earlier = parameters.some(
      (p, i) => i < index && isPointed(p) && !p.several && fit.left[i].length,
    );
    if (parameter.kind === "direction" && earlier) return null;
    return valueRow(pointing, action, parameter, index, isAsked(pointing));
  });
  return [values, pieceRow(pointing, scene)];
}

// Whether the rule file's own question already asks for the only thing that there is to pick.
const isAsked = ({ view, picking }) =>
  Boolean(view.question.prompt) && isLone(picking) && picking.moves[0].parameters.length === 1;

// A button for an action, with what it does and costs under its name.
function actionButton(move, text, act, attributes) {
  const help = move.offer?.help;
  const element = button(text, act, {
    ...attributes,
    class: [attributes.class, help && "helped"].flat(),
    "--length": help?.length,
    "aria-label": text,
    "aria-description": help,
  });
  if (!help) return element;
  element.append(html("small", {}, help));
  return withTip(element, () => ({
    title: labelOf(move),
    lines: [[null, help]],
    words: move.action,
  }));
}

function buttons(pointing, table) {
  const { picking, aim } = pointing;
  const { complete } = picking;
  const begun = picking.picks.length > 0 || picking.action || picking.candidates.length > 0;
  const play = (move, text, name) =>
    actionButton(move, text, () => table.play(move.text), { class: name, "data-move": move.text });
  const confirm = (move) => {
    const none = move.parameters.length && !move.keys.flat().length ? " none" : "";
    // The help of a lone action stays under the question, so that the table keeps its size.
    const offer = isLone(picking) && isSimple(move) ? null : move.offer;
    return play({ ...move, offer }, `✓ ${labelOf(move)}${none}`, "main confirm");
  };
  const plain = begun ? [] : picking.moves.filter(isPlain);
  const actions = new Map(
    picking.fits
      .filter(({ move }) => move.parameters.length)
      .map(({ move }) => [move.action, move]),
  );
  const unfinished = [...actions.values()].filter(
    (move) => !complete.some(({ action }) => action === move.action),
  );
  const start = (move) => {
    if (actions.size > 1 || (plain.length && isSimple(move))) {
      const begin = () => pointing.begin(move.action);
      return actionButton(move, `${labelOf(move)}…`, begin, { "data-action": move.action });
    }
    const waiting = { class: "main", "aria-disabled": "true" };
    return !isSimple(move) && actionButton(move, `✓ ${labelOf(move)}`, null, waiting);
  };
  return [
    aim?.tile && aim.ways.length > 1 && button("↻ Turn", () => pointing.turn(), { class: "turn" }),
    complete.map(confirm),
    unfinished.map(start),
    plain.map((move) =>
      play(move, labelOf(move), move === picking.hint ? "main confirm hinted" : "main"),
    ),
    begun && button("Cancel", () => pointing.begin(null)),
  ];
}

// What the action does, where no button says so.
function unspokenHelp({ picking }) {
  const move = picking.settled?.move;
  const plain = picking.fits.some((fit) => isPlain(fit.move));
  const spare = isLone(picking) || (!plain && !picking.complete.length);
  return move && isSimple(move) && spare && move.offer.help;
}

export function dockOf(game, scene, table, message) {
  const { view } = game;
  const { pointing } = scene;
  const seat = view.seats[view.deciding - 1];
  const said =
    message &&
    html(
      "p",
      { class: ["message", message.kind], role: "alert" },
      message.text,
      isFramed &&
        message.starts &&
        button("Show the rule", () => tellWorkshop({ starts: message.starts }), { class: "peek" }),
    );
  if (view.result) return html("footer", { class: "dock over" }, said, tallyOf(game, table));
  const dock = (name, icon, title, detail, ...rest) =>
    html(
      "footer",
      { class: ["dock", name] },
      said,
      html(
        "div",
        { class: "ask" },
        icon,
        html(
          "div",
          {},
          html("h2", { class: title.length > LONG_TITLE && "long" }, title),
          detail && html("p", { class: detail.length > LONG_DETAIL && "long" }, detail),
        ),
      ),
      rest,
    );
  const row = (...children) => html("div", { class: "buttons" }, children);
  if (game.hand_over) {
    const ready = button(`I am ${seat.name}`, () => table.sit(seat.seat), { class: "main" });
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
  const { picking } = pointing;
  const asked = isAsked(pointing) && !picking.candidates.length;
  const undecided = !picking.action && !picking.picks.length && picking.moves.some(isPlain);
  const next = asked || (undecided && view.question.prompt) ? null : instruction(pointing, scene);
  const question = view.question.prompt ?? (undecided || !picking.settled ? null : next);
  const named = game.mine.length > 1;
  const title = named ? `${seat.name}: ${question ?? "your turn"}` : (question ?? "Your turn");
  const detail = [next !== question && next, !picking.candidates.length && unspokenHelp(pointing)]
    .filter(Boolean)
    .join(" ");
  // On a phone the tile in hand may lie out of sight, and its sides are what the choice is about.
  const inHand = picking.settled?.move.offer.given.find(({ piece }) => piece?.sides)?.piece;
  return dock(
    "asking",
    inHand ? html("div", { class: "in-hand" }, token(inHand)) : badge(seat),
    title,
    detail,
    rows(pointing, scene),
    row(buttons(pointing, table)),
  );
}
