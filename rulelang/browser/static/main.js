// The page's state, and what its buttons do. Every change draws the whole page again.

import { Refused, ask, findKey, request } from "./api.js";
import { dockOf } from "./dock.js";
import { button, html } from "./dom.js";
import { keepingFocus, listen } from "./keyboard.js";
import { linksOf, noticesOf } from "./notices.js";
import { Pointing } from "./pointing.js";
import { showExplanation } from "./rulebook.js";
import { differences, tableOf } from "./scene.js";
import { newForm, settingsOf, startPage } from "./start.js";
import { highlights, latestOf, storyOf } from "./story.js";

const RETRY_MILLISECONDS = 1000;
const page = document.getElementById("page");
const opened = new Set();
let snapshot = null;
let pointing = null;
let novelty = differences(null);
let atScreen = null;
let form = null;
let wholeStory = null;
let showingLinks = false;
let showingMenu = false;
// The request that changes the table, while there is one; and the wait for news that it cuts short.
let sending = null;
let waiting = new AbortController();

const table = {
  message: null,
  offline: false,
  get isHost() {
    return Boolean(snapshot.host);
  },
  get hasGame() {
    return Boolean(snapshot.game);
  },
  redraw() {
    table.message = null;
    draw();
  },
  play: (move) => send("move", { moment: snapshot.game.moment, move }),
  sit(seat) {
    atScreen = seat;
    send("table");
  },
  async explain(words) {
    if (Array.isArray(words)) return table.refuse(words);
    const answer = await attempt(() => ask("explain", { body: { words } }));
    if (answer) showExplanation(words, answer.sections);
  },
  async bestFirst(moves) {
    const body = { moment: snapshot.game.moment, moves };
    return (await ask("order", { body }).catch(() => ({ moves }))).moves;
  },
  async refuse(starts) {
    const { moment } = snapshot.game;
    const answer = starts.length
      ? await attempt(() => ask("refusal", { body: { moment, starts } }))
      : {};
    const otherwise = pointing.picking.picks.length
      ? "That does not go with what you have picked."
      : "That cannot be picked now.";
    if (answer && moment === snapshot.game.moment) tell("refusal", answer.reason ?? otherwise);
  },
  begin,
  get game() {
    return snapshot.game;
  },
  start: (settings) => begin("start", settings),
  restart() {
    const again = newForm(snapshot.host, snapshot.game);
    return begin("start", settingsOf(again, snapshot.host), again);
  },
  openRecord() {
    const input = html("input", {
      type: "file",
      accept: ".json,application/json",
      onchange: () => begin("record", input.files[0]),
    });
    input.click();
  },
  closeForm() {
    form = null;
    table.redraw();
  },
};

function tell(kind, text) {
  table.message = { kind, text };
  draw();
}

async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    tell("refusal", error instanceof Refused ? error.message : "The table cannot be reached.");
    return null;
  }
}

// A second click, while the first is on its way, is dropped.
async function send(route, body, before = () => {}) {
  if (sending) return null;
  waiting.abort();
  page.setAttribute("aria-busy", "true");
  const seat = ["move", "undo", "table"].includes(route) ? atScreen : null;
  sending = attempt(() => ask(route, { query: { seat }, body }));
  const answer = await sending;
  sending = null;
  if (answer) {
    before(answer);
    accept(answer);
  }
  page.removeAttribute("aria-busy");
  return answer;
}

async function begin(route, body, formOnFailure = null) {
  const answer = await send(route, body, ({ host }) => {
    form = pointing = null;
    opened.clear();
    showingLinks = Object.keys(host.links).length > 0;
  });
  form = answer ? null : (formOnFailure ?? form);
  if (!answer) draw();
}

function accept(next) {
  const { game } = next;
  const last = snapshot?.game;
  // A form that is being filled in is left alone while bots play on behind it.
  const undisturbed =
    form && !table.offline && JSON.stringify(next.host) === JSON.stringify(snapshot?.host);
  snapshot = next;
  table.offline = false;
  if (game && (!pointing || game.moment !== last.moment || game.view.seat !== last.view.seat)) {
    const before = pointing;
    pointing = new Pointing(game, table);
    if (game.moment !== last?.moment) novelty = differences(before, pointing);
    atScreen = game.holder;
    wholeStory = null;
    table.message = game.news && { kind: "news", text: game.news };
    const status = game.verdict?.headline ?? `Seat ${game.view.deciding} to play.`;
    document.getElementById("spoken").textContent = [
      ...highlights(game.story).map(({ text }) => text),
      status,
    ].join(" ");
  }
  if (!undisturbed) draw();
  novelty.isFresh = () => false;
  if (game?.moment !== last?.moment || game?.view.seat !== last?.view.seat) {
    [...page.querySelectorAll(".piece.lit")].at(-1)?.scrollIntoView({ block: "nearest" });
  }
}

async function hint() {
  const { moment, advice } = snapshot.game;
  if (!advice || !pointing.active) return;
  tell("hint", "Thinking…");
  const move = await attempt(() => ask("hint", { body: { moment } }));
  if (!move || moment !== snapshot.game.moment) return;
  pointing.picking.show(move.text);
  tell("hint", `How about: ${move.text.replaceAll("_", " ")}?`);
}

function undo() {
  const { undo: allowed, moment } = snapshot.game;
  const question =
    "Dice were rolled, or something hidden was seen, since that move. Take it back anyway?";
  if (allowed && (!allowed.discloses || confirm(question))) send("undo", { moment });
}

async function download() {
  const record = await attempt(async () => (await request("record")).blob());
  if (!record) return;
  const href = URL.createObjectURL(record);
  html("a", { href, download: `${snapshot.game.view.title}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function showWholeStory() {
  const asked = pointing;
  const lines = await attempt(() => ask("story", { query: { seat: atScreen } }));
  if (asked === pointing) wholeStory = lines;
  draw();
}

function barOf({ game, host }) {
  const { view } = game;
  const item = (label, act) =>
    button(label, () => {
      showingMenu = false;
      act();
      draw();
    });
  const items = [
    host && item("New game", () => ((form = newForm(host, game)), (table.message = null))),
    host && Object.keys(host.links).length > 0 && item("Seat links", () => (showingLinks = true)),
    (host || view.result) && item("Download the record", download),
    host && item("Open a record", table.openRecord),
  ].filter(Boolean);
  const toggleMenu = () => ((showingMenu = !showingMenu), draw());
  return html(
    "header",
    { class: "bar" },
    html("h1", {}, view.title, html("small", {}, view.turn ? `Turn ${view.turn}` : "Setting up")),
    game.advice && button("Hint", hint, { disabled: !pointing.active, "aria-keyshortcuts": "h" }),
    button("Undo", undo, { disabled: !game.undo, "aria-keyshortcuts": "u" }),
    items.length > 0 && button("Menu", toggleMenu, { "aria-expanded": String(showingMenu) }),
    showingMenu && html("nav", { class: "menu" }, items),
  );
}

function gamePage({ game, host }) {
  const toggle = (key) => (opened.delete(key) || opened.add(key), draw());
  const scene = {
    view: game.view,
    pointing,
    aim: pointing.aim,
    opened,
    toggle,
    drawn: new Set(),
    ...novelty,
  };
  return [
    barOf(snapshot),
    noticesOf(snapshot, table),
    showingLinks && linksOf(host.links, () => ((showingLinks = false), draw())),
    html(
      "div",
      { class: "room", "data-moment": game.moment },
      // The dock comes after the table, since it lists what the table could not show.
      html(
        "div",
        { class: "play" },
        latestOf(game.story),
        tableOf(game, scene),
        dockOf(game, scene, table, table.message),
      ),
      storyOf(wholeStory ?? game.story, !wholeStory && showWholeStory),
    ),
  ];
}

function draw() {
  const { game, host } = snapshot;
  if (!game) form ??= newForm(host, null);
  document.title = form ? host.title : game.view.title;
  const scrolled = page.querySelector(".table")?.scrollTop ?? 0;
  const parts = form
    ? [noticesOf(snapshot, table), startPage(host, form, table)]
    : gamePage(snapshot);
  page.className = form ? "starting" : "playing";
  keepingFocus(() => page.replaceChildren(...parts.filter(Boolean)));
  if (scrolled) page.querySelector(".table")?.scrollTo(0, scrolled);
}

async function follow() {
  for (;;) {
    while (sending) await sending;
    waiting = new AbortController();
    const { signal } = waiting;
    try {
      await findKey();
      const query = { seat: atScreen, after: !table.offline && snapshot?.stamp };
      const next = await ask("table", { query, signal });
      if (next && !signal.aborted) accept(next);
    } catch (error) {
      if (signal.aborted) continue;
      if (error.status === 403) {
        page.className = "starting";
        page.replaceChildren(
          html(
            "div",
            { class: "sheet" },
            html("h1", {}, "No seat here"),
            html("p", {}, error.message),
          ),
        );
        snapshot = null;
        return;
      }
      if (!(error instanceof Refused)) console.warn(error);
      const wasOffline = table.offline;
      table.offline = true;
      if (snapshot && !wasOffline) draw();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}

const inGame = (act) => () => snapshot?.game && !form && act();
listen({
  escape: inGame(() => ((showingMenu = false), pointing.picking.reset(), table.redraw())),
  r: inGame(() => pointing.aim?.tile && pointing.turn()),
  c: inGame(() => page.querySelector(".confirm")?.click()),
  h: inGame(hint),
  u: inGame(undo),
});
addEventListener("hashchange", () => location.reload());
follow();
