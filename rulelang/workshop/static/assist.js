// What floats over the rules: the words that could come next, and what a word means.

import { button, html } from "/static/dom.js";
import { oneAtATime } from "./server.js";

const HOVER_MILLISECONDS = 350;
const TYPING_MILLISECONDS = 40;
const MOST_ITEMS = 60;

function float(element, { top, bottom, left }) {
  element.hidden = false;
  const { width, height } = element.getBoundingClientRect();
  const isLow = bottom + height > innerHeight && top > height;
  element.style.top = `${isLow ? top - height : bottom}px`;
  element.style.left = `${Math.max(4, Math.min(left, innerWidth - width - 4))}px`;
}

export class Assist {
  #items = [];
  #place = null;
  // Until an arrow key is pressed, Enter still starts a new line.
  #chosen = -1;
  #isWanted = false;
  #pointedAt = null;
  #timer = null;

  // `ask` promises the answer of a route about a place in this text; `jump` shows a declaration.
  constructor(code, ask, jump) {
    Object.assign(this, { code, ask, jump });
    this.list = html("ul", { class: "floating completions", role: "listbox", hidden: true });
    this.card = html("div", { class: "floating about", role: "tooltip", hidden: true });
    this.card.addEventListener("pointerenter", () => clearTimeout(this.#timer));
    this.card.addEventListener("pointerleave", () => this.#point(null));
    code.element.append(this.list, this.card);
    const { area } = code;
    area.addEventListener("keydown", (event) => this.#press(event) || code.press(event));
    area.addEventListener("input", (event) => this.#typed(event));
    area.addEventListener("blur", () => this.#close());
    area.addEventListener("pointermove", (e) => this.#point(code.wordAt(e.clientX, e.clientY)));
    area.addEventListener(
      "pointerleave",
      ({ pointerType }) => pointerType === "touch" || this.#point(null),
    );
    area.addEventListener("click", (event) => {
      this.#close();
      if (event.ctrlKey || event.metaKey) this.#jumpFrom(code.caret);
      // A finger cannot hover.
      else if (event.pointerType === "touch") this.#point(code.caret);
    });
    code.element.addEventListener("scroll", () => (this.card.hidden = true));
  }

  #point(place) {
    if (JSON.stringify(place) === JSON.stringify(this.#pointedAt)) return;
    this.#pointedAt = place;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#explain(place), HOVER_MILLISECONDS);
  }

  async #explain(place) {
    const { about } = place ? await this.ask("about", place).catch(() => ({})) : {};
    if (place !== this.#pointedAt) return;
    this.card.hidden = true;
    if (!about || !this.list.hidden) return;
    const show = () => ((this.card.hidden = true), this.jump(about.declared));
    const parts = [
      about.title && html("code", {}, about.title),
      about.text && html("p", {}, about.text),
      about.declared && button("Show where this comes from", show, { class: "peek" }),
    ];
    this.card.replaceChildren(...parts.filter(Boolean));
    float(this.card, this.code.boxOf(about.place.line, about.place.column));
  }

  async #jumpFrom(place) {
    const { about } = await this.ask("about", place).catch(() => ({}));
    if (about?.declared) this.jump(about.declared);
  }

  #typed({ inputType, data }) {
    this.card.hidden = true;
    this.#pointedAt = null;
    const goesOn = !this.list.hidden && inputType === "deleteContentBackward";
    if (goesOn || (inputType === "insertText" && /[\p{L}_."{ ]$/u.test(data ?? ""))) this.#open();
    else this.#close();
  }

  #open() {
    [this.#isWanted, this.#chosen] = [true, -1];
    this.#complete();
  }

  #close() {
    [this.#isWanted, this.list.hidden] = [false, true];
  }

  #complete = oneAtATime(async () => {
    const { text, caret } = this.code;
    if (!this.#isWanted) return;
    const { place, items } = await this.ask("complete", caret);
    if (text !== this.code.text || !this.#isWanted) return;
    const typed = text.slice(
      this.code.offsetOf(place.line, place.column),
      this.code.area.selectionEnd,
    );
    this.#items = items.filter((item) => item.text !== typed).slice(0, MOST_ITEMS);
    [this.#place, this.asked] = [place, text];
    this.list.hidden = true;
    if (this.#items.length) this.#draw();
  }, TYPING_MILLISECONDS);

  #draw() {
    const rows = this.#items.map((item, n) =>
      html(
        "li",
        {
          role: "option",
          "aria-selected": String(n === this.#chosen),
          onpointerdown: (event) => event.preventDefault(),
          onclick: () => this.#take(item),
        },
        html("code", { class: `is-${item.kind}` }, item.label),
        html("small", {}, item.detail),
      ),
    );
    this.list.replaceChildren(...rows);
    float(this.list, this.code.boxOf(this.#place.line, this.#place.column));
    (rows[this.#chosen] ?? rows[0]).scrollIntoView({ block: "nearest" });
  }

  #take({ text }) {
    const { code } = this;
    const { line, column, end_line: endLine, end_column: endColumn } = this.#place;
    // A letter or two may have been typed since the list was made.
    const start = code.offsetOf(line, column);
    const end =
      this.asked === code.text ? code.offsetOf(endLine, endColumn) : code.area.selectionEnd;
    this.#close();
    code.type(text, start, Math.max(start, end));
  }

  // Gives whether the key has been dealt with.
  #press(event) {
    const { key } = event;
    const way = { ArrowDown: 1, ArrowUp: -1 }[key];
    const isOpen = !this.list.hidden;
    if (key === " " && event.ctrlKey) this.#open();
    else if (key === "F12") this.#jumpFrom(this.code.caret);
    else if (key === "F1") this.#explain((this.#pointedAt = this.code.caret));
    else if (isOpen && way) {
      const count = this.#items.length;
      this.#chosen = (Math.max(this.#chosen, way > 0 ? -1 : 0) + way + count) % count;
      this.#draw();
    } else if (isOpen && (key === "Tab" || (key === "Enter" && this.#chosen >= 0))) {
      this.#take(this.#items[Math.max(0, this.#chosen)]);
    } else {
      if (/^(Escape|Enter|Tab|Arrow|Home|End|Page)/.test(key)) this.#close();
      if (key === "Escape") this.card.hidden = true;
      return false;
    }
    event.preventDefault();
    return true;
  }
}
