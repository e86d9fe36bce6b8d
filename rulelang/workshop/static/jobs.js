// The two panels whose work takes a while: testing the draft, and comparing it with its base.

import { button, html, spoken } from "/static/dom.js";
import { counted, redraw, select } from "./parts.js";
import { problemOf } from "./problems.js";
import { call } from "./server.js";

const BOTS = [
  ["learner:3", "beginners (the learner:3 bot)"],
  ["learner:7", "players who sometimes slip (learner:7)"],
  ["greedy", "careful players (the greedy bot)"],
  ["search", "players who think ahead (search; slow)"],
];
const TIMES = [
  ["20", "up to 20 seconds"],
  ["60", "up to a minute"],
  ["300", "up to five minutes"],
];

class Panel {
  #drawn = "";

  constructor(name, bench) {
    Object.assign(this, { name, bench, job: null, version: null });
    this.top = html("div", { class: "job" });
    this.outcome = html("div", { class: "outcome" });
    this.meter = html("progress", { "aria-label": "How far it has got" });
    this.stage = html("small");
    this.element = html("div", { class: "judging" }, this.top, this.outcome);
  }

  start(body) {
    return this.bench.withSavedRules(() => call(this.name, body));
  }

  show(job = null, version = null) {
    const isRunning = Boolean(job && !job.result);
    const isOld = Boolean(job && job.version !== version);
    if (isRunning) {
      if (job.total) this.meter.value = job.done / job.total;
      else this.meter.removeAttribute("value");
      this.stage.textContent = job.done ? `${job.stage}: ${job.done} so far…` : `${job.stage}…`;
    }
    const result = JSON.stringify([job?.result, job?.report]);
    if (result !== this.result) {
      this.result = result;
      const { error } = job?.result ?? {};
      const told = error
        ? html("pre", { class: "message refusal" }, error)
        : job?.result && this.told(job);
      redraw(this.outcome, told);
    }
    const drawn = JSON.stringify([isRunning, isOld, this.bench.base]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const stop = button("Stop", () => this.bench.attempt(() => call("stop", { job: this.name })));
    redraw(
      this.top,
      html("p", {}, this.purpose()),
      html(
        "div",
        { class: "buttons" },
        isRunning ? [stop, this.meter, this.stage] : this.controls(),
      ),
      isOld && html("small", { class: "stale" }, "You have changed the rules since this began."),
    );
  }
}

const verdictOf = (isGood, words) =>
  html("h3", { class: isGood ? "good" : "bad" }, `${isGood ? "✓" : "✗"} ${words}`);

export class Testing extends Panel {
  constructor(bench) {
    super("test", bench);
  }

  purpose = () =>
    "Does the game still work? This runs the tests that you have kept, and plays many games at random with every number of players.";

  controls = () => button("Test my rules", () => this.start(), { class: "main" });

  told({ result: { scenarios, problems, faults, games, stopped } }) {
    const { bench } = this;
    const failed = (scenarios ?? []).filter(({ problem }) => problem);
    const where = ({ players, options }) =>
      [
        counted(players, "player"),
        ...Object.entries(options).map(([name, value]) => `${spoken(name)} ${value}`),
      ].join(", ");
    const tests = counted(scenarios?.length ?? 0, "test");
    return [
      stopped && html("p", {}, "You stopped it. This is what it had found so far."),
      scenarios?.length > 0 &&
        verdictOf(
          !failed.length,
          failed.length ? `${failed.length} of ${tests} failed.` : `${tests} passed.`,
        ),
      scenarios?.length === 0 &&
        !problems.length &&
        html(
          "p",
          {},
          "You have no tests yet. Make a move at the table, and press “Keep this as a test”.",
        ),
      html(
        "ul",
        {},
        problems.map((problem) => problemOf(problem, bench)),
        failed.map(({ name, problem }) =>
          problemOf(problem, bench, html("p", {}, `In the test “${name}”.`)),
        ),
      ),
      (games > 0 || faults.length > 0) &&
        verdictOf(
          !faults.length,
          `${faults.length ? counted(faults.length, "thing") : "Nothing"} went wrong in ${counted(games, "game")}.`,
        ),
      html(
        "ul",
        {},
        faults.map((fault) =>
          problemOf(
            fault,
            bench,
            html("p", {}, `With ${where(fault)}, after ${counted(fault.moves, "move")}.`),
          ),
        ),
      ),
    ];
  }
}

export class Comparing extends Panel {
  #wanted = { bot: "greedy", seconds: TIMES[1][0] };

  constructor(bench) {
    super("compare", bench);
  }

  purpose = () =>
    this.bench.base
      ? "Is it better? Bots play your rules and the usual ones many times, with the same luck."
      : "Is it any good? Bots play your game many times, and tell you how it went.";

  controls() {
    const wanted = this.#wanted;
    const start = () => this.start({ bot: wanted.bot, seconds: Number(wanted.seconds) });
    return [
      button(this.bench.base ? "Compare them" : "Study my game", start, { class: "main" }),
      select("Who plays", BOTS, wanted.bot, (bot) => (wanted.bot = bot)),
      select("How long", TIMES, wanted.seconds, (seconds) => (wanted.seconds = seconds)),
    ];
  }

  told = ({ report }) =>
    report &&
    html("iframe", { title: "The report", sandbox: true, src: `/workshop/page/${report}` });
}
