// The page while a file is open: the rules and their helpers on one side, the table on the other.

import { button, html } from "/static/dom.js";
import { Files } from "./files.js";
import { optionsOf } from "./forms.js";
import { gridsOf } from "./grids.js";
import { ideasOf } from "./ideas.js";
import { Comparing, Testing } from "./jobs.js";
import { Names } from "./names.js";
import { Tabs, prose, redraw, shortName } from "./parts.js";
import { Playing } from "./playing.js";
import { showPrinting } from "./printing.js";
import { problemOf } from "./problems.js";
import { Saving } from "./saving.js";
import { call, oneAtATime, pause, reasonOf } from "./server.js";
import { showVersions } from "./versions.js";

const CHECK_MILLISECONDS = 60;
const FULL_CHECK_MILLISECONDS = 900;
const FORMS_MILLISECONDS = 350;
const LOOK_MILLISECONDS = 500;
const TOLD_MILLISECONDS = 9000;
const WAY_BACK = "Lost? “Undo” and “Earlier versions” take you back.";

export class Bench {
  #drawnProblems = "";
  #forms = null;
  #linked = [];
  #recipes = [];
  #changes = Promise.resolve();
  #offline = null;

  constructor(state) {
    this.file = state.file;
    this.saving = new Saving(
      state,
      (text) => this.#takeIn(text),
      () => this.#drawTop(),
    );
    const changed = (text) => this.#changed(text);
    this.files = new Files(this.file, this.saving.text, changed, (place) => this.show(place));
    this.code = this.files.draft;
    this.names = new Names(this);
    this.panels = { Options: html("div"), Cards: html("div"), "House rules": html("div") };
    this.helpers = new Tabs(
      "helpers",
      { ...this.panels, Names: this.names.element },
      this.#askForms,
    );
    this.judges = { Test: new Testing(this), Compare: new Comparing(this) };
    this.playing = new Playing(this);
    const { Test, Compare } = this.judges;
    const sides = { Play: this.playing.element, Test: Test.element, Compare: Compare.element };
    this.stage = new Tabs("stage", sides);
    this.status = html("small", { role: "status", class: "status" });
    this.undo = button("Undo", () => this.files.showDraft().undo());
    this.notices = html("div", { class: "notices" });
    this.list = html("ul", { class: "problems", "aria-label": "Problems", "aria-live": "polite" });
    this.toast = html("p", { class: "message toast", role: "alert", hidden: true });
    this.toast.addEventListener("click", () => (this.toast.hidden = true));
  }

  get text() {
    return this.code.text;
  }

  get base() {
    return /^variant\s/m.test(this.text);
  }

  parts() {
    const tidy = async () => {
      const { text } = this;
      this.replace((await call("tidy", { text })).text, text);
    };
    return [
      html(
        "header",
        { class: "bar" },
        html("h1", { title: this.file }, shortName(this.file), this.status),
        button("Play ↓", () => this.stage.element.scrollIntoView(), { class: "to-table" }),
        this.undo,
        button("Tidy up", () => this.attempt(tidy), { title: "Line up the tables and the spaces" }),
        button("Earlier versions", () => this.attempt(() => showVersions(this))),
        button("Print", () => showPrinting(this)),
      ),
      this.notices,
      html(
        "main",
        {},
        html("div", { class: "writing" }, this.files.element, this.list, this.helpers.element),
        this.stage.element,
      ),
      this.toast,
    ];
  }

  async run(state) {
    document.title = `${shortName(this.file)} · workshop`;
    this.#drawTop();
    this.#show(state);
    this.#check();
    this.#askForms();
    call("recipes").then((recipes) => ((this.#recipes = recipes), this.drawForms()), console.warn);
    if (!state.table) this.#playFirst();
    for (;;) {
      await pause(LOOK_MILLISECONDS);
      await this.#look();
    }
  }

  async #playFirst() {
    const { problems } = await call("check", { text: this.text });
    if (problems.every(({ warning }) => warning)) this.playing.play(false);
  }

  async #look() {
    try {
      this.#show(await this.saving.look());
      this.#offline = null;
    } catch (error) {
      this.#offline = `${reasonOf(error)} What you type is kept in this browser.`;
    }
    this.#drawTop();
  }

  #show({ table, jobs = {}, version }) {
    this.playing.show(table ?? null);
    for (const panel of Object.values(this.judges)) panel.show(jobs[panel.name], version);
  }

  #drawTop() {
    const { saving } = this;
    this.status.textContent = saving.status;
    this.undo.disabled = !this.code.canUndo;
    const trouble = this.#offline ?? saving.trouble;
    const drawn = JSON.stringify([Boolean(saving.theirs), trouble]);
    if (drawn === this.noticed) return;
    this.noticed = drawn;
    const notice = (words, ...rest) =>
      html("section", { class: "notice bad", role: "alert" }, html("h2", {}, prose(words)), rest);
    const settle = (label, isMine) =>
      button(label, () => this.attempt(() => saving.settle(isMine)));
    redraw(
      this.notices,
      trouble && notice(trouble),
      saving.theirs &&
        notice(
          "The file was changed somewhere else while you typed. Which do you want? The other is kept under “Earlier versions”.",
          settle("What I typed here", true),
          settle("The other change", false),
        ),
    );
  }

  #takeIn(text) {
    if (text === this.text) return;
    this.code.replace(text);
    this.tell("The file was changed somewhere else, and this is how it now stands.");
  }

  #changed(text) {
    this.saving.typed(text);
    // These were worked out for the text as it was, and the next check brings new ones.
    for (const mend of this.list.querySelectorAll("button.main")) {
      mend.disabled = true;
      this.#drawnProblems = "";
    }
    this.#drawTop();
    this.#check();
    this.#askForms();
  }

  // A few problems show only in a slower check, which waits for a pause in the typing.
  #check = oneAtATime(() => this.#findProblems(true), CHECK_MILLISECONDS);
  #checkFully = oneAtATime(() => this.#findProblems(false), FULL_CHECK_MILLISECONDS);

  async #findProblems(early) {
    const { text } = this;
    const { problems, colours } = await call("check", { text, early });
    if (text !== this.text) return;
    if (early) this.#checkFully();
    this.code.colour(colours);
    this.code.mark(problems.filter(({ file }) => file === this.file));
    const drawn = JSON.stringify([problems, problems.length && text]);
    if (drawn === this.#drawnProblems) return;
    this.#drawnProblems = drawn;
    const none = html("li", { class: "sound" }, "✓ No problems in these rules.");
    const rows = problems.map((problem) => problemOf({ ...problem, about: text }, this));
    const back = html("li", { class: "way-back" }, WAY_BACK);
    const isBroken = problems.some(({ warning }) => !warning);
    redraw(this.list, rows.length ? rows : none, isBroken && back);
  }

  #askForms = oneAtATime(async () => {
    const { text } = this;
    const { forms, files } = await call("forms", { text });
    if (text !== this.text) return;
    const was = JSON.stringify([this.#forms, this.#linked]);
    // Where nothing can be made of the text, the last forms are better than none.
    [this.#forms, this.#linked] = [forms ?? this.#forms, files];
    if (was !== JSON.stringify([this.#forms, files])) (this.files.list(files), this.drawForms());
    if (this.helpers.current === "Names") this.names.show(await call("declarations", { text }));
  }, FORMS_MILLISECONDS);

  drawForms() {
    const [forms, { panels }] = [this.#forms, this];
    if (!forms) return;
    redraw(panels.Options, optionsOf(forms, this));
    redraw(panels.Cards, gridsOf(forms, this));
    redraw(panels["House rules"], ideasOf(forms, this.#recipes, this.#linked, this));
  }

  tell(words, isRefusal = false) {
    this.toast.replaceChildren(...prose(words));
    this.toast.classList.toggle("refusal", isRefusal);
    this.toast.hidden = false;
    clearTimeout(this.fading);
    this.fading = setTimeout(() => (this.toast.hidden = true), TOLD_MILLISECONDS);
  }

  // A promise of whether it went well. If not, the page says why.
  async attempt(work) {
    try {
      await work();
      return true;
    } catch (error) {
      this.tell(error instanceof NotNow ? error.message : reasonOf(error), true);
      return false;
    }
  }

  // What plays or judges the rules reads their file.
  async withSavedRules(work) {
    this.toast.hidden = true;
    await this.#changes;
    await this.attempt(async () => {
      if (!(await this.saving.flush()))
        throw new NotNow("Your rules are not saved yet. See above.");
      const { problems } = await call("check", { text: this.text });
      const first = problems.find(({ warning }) => !warning);
      if (first) {
        this.show(first);
        throw new NotNow("Mend the problem in your rules first. It is shown under them.");
      }
      await work();
    });
    await this.#look();
  }

  show({ file, line, column }) {
    return this.attempt(async () => {
      const code = await this.files.open(file);
      if (line) code.goTo(line, column);
    });
  }

  #insistStill(before) {
    if (before !== undefined && before !== this.text) {
      throw new NotNow("The rules have changed meanwhile. Try that again.");
    }
  }

  // `before` is the text from which the new one was made.
  replace(text, before) {
    this.#insistStill(before);
    this.files.showDraft().replace(text);
  }

  edit(edits, before) {
    return this.attempt(() => (this.#insistStill(before), this.files.showDraft().edit(edits)));
  }

  // A form's changes are made in turn, each to the text that the last has left.
  change(details) {
    const work = async () => {
      const { text } = this;
      this.replace((await call("edit", { ...details, text })).text, text);
    };
    this.#changes = this.#changes.then(() => this.attempt(work));
    return this.#changes.then((isMade) => (isMade || this.drawForms(), isMade));
  }

  async insert(lines, sample = "") {
    if (!(await this.change({ change: "lines", lines }))) return;
    const end = this.text.lastIndexOf(lines.trim()) + lines.trim().length;
    this.code.area.focus({ preventScroll: true });
    // What is typed next takes the place of the sample line.
    this.code.area.setSelectionRange(end - sample.length, end);
  }
}

// The page's own reason for not doing something.
class NotNow extends Error {}
