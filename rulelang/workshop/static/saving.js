// The draft's text, kept in step with its file. Neither ever overwrites the other unasked.

import { call, reasonOf } from "./server.js";

const QUIET_MILLISECONDS = 500;

export class Saving {
  #timer = null;
  #queue = Promise.resolve();

  // `show` puts another text into the editor; `changed` is called when the status may differ.
  constructor({ file, text, version }, show, changed) {
    Object.assign(this, { text, saved: text, version, theirs: null, trouble: null });
    Object.assign(this, { show, changed, key: `rulelang draft of ${file}` });
    const left = JSON.parse(stored(() => localStorage.getItem(this.key)) ?? "null");
    if (left && left.text !== text) {
      this.text = left.text;
      // A save may have landed just as the page went away.
      if (left.version !== version && left.sent !== text) this.theirs = { text, version };
      else this.typed(left.text);
    }
    addEventListener("beforeunload", (event) => {
      if (this.text !== this.saved && !this.#remember()) event.preventDefault();
    });
  }

  get status() {
    if (this.theirs || this.trouble) return "Not saved";
    return this.text === this.saved ? "Saved" : "Saving…";
  }

  #remember() {
    const { text, version, sent, key } = this;
    return stored(() => {
      if (text === this.saved && !this.theirs) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify({ text, version, sent }));
      return true;
    });
  }

  typed(text) {
    this.text = text;
    this.#remember();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), QUIET_MILLISECONDS);
  }

  // Saving and looking at the file take turns, so that our own save never seems someone else's.
  #inTurn(work) {
    const done = this.#queue.then(work).finally(() => (this.#remember(), this.changed()));
    this.#queue = done.catch(() => {});
    return done;
  }

  // A promise of whether the file now has the text.
  flush = () => this.#inTurn(() => this.#save());

  async #save() {
    const { text, version } = this;
    if (this.theirs) return false;
    if (text === this.saved && version) return true;
    try {
      this.sent = text;
      this.#remember();
      this.version = (await call("save", { text, version })).version;
      [this.saved, this.trouble] = [text, null];
      return true;
    } catch (error) {
      this.trouble = error.status === 412 ? null : reasonOf(error);
      return false;
    }
  }

  // A promise of the server's state, with any edit made elsewhere taken in.
  look = () =>
    this.#inTurn(async () => {
      const state = await call("state", { version: this.theirs?.version ?? this.version });
      if (state.trouble) this.trouble = state.trouble;
      else if (state.text !== undefined) await this.#changedElsewhere(state);
      else if (this.trouble && (await this.#save())) this.trouble = null;
      return state;
    });

  async #changedElsewhere({ text, version }) {
    if (!version) {
      this.version = "";
      this.trouble = "The file is gone. It will be made again when you next change something.";
    } else if (this.text === this.saved || this.text === text) {
      if (this.text !== text) await call("keep", { text: this.saved });
      // Somebody may have typed meanwhile.
      if (this.text === this.saved || this.text === text) return this.#take({ text, version });
    }
    if (version) this.theirs = { text, version };
  }

  #take({ text, version }) {
    Object.assign(this, { text, saved: text, version, theirs: null, trouble: null });
    this.show(text);
  }

  // Whichever is not chosen is kept among the earlier versions.
  settle = (keepsMine) =>
    this.#inTurn(async () => {
      const { theirs } = this;
      if (!theirs) return;
      await call("keep", { text: keepsMine ? theirs.text : this.text });
      if (!keepsMine) return this.#take(theirs);
      Object.assign(this, { saved: theirs.text, version: theirs.version, theirs: null });
      await this.#save();
    });
}

// A browser may have no storage, or none left.
function stored(work) {
  try {
    return work();
  } catch {
    return null;
  }
}
