// The rules: a text area over a coloured copy of it. Lines and columns count letters from 1.

import { html } from "/static/dom.js";

const INDENT = "    ";
const ONE_STEP_MILLISECONDS = 700;

const letters = (text) => [...text];

export class Code {
  #lines = [];
  #drawn = [];
  // The colours of each line, by its text, so that a line keeps them while others change.
  #colours = new Map();
  #marks = new Map();
  #lit = [0, 0];
  #past = [];
  #future = [];
  #typedAt = 0;

  // `changed` is called with the text, and with whether it was typed. Without it, nothing can be.
  constructor(label, text, changed = null) {
    this.changed = changed;
    this.copy = html("div", { class: "copy", "aria-hidden": "true" });
    this.area = html("textarea", {
      "aria-label": label,
      readonly: !changed,
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
      oninput: () => this.#typed(),
      onbeforeinput: (event) => this.#undoing(event, event.inputType),
      // The box around it scrolls, with the copy; the area itself never may.
      onscroll: () => this.area.scrollTo(0, 0),
    });
    this.paper = html("div", { class: "paper" }, this.copy, this.area);
    this.element = html("div", { class: "code" }, this.paper);
    this.area.value = this.text = text;
    this.area.setSelectionRange(0, 0);
    this.#draw();
  }

  offsetOf(line, column) {
    const before = this.#lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    const start = letters(this.#lines[line - 1] ?? "").slice(0, column - 1);
    return Math.min(before + start.join("").length, this.text.length);
  }

  get caret() {
    const before = this.text.slice(0, this.area.selectionEnd).split("\n");
    return { line: before.length, column: letters(before.at(-1)).length + 1 };
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  // Where a letter is on the screen.
  boxOf(line, column) {
    const row = this.copy.children[line - 1];
    let left = this.offsetOf(line, column) - this.offsetOf(line, 1);
    const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
    const { top, bottom, left: start } = row.getBoundingClientRect();
    for (let node = texts.nextNode(); node; left -= node.length, node = texts.nextNode()) {
      if (left > node.length) continue;
      const range = new Range();
      range.setStart(node, left);
      return range.getClientRects()[0] ?? { top, bottom, left: start };
    }
    return { top, bottom, left: start };
  }

  // The start of the coloured word at a point of the screen, if there is one.
  wordAt(x, y) {
    const word = document.elementsFromPoint(x, y).find((each) => each.dataset.column);
    const line = word ? [...this.copy.children].indexOf(word.parentElement) + 1 : 0;
    return line ? { line, column: Number(word.dataset.column) } : null;
  }

  colour(colours) {
    const byLine = this.#lines.map(() => []);
    for (const [line, ...run] of colours) byLine[line - 1]?.push(run);
    this.#colours = new Map(this.#lines.map((text, n) => [text, byLine[n]]));
    this.#draw(byLine);
  }

  mark(problems) {
    this.#marks = Map.groupBy(problems, ({ line }) => line);
    this.#draw(this.#drawn.map(({ runs }) => runs));
  }

  #draw(byLine = null) {
    const old = this.#lines;
    this.#lines = this.text.split("\n");
    const wasDrawn = this.#drawn;
    this.#drawn = this.#lines.map((text, n) => {
      const runs =
        byLine?.[n] ?? this.#colours.get(text) ?? carried(old[n] ?? "", text, wasDrawn[n]?.runs);
      const marks = this.#marks.get(n + 1) ?? [];
      const key = JSON.stringify([text, runs, marks.map((m) => [m.column, m.length, m.warning])]);
      return wasDrawn[n]?.key === key ? wasDrawn[n] : { key, runs, row: rowOf(text, runs, marks) };
    });
    this.#drawn.forEach(({ row }, n) => {
      const there = this.copy.children[n];
      if (!there) this.copy.append(row);
      else if (there !== row) there.replaceWith(row);
    });
    while (this.copy.children.length > this.#drawn.length) this.copy.lastChild.remove();
    const [first, last] = this.#lit;
    this.#drawn.forEach(({ row }, n) => row.classList.toggle("lit", first <= n + 1 && n < last));
  }

  #become(text, isTyped) {
    const isSameShape = text.split("\n").length === this.#lines.length;
    if (!isSameShape) this.#marks = new Map();
    [this.text, this.#lit] = [text, [0, 0]];
    this.#draw();
    this.changed(text, isTyped);
  }

  #step() {
    this.#past.push(this.text);
    this.#future = [];
  }

  #typed() {
    if (Date.now() > this.#typedAt + ONE_STEP_MILLISECONDS) this.#step();
    this.#typedAt = Date.now();
    this.#become(this.area.value, true);
    this.#follow();
  }

  #follow() {
    const { line, column } = this.caret;
    const [at, box] = [this.boxOf(line, column), this.element.getBoundingClientRect()];
    const beyond = (low, high, start, end) => Math.min(0, low - start) + Math.max(0, high - end);
    this.element.scrollBy(
      beyond(at.left - 70, at.left + 50, box.left, box.right),
      beyond(at.top, at.bottom + 24, box.top, box.bottom),
    );
  }

  // Put in another text as one step that can be undone, and show where it differs.
  replace(text, isStep = true) {
    if (text === this.text) return;
    if (isStep) this.#step();
    const [start, end] = difference(this.text, text);
    this.area.value = text;
    this.area.setSelectionRange(end, end);
    this.#typedAt = 0;
    this.#become(text, false);
    const lineAt = (offset) => text.slice(0, offset).split("\n").length;
    const changed = text.slice(start, end);
    const [first, last] = [start + changed.search(/[^\n]|$/), start + changed.trimEnd().length];
    this.light(lineAt(first), lineAt(Math.max(first, last)));
  }

  edit(edits) {
    const placed = edits.map((e) => ({
      start: this.offsetOf(e.line, e.column),
      end: this.offsetOf(e.end_line, e.end_column),
      text: e.text,
    }));
    let { text } = this;
    for (const each of placed.sort((a, b) => b.start - a.start)) {
      text = text.slice(0, each.start) + each.text + text.slice(each.end);
    }
    this.replace(text);
  }

  // As if it were typed.
  type(text, start = this.area.selectionStart, end = this.area.selectionEnd) {
    this.area.setRangeText(text, start, end, "end");
    this.#typed();
  }

  undo(isBack = true) {
    const [from, to] = isBack ? [this.#past, this.#future] : [this.#future, this.#past];
    if (!from.length) return;
    to.push(this.text);
    this.replace(from.pop(), false);
  }

  #undoing(event, what) {
    if (!what?.startsWith("history")) return;
    event.preventDefault();
    this.undo(what === "historyUndo");
  }

  light(first, last = first) {
    const rows = [...this.copy.children];
    this.#lit = [first, last];
    this.#draw(this.#drawn.map(({ runs }) => runs));
    const [box, at] = [this.element, rows[first - 1] ?? rows.at(-1)];
    const end = (rows[last - 1] ?? at).offsetTop + 2 * at.offsetHeight;
    if (at.offsetTop < box.scrollTop || end > box.scrollTop + box.clientHeight) {
      box.scrollTop = at.offsetTop - box.clientHeight / 4;
    }
    box.scrollLeft = 0;
  }

  goTo(line, column = 1) {
    const offset = this.offsetOf(line, column);
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(offset, offset);
    this.light(line);
  }

  // The keys that make writing rules easier. Escape and then Tab leaves the text area.
  press(event) {
    const { key, shiftKey } = event;
    const wasEscaped = this.isEscaped;
    if (key !== "Shift") this.isEscaped = key === "Escape";
    if (!this.changed || event.isComposing) return;
    const { selectionStart: start, selectionEnd: end } = this.area;
    const lineStart = start && this.text.lastIndexOf("\n", start - 1) + 1;
    const before = this.text.slice(lineStart, start);
    if ((event.ctrlKey || event.metaKey) && !event.altKey && /^[zy]$/i.test(key)) {
      this.#undoing(event, shiftKey || key === "y" ? "historyRedo" : "historyUndo");
    } else if (key === "Enter" && !before.trim() && before) {
      // A second Enter ends the rule.
      event.preventDefault();
      this.type("\n", lineStart, end);
    } else if (key === "Enter") {
      event.preventDefault();
      this.type(`\n${before.match(/^[ \t]*/)[0]}${/^[^#]*:\s*$/.test(before) ? INDENT : ""}`);
    } else if (key === "Backspace" && start === end && /^( {4})+$/.test(before)) {
      event.preventDefault();
      this.type("", start - INDENT.length, end);
    } else if (key === "Tab" && !wasEscaped) {
      event.preventDefault();
      if (start === end && !shiftKey) return this.type(INDENT);
      const lines = this.text.slice(lineStart, end);
      const moved = lines.replace(shiftKey ? /^( {1,4}|\t)/gm : /^(?=.)/gm, shiftKey ? "" : INDENT);
      this.type(moved, lineStart, end);
      if (start !== end) this.area.selectionStart = lineStart;
    }
  }
}

// Where the new text differs from the old.
function difference(old, text) {
  let [start, rest] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (start < shorter && old[start] === text[start]) start += 1;
  while (rest < shorter - start && old.at(-rest - 1) === text.at(-rest - 1)) rest += 1;
  return [start, text.length - rest];
}

// Until its new colours come, a line that is being typed keeps those of its start.
function carried(old, text, runs = []) {
  const same = letters(text.slice(0, difference(old, text)[0])).length;
  return runs
    .filter(([column]) => column <= same)
    .map(([column, length, kind]) =>
      kind === "comment" ? [column, text.length, kind] : [column, length, kind],
    );
}

function rowOf(text, runs, marks) {
  const all = letters(text);
  const covers = (column, length, n) => column <= n + 1 && n + 1 < column + length;
  const parts = [];
  all.forEach((letter, n) => {
    const run = runs.find(([column, length]) => covers(column, length, n));
    const mark = marks.find(({ column, length }) => covers(column, Math.max(1, length), n));
    const last = parts.at(-1);
    if (last && last.run === run && last.mark === mark) last.text += letter;
    else parts.push({ run, mark, text: letter });
  });
  const flaw = (mark) => mark && (mark.warning ? "doubtful" : "wrong");
  return html(
    "div",
    { class: flaw(marks.find(({ warning }) => !warning) ?? marks[0]) },
    parts.map(({ run, mark, text: part }) =>
      run || mark
        ? html(
            "span",
            { class: [run && `is-${run[2]}`, flaw(mark)], "data-column": run?.[0] },
            part,
          )
        : part,
    ),
  );
}
