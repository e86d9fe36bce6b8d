// Everything that the rules declare, here and in the games that they build on.

import { button, capital, html } from "/static/dom.js";

export class Names {
  #entries = [];

  constructor(bench) {
    this.bench = bench;
    this.found = html("div");
    this.search = html("input", {
      type: "search",
      placeholder: "Find a name",
      "aria-label": "Find a name",
      oninput: () => this.#draw(),
      onkeydown: (event) => event.key === "Enter" && this.found.querySelector("button")?.click(),
    });
    const tip = html("small", {}, "Click one to see the rule that it stands for.");
    this.element = html("div", {}, html("div", { class: "buttons" }, this.search, tip), this.found);
  }

  show(entries) {
    this.#entries = entries;
    this.#draw();
  }

  #draw() {
    const plain = (text) => text.toLowerCase().replaceAll("_", " ");
    const wanted = plain(this.search.value.trim());
    // A library's names are many, and seldom wanted unless asked for.
    const shown = this.#entries.filter(({ name, file }) =>
      wanted ? plain(name).includes(wanted) : !file.startsWith("stdlib:"),
    );
    const groups = [...Map.groupBy(shown, ({ kind }) => kind)].map(([kind, entries]) =>
      html(
        "div",
        { class: "names" },
        html("h3", {}, `${capital(kind)}s`),
        entries.map((entry) =>
          button(entry.name, () => this.bench.show(entry), { class: ["name", `is-${kind}`] }),
        ),
      ),
    );
    this.found.replaceChildren(...(groups.length ? groups : ["Nothing has that name."]));
  }
}
