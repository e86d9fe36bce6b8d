// The story of the game so far, and its latest lines for a narrow screen.

import { button, html } from "./dom.js";
import { leadingToItsRule } from "./framed.js";

const LATEST = 3;
const MOST_UNFOLDED = 2;
const SLACK_PIXELS = 8;
let atScreen = null;

export function lineOf({ kind, text, private: isPrivate }) {
  // The faces in a roll are set as little dice.
  const parts = kind === "roll" ? text.split(/(?<= shows?(?: .*)? )(\d+|[A-Z])\b/) : [text];
  return html(
    "li",
    {
      class: [`line-${kind}`, isPrivate && "private"],
      ...(kind !== "aim" && leadingToItsRule(text, () => atScreen)),
    },
    isPrivate && html("small", { class: "lock" }, "🔒 Private"),
    parts.map((part, n) => (n % 2 ? html("b", { class: "face" }, part) : part)),
  );
}

export const newsIn = (lines) =>
  lines.filter(({ kind }) => ["move", "say", "roll", "gain"].includes(kind));

export const highlights = (lines) => newsIn(lines).slice(-LATEST);

// A long run of bookkeeping is folded behind its first line.
function folded(lines) {
  const runs = [];
  for (const line of lines) {
    if (line.kind === "table" && runs.at(-1)?.[0].kind === "table") runs.at(-1).push(line);
    else runs.push([line]);
  }
  return runs.map(([first, ...rest]) => {
    if (rest.length < MOST_UNFOLDED) return [first, ...rest].map(lineOf);
    const words = `${first.private ? "🔒 " : ""}${first.text} (${rest.length} more)`;
    const summary = html("summary", {}, words);
    const details = html("details", {}, summary, html("ol", {}, rest.map(lineOf)));
    return html("li", { class: "line-table" }, details);
  });
}

// It outlasts each drawing of the page, and stays as it is while somebody reads back in it.
export class Story {
  #seat;
  #told = "";
  #lines = [];
  #offset = 0;

  // `fetchAll` promises the whole story, or null.
  constructor(fetchAll) {
    const fromTheStart = async () => {
      const seat = this.#seat;
      const lines = await fetchAll();
      if (!lines || seat !== this.#seat) return;
      this.#write(lines);
      this.scroll.scrollTop = -this.scroll.scrollHeight;
    };
    const onscroll = () => this.#isReadingBack() || this.#catchUp();
    // The box is laid out from its end, so it opens on the newest line.
    this.scroll = html("div", { class: "scroll", tabindex: 0, onscroll });
    this.aim = html("p", { class: "aim" });
    this.element = html(
      "aside",
      { class: "story", "aria-label": "The story so far" },
      this.aim,
      html(
        "h2",
        {},
        "The story",
        button("from the start", fromTheStart, { class: "peek" }),
        button("latest", () => this.#catchUp(), { class: "peek" }),
      ),
      this.scroll,
    );
  }

  #isReadingBack = () => this.scroll.scrollTop < -SLACK_PIXELS;

  #write(lines) {
    const told = JSON.stringify(lines);
    if (told !== this.#told) this.scroll.replaceChildren(html("ol", {}, folded(lines)));
    this.#told = told;
  }

  #catchUp() {
    this.#write(this.#lines);
    this.scroll.scrollTop = 0;
  }

  // A story may hold secrets, so it does not outlast its seat's time at the screen.
  showing({ view, about, holder }, lines) {
    atScreen = holder;
    const stays = view.seat === this.#seat && this.#isReadingBack();
    [this.#seat, this.#lines] = [view.seat, lines];
    this.aim.textContent = about ?? "";
    if (!stays) this.#catchUp();
    this.#offset = this.scroll.scrollTop;
    return this.element;
  }

  // A browser forgets how far a box was scrolled when it is put into the page again.
  restore() {
    this.scroll.scrollTop = this.#offset;
  }
}

// Until there is news, the aim stands in its place.
export function latestOf({ about }, lines) {
  const isQuiet = !lines.some(({ kind }) => kind === "move");
  const shown = isQuiet && about ? [{ kind: "aim", text: about }] : highlights(lines);
  return html("ol", { class: "latest", "aria-hidden": "true" }, shown.map(lineOf));
}
