// The page's state, and what its buttons do. Every change draws the whole page again.

import { Refused, ask, findKey, request } from "./api.js";
import { barOf, closeMenu } from "./bar.js";
import { agrees, closeDialogs } from "./dialogs.js";
import { dockOf } from "./dock.js";
import { html } from "./dom.js";
import { keepingFocus, listen } from "./keyboard.js";
import { linksOf, noticesOf } from "./notices.js";
import { Playback } from "./playback.js";
import { Pointing } from "./pointing.js";
import { showExplanation, showRulebook } from "./rulebook.js";
import { differences, stillOf, tableOf } from "./scene.js";
import { raiseShield } from "./shield.js";
import { newForm, startPage } from "./start.js";
import { Story, highlights, latestOf } from "./story.js";
import { throwConfetti } from "./tally.js";

const RETRY_MILLISECONDS = 1000;
const page = document.getElementById("page");
const opened = new Set();
let snapshot = null;
let pointing = null;
let novelty = differences(null);
let atScreen = null;
let form = null;
let showingLinks = false;
let turned = false;
let cheerDue = false;
// The request that changes the table, while there is one; and the wait for news that it cuts short.
let sending = null;
let waiting = new AbortController();

const story = new Story(() => attempt(() => ask("story", { query: { seat: atScreen } })));
const playback = new Playback(draw, () => {
  // A tap that was meant to skip may come just too late.
  raiseShield();
  settle();
  waiting.abort();
});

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
    if (answer && moment === snapshot.game.moment) {
      tell("refusal", answer.reason ?? otherwise, answer.reason && starts);
    }
  },
  begin,
  get game() {
    return snapshot.game;
  },
  start: (settings) => begin("start", settings),
  restart: () => begin("again", {}),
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

// `starts` are the beginnings of a move that a rule has refused.
function tell(kind, text, starts = null) {
  table.message = { kind, text, starts };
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

// The position after which the server is to tell the moments. A page that has just opened has none.
const since = () => snapshot && (snapshot.game?.moment ?? "start");

// A second click, while the first is on its way, is dropped.
async function send(route, body, before = () => {}) {
  if (sending) return null;
  waiting.abort();
  raiseShield();
  page.setAttribute("aria-busy", "true");
  const seat = ["move", "undo", "table"].includes(route) ? atScreen : null;
  sending = attempt(() => ask(route, { query: { seat, since: since() }, body }));
  const answer = await sending;
  sending = null;
  if (answer) {
    before(answer);
    accept(answer, route === "move");
  }
  page.removeAttribute("aria-busy");
  return answer;
}

async function begin(route, body) {
  const answer = await send(route, body, ({ host }) => {
    form = pointing = null;
    opened.clear();
    turned = false;
    playback.drop();
    showingLinks = Object.keys(host.links).length > 0;
  });
  if (!answer) draw();
}

function accept(next, isOwn = false) {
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
    cheerDue = game.verdict?.mood === "won" && Boolean(last) && !last.verdict;
    table.message = game.news && { kind: "news", text: game.news };
    const status = game.verdict?.headline ?? `${game.names[game.view.deciding - 1]} to play.`;
    document.getElementById("spoken").textContent = [
      ...highlights(game.story).map(({ text }) => text),
      status,
    ].join(" ");
  }
  if (game?.hand_over && last?.view.seat) closeDialogs();
  // With no moments, the game has been undone or replaced, and those that wait are no longer true.
  if (game?.moment !== last?.moment && !game?.moments.length) playback.drop();
  if (game && !form && playback.add(game, isOwn)) novelty.isFresh = () => false;
  else if (!undisturbed)
    settle(game?.moment !== last?.moment || game?.view.seat !== last?.view.seat);
}

// Draw the table as it stands now.
function settle(isNew = true) {
  draw();
  novelty.isFresh = () => false;
  const dock = page.querySelector(".dock")?.offsetHeight ?? 0;
  document.documentElement.style.setProperty("--dock", `${dock}px`);
  if (isNew) [...page.querySelectorAll(".piece.lit")].at(-1)?.scrollIntoView({ block: "nearest" });
  if (cheerDue && !form) throwConfetti();
  cheerDue = false;
}

async function hint() {
  const { moment, advice } = snapshot.game;
  if (!advice || !pointing.active || playback.current) return;
  tell("hint", "Thinking…");
  const move = await attempt(() => ask("hint", { body: { moment } }));
  if (!move || moment !== snapshot.game.moment) return;
  pointing.picking.show(move.text);
  const offer = snapshot.game.view.question.offers.find(({ action }) => action === move.action);
  tell("hint", `How about: ${offer.label}${move.text.slice(move.action.length)}?`);
}

async function undo() {
  const { undo: allowed, moment } = snapshot.game;
  const detail = "Dice were rolled, or something hidden was seen, since that move.";
  const isSure = () => agrees("Take it back anyway?", detail, "Take it back", "Leave it");
  if (allowed && (!allowed.discloses || (await isSure()))) send("undo", { moment });
}

async function download() {
  const record = await attempt(async () => (await request("record")).blob());
  if (!record) return;
  const href = URL.createObjectURL(record);
  html("a", { href, download: `${snapshot.game.view.title}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function howToPlay() {
  const book = await attempt(() => ask("rulebook"));
  if (book) showRulebook(book);
}

function actsOf({ game, host }) {
  const hasLinks = host && Object.keys(host.links).length > 0;
  return {
    howToPlay,
    hint: pointing.active && !playback.current && hint,
    undo: game.undo && undo,
    turnBoard: game.view.boards.length > 0 && (() => (turned = !turned)),
    newGame: host && (() => ((form = newForm(host, game)), (table.message = null))),
    showLinks: hasLinks && (() => (showingLinks = true)),
    download: (host || game.view.result) && download,
    openRecord: host && table.openRecord,
  };
}

function liveTable(game) {
  const toggle = (key) => (opened.delete(key) || opened.add(key), draw());
  const { view, aim } = pointing;
  // The table notes the keys that it has `drawn`, and the parameters whose values it has `boxed`.
  const shown = { drawn: new Set(), boxed: new Set() };
  const scene = { view, pointing, aim, opened, toggle, turned, ...shown, ...novelty };
  // The dock comes after the table, since it lists what the table could not show.
  return [tableOf(game, scene), dockOf(game, scene, table, table.message)];
}

function gamePage({ game, host }) {
  const { current } = playback;
  const lines = game.story.slice(0, Math.max(0, game.story.length - playback.untold));
  const dockHeight = page.querySelector(".dock")?.offsetHeight ?? 0;
  return [
    barOf(current?.view ?? game.view, game.advice, actsOf(snapshot), draw),
    noticesOf(snapshot, table),
    showingLinks && linksOf(host.links, game.names, () => ((showingLinks = false), draw())),
    html(
      "div",
      { class: ["room", current && "watching"], "data-moment": !current && game.moment },
      html(
        "div",
        { class: "play", onclick: current && (() => playback.skip()) },
        latestOf(game, lines),
        current
          ? [stillOf(game, current.view, turned), playback.dock(dockHeight)]
          : liveTable(game),
      ),
      story.showing(game, lines),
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
  story.restore();
}

async function follow() {
  for (;;) {
    while (sending) await sending;
    waiting = new AbortController();
    const { signal } = waiting;
    try {
      await findKey();
      // Bots wait for a page that is still showing what has happened.
      const shown = playback.current ? "less" : snapshot?.game?.moment;
      const after = !table.offline && snapshot?.stamp;
      const query = { seat: atScreen, after, since: since(), shown };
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
        playback.drop();
        // A seat's link works again in a later game.
        await new Promise((resolve) => setTimeout(resolve, 3 * RETRY_MILLISECONDS));
        continue;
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
  escape: inGame(() => (playback.skip(), closeMenu(), pointing.picking.reset(), table.redraw())),
  r: inGame(() => !playback.current && pointing.aim?.tile && pointing.turn()),
  c: inGame(() => page.querySelector(".confirm")?.click()),
  h: inGame(hint),
  u: inGame(undo),
});
addEventListener("hashchange", () => location.reload());
follow();
