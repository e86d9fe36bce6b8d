// The table itself: the seats, the boards and what lies between them.

import { belongings, sheetsOf } from "./belongings.js";
import { boardOf } from "./boards.js";
import { html, tint } from "./dom.js";
import { isSpiked, placesOf } from "./geometry.js";
import { DICE } from "./mentions.js";
import { badge } from "./pieces.js";
import { Pointing } from "./pointing.js";
import { tipsFor } from "./tip.js";
import { trackerOf, zoneOf } from "./zones.js";

function role(game, seat) {
  const who = game.seats[seat.seat - 1];
  if (game.mine.length === 1 && game.mine[0] === seat.seat) return "you";
  return ["human", "link"].includes(who) ? null : "bot";
}

function seatOf(game, seat, scene, near) {
  const { view } = game;
  const deciding = view.deciding === seat.seat;
  const onBoards = view.boards
    .flatMap((b) => b.squares)
    .flatMap((s) => s.pieces)
    .filter((p) => p.owner === seat.seat);
  const notes = [role(game, seat), seat.team && `team ${seat.team}`, seat.out && "out"].filter(
    Boolean,
  );
  const counter =
    game.scored && !view.result && onBoards.length > 0 && !onBoards.some((p) => p.secret);
  return html(
    "section",
    {
      class: [
        "seat",
        near ? "near" : "far",
        deciding && "deciding",
        seat.out && "out",
        tint(seat.look),
      ],
      "aria-label": seat.name,
    },
    html(
      "header",
      {},
      badge(seat),
      html("h2", {}, seat.name, notes.length > 0 && html("small", {}, notes.join(", "))),
      deciding && html("span", { class: "flag" }, "to play"),
      view.result?.winners.includes(seat.seat) && html("span", { class: "flag" }, "★ wins"),
    ),
    html(
      "div",
      { class: "spread" },
      belongings(seat, { ...scene, distant: !near, holder: seat.seat }),
      counter && trackerOf({ label: "On the board", text: onBoards.length, look: {} }),
    ),
  );
}

// The dice that lie in no zone are drawn as one.
function diceOf({ dice }, scene) {
  const label = dice.length > 1 ? "Dice" : "Die";
  const zone = { key: DICE, label, look: {}, count: dice.length };
  return zoneOf({ ...zone, pieces: dice.map((die) => ({ ...die, face_up: true })) }, scene);
}

export function tableOf(game, setting) {
  const { view } = game;
  const scene = { ...setting, view, winning: new Set(game.verdict?.squares) };
  tipsFor(view.seat, scene.pointing.table);
  const near = view.seats.find(
    (seat) =>
      seat.seat === view.seat && seat.zones.some((z) => z.sight !== "face up" || z.picked_from),
  );
  const seats = view.seats
    .filter((seat) => seat !== near)
    .map((seat) => seatOf(game, seat, scene, false));
  const teams = view.teams
    .filter((team) => team.zones.length || team.trackers.length)
    .map((team) =>
      html(
        "section",
        { class: "seat far" },
        html("header", {}, html("h2", {}, `Team ${team.team}`)),
        html("div", { class: "spread" }, belongings(team, scene)),
      ),
    );
  const dice = view.dice.length > 0 && diceOf(view, scene);
  const bare = !dice && [view, ...view.seats].every(({ zones }) => !zones.length);
  const strips = [view, ...view.seats].some(({ trackers }) => trackers.some((t) => t.series));
  const laidOut = view.zones.some((zone) => zone.sorted_by);
  const sparse = view.zones.length < 4 && !view.boards.length && !laidOut;
  const wide = view.boards.some((board) => board.width > 2 * board.height && !isSpiked(board));
  const sheets = sheetsOf(scene);
  const beside = view.boards.length ? !wide : sheets.length > 0;
  return html(
    "main",
    {
      class: ["table", beside ? "beside" : "stacked", bare && !sheets.length && !strips && "bare"],
    },
    html("div", { class: "seats" }, seats, teams),
    view.boards.length > 0 &&
      html(
        "div",
        { class: "boards" },
        view.boards.map((board) => boardOf(board, scene)),
      ),
    html(
      "div",
      { class: ["middle", "spread", sparse && !beside && "sparse"] },
      dice,
      belongings(view, scene),
    ),
    sheets.length > 0 && html("div", { class: "sheets" }, sheets),
    near && seatOf(game, near, scene, true),
  );
}

// The table as it stood in any view, with nothing to pick.
export function stillOf(game, view, turned) {
  const still = { ...game, view: { ...view, question: null }, moves: [], verdict: null };
  return tableOf(still, {
    view: still.view,
    pointing: new Pointing(still, null),
    aim: null,
    opened: new Set(),
    toggle() {},
    turned,
    drawn: new Set(),
    boxed: new Set(),
    ...differences(null),
  });
}

// What differs between two views of one game, so that the eye is drawn to it.
export function differences(before, after) {
  const sign = (piece) => `${piece.key} ${piece.owner} ${piece.face} ${piece.facing}`;
  const squares = (view) => view.boards.flatMap(placesOf);
  const state = (square) =>
    [square.key, ...square.pieces.map(sign), ...square.trackers.map((t) => t.text)].join();
  if (!before) return { changed: new Set(), isFresh: () => false };
  const oldSquares = new Set(squares(before.view).map(state));
  const oldPieces = new Set([...before.pieces.values(), ...before.view.dice].map(sign));
  const oldKeys = new Set(squares(before.view).map(({ key }) => key));
  const changed = squares(after.view).filter((square) =>
    oldKeys.has(square.key) ? !oldSquares.has(state(square)) : square.pieces.length > 0,
  );
  return {
    changed: new Set(changed.map(({ key }) => key)),
    isFresh: (piece) => !oldPieces.has(sign(piece)),
  };
}
