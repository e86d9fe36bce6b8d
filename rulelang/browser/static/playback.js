// The moments of a move, shown one after another before the table is offered again.

import { button, html } from "./dom.js";
import { move, stopMoving, survey } from "./motion.js";
import { lineOf, newsIn } from "./story.js";

const GLANCE = 350;
const PER_LETTER = 32;
const LONGEST_PAUSE = 3800;
const MOST_WAITING = 60;
const CAPTION_LINES = 3;

// A player need not read what they have just done, nor wait for a table that stays as it is.
function pauseFor({ kind, lines, isOwn }, isLast) {
  const news = newsIn(isOwn ? lines.slice(1) : lines);
  if (kind === "turn" && lines.length === 1) return 0;
  if (isLast && !["roll", "show", "say"].includes(kind)) return 0;
  const letters = news.reduce((sum, { text }) => sum + text.length, 0);
  const looking = ["roll", "show"].includes(kind) ? 2 * GLANCE : 0;
  return Math.min(GLANCE + looking + PER_LETTER * letters, LONGEST_PAUSE);
}

export class Playback {
  current = null;
  #waiting = [];
  #caption = [];
  #timer = null;

  // `draw` draws the page, with the `current` moment if there is one. `done` follows the last.
  constructor(draw, done) {
    this.draw = draw;
    this.done = done;
  }

  // How many lines at the end of the story have yet to happen on this screen.
  get untold() {
    return this.#waiting.reduce((sum, { lines }) => sum + lines.length, 0);
  }

  // Says whether anything is being shown. The first moment `isOwn` if it was played here.
  add({ moments, pace }, isOwn) {
    const fresh = moments.map((moment, n) => ({ ...moment, pace, isOwn: isOwn && !n }));
    this.#waiting = [...this.#waiting, ...fresh].slice(-MOST_WAITING);
    if (!this.current && fresh.length) {
      this.#caption = [];
      this.#next();
    }
    return Boolean(this.current);
  }

  drop() {
    clearTimeout(this.#timer);
    stopMoving();
    this.#waiting = [];
    this.current = null;
  }

  skip() {
    if (!this.current) return;
    this.drop();
    this.done();
  }

  #next() {
    const moment = this.#waiting.shift();
    if (!moment) return this.skip();
    const before = survey();
    const news = newsIn(moment.lines);
    const told = news.length ? news : moment.lines;
    this.current = moment;
    this.#caption = [...this.#caption.slice(-1), ...told].slice(-CAPTION_LINES);
    this.draw();
    const moving = move(moment, before, moment.pace);
    const pause = moment.pace * pauseFor(moment, !this.#waiting.length);
    this.#timer = setTimeout(() => this.#next(), moving + pause);
  }

  // It stands in for the dock, and is no lower, so that the table keeps its size.
  dock(height) {
    return html(
      "footer",
      { class: ["dock", "telling", `moment-${this.current.kind}`], "--height": `${height}px` },
      html("ol", {}, this.#caption.map(lineOf)),
      button("Skip", () => this.skip(), { "aria-keyshortcuts": "Escape" }),
    );
  }
}
