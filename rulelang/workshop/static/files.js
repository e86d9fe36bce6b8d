// The draft, and beside it the files that it builds on, which can only be read.

import { button, html } from "/static/dom.js";
import { Assist } from "./assist.js";
import { Code } from "./code.js";
import { redraw, shortName } from "./parts.js";
import { call } from "./server.js";

export class Files {
  #names = [];
  #other = null;

  constructor(file, text, changed, show) {
    Object.assign(this, { file, show });
    this.draft = this.#code(file, text, changed);
    this.strip = html("div", { class: "tabs files" });
    this.element = html("section", { class: "rules" }, this.strip, this.draft.element);
    this.list([file]);
  }

  #code(file, text, changed) {
    const code = new Code(changed ? "Your rules" : shortName(file), text, changed);
    const ask = (route, place) => call(route, { ...place, file, text: this.draft.text });
    code.assist = new Assist(code, ask, this.show);
    return code;
  }

  list(names = this.#names) {
    this.#names = names;
    const current = this.#other?.file ?? this.file;
    const shown = new Set([...names.filter((name) => !name.startsWith("stdlib:")), current]);
    const tabOf = (file) =>
      button(`${file === this.file ? "✏️" : "🔒"} ${shortName(file)}`, () => this.show({ file }), {
        "aria-pressed": String(file === current),
      });
    const note = html("small", {}, "You can only read this. Write what differs in your own file.");
    redraw(this.strip, [...shown].map(tabOf), this.#other && note);
  }

  showDraft() {
    this.#other?.code.element.remove();
    [this.#other, this.draft.element.hidden] = [null, false];
    this.list();
    return this.draft;
  }

  async open(file) {
    if (file === this.file) return this.showDraft();
    if (this.#other?.file !== file) {
      const { text, colours } = await call("source", { file, text: this.draft.text });
      const code = this.#code(file, text, null);
      code.colour(colours);
      this.#other?.code.element.remove();
      [this.#other, this.draft.element.hidden] = [{ file, code }, true];
      this.element.append(code.element);
      this.list();
    }
    return this.#other.code;
  }
}
