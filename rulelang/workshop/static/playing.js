// The table beside the rules, and the buttons that put the draft on it.

import { openDialog } from "/static/dialogs.js";
import { button, html } from "/static/dom.js";
import { redraw } from "./parts.js";
import { call } from "./server.js";

const WHOLE_TABLE = 1040;
const SMALLEST_SCALE = 0.62;

// A table that is a little smaller keeps its piles and its story in sight.
function fit(frame, { clientWidth }) {
  const scale = Math.min(1, clientWidth / WHOLE_TABLE);
  frame.style.setProperty("--scale", scale < SMALLEST_SCALE ? 1 : scale);
}

export class Playing {
  #table = null;
  #isBusy = false;
  #drawn = "";

  constructor(bench) {
    this.bench = bench;
    this.bar = html("div", { class: "buttons" });
    this.frame = html("iframe", { title: "The table", hidden: true });
    this.empty = html("p", { class: "empty" }, "The table will be here.");
    const room = html("div", { class: "frame" }, this.empty, this.frame);
    this.element = html("div", { class: "playing-draft" }, this.bar, room);
    new ResizeObserver(() => fit(this.frame, room)).observe(room);
    addEventListener("message", ({ source, data }) => {
      if (source === this.frame.contentWindow) bench.attempt(() => this.#showRule(data));
    });
    this.show(null);
  }

  show(table = this.#table) {
    this.#table = table;
    if (table && this.frame.hidden) {
      this.frame.src = `/#${table.key}`;
      [this.frame.hidden, this.empty.hidden] = [false, true];
    }
    const drawn = JSON.stringify([table, this.#isBusy]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const isOld = table && !table.is_latest;
    const act = (label, work, title, isMain) =>
      button(label, work, { class: isMain && "main", disabled: this.#isBusy, title });
    redraw(
      this.bar,
      act(
        "Play from the start",
        () => this.play(false),
        "A new game with your rules",
        !table || isOld,
      ),
      table && [
        act("Go on from here", () => this.play(true), "The same moves again, with your new rules"),
        act("Keep this as a test", () => this.#keep(), "Write down your last move and what it did"),
      ],
      html(
        "small",
        { class: isOld && "stale" },
        this.#isBusy
          ? "Setting the table…"
          : isOld
            ? "This is with your earlier rules."
            : table && "Click a line of the story to see its rule.",
      ),
    );
  }

  async play(fromHere) {
    this.#isBusy = true;
    this.show();
    await this.bench.withSavedRules(async () => {
      const { news } = await call("play", { from_here: fromHere });
      if (news) this.bench.tell(news);
    });
    this.#isBusy = false;
    this.show();
  }

  async #showRule({ fault, ...what }) {
    const { bench } = this;
    const place = fault?.match(/^(.*?):(\d+):\d+: /);
    if (place) return bench.show({ file: place[1], line: Number(place[2]) });
    return bench.show(await call("behind", { ...what, text: bench.text }));
  }

  #keep() {
    const { bench } = this;
    const input = html("input", { id: "test-title", type: "text", maxlength: 80 });
    async function onsubmit(event) {
      event.preventDefault();
      dialog.close();
      await bench.attempt(async () => {
        const before = bench.text;
        const made = await call("scenario", { text: before, title: input.value });
        bench.replace(made.text, before);
        const rest = made.left_out.length
          ? " Some of what happened was luck, and is left out."
          : "";
        bench.tell(
          `The test is at the end of your rules. Its “expect” lines say what must happen.${rest}`,
        );
      });
    }
    const dialog = openDialog(
      "question",
      "Keep this as a test",
      html(
        "form",
        { onsubmit },
        html(
          "p",
          {},
          "The table and your last move are written down, with what that move did. The Test tab then tells you if a later change spoils it.",
        ),
        html(
          "div",
          { class: "field" },
          html("label", { for: input.id }, "What does it show?"),
          input,
        ),
        html("div", { class: "buttons" }, html("button", { class: "main" }, "Write the test")),
      ),
    );
    input.focus();
  }
}
