// Small parts that several panels have.

import { button, html } from "/static/dom.js";

export const shortName = (file) => file.split(/[/:]/).at(-1);

// What stands between backticks is set as rules are.
export const prose = (text) =>
  (text ?? "").split("`").map((part, n) => (n % 2 ? html("code", {}, part) : part));

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const select = (label, choices, value, change) =>
  html(
    "select",
    { "aria-label": label, "data-focus": label, onchange: (event) => change(event.target.value) },
    choices.map(([key, text]) => html("option", { value: key, selected: key === value }, text)),
  );

// Draw a panel again, and leave the keyboard and the scroll bars where they were.
export function redraw(element, ...children) {
  const active = element.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = [...element.querySelectorAll(".wide")].map((each) => [
    each.scrollLeft,
    each.scrollTop,
  ]);
  const typed =
    active?.matches("input:is([type=text], [type=number])") && active.value !== active.defaultValue;
  const [value, start, end] = [active?.value, active?.selectionStart, active?.selectionEnd];
  element.isRedrawn = true;
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  element.isRedrawn = false;
  element.querySelectorAll(".wide").forEach((each, n) => each.scrollTo(...(scrolled[n] ?? [0, 0])));
  const again = [...element.querySelectorAll("[data-focus]")].find(
    (each) => each.dataset.focus === active?.dataset.focus,
  );
  again?.focus({ preventScroll: true });
  if (typed && again) again.value = value;
  if (again?.type === "text") again.setSelectionRange(start, end);
}

// Panels of which one is shown. All stay in the page, so that a table or a form keeps its state.
export class Tabs {
  constructor(name, panels, shown = () => {}) {
    Object.assign(this, { panels, shown, buttons: {} });
    for (const label of Object.keys(panels)) {
      this.buttons[label] = button(label, () => this.show(label), { role: "tab" });
      panels[label].setAttribute("role", "tabpanel");
      panels[label].setAttribute("aria-label", label);
    }
    const strip = html("div", { class: "tabs", role: "tablist" }, Object.values(this.buttons));
    this.element = html("section", { class: name }, strip, Object.values(panels));
    this.#choose(Object.keys(panels)[0]);
  }

  #choose(wanted) {
    this.current = wanted;
    for (const [label, panel] of Object.entries(this.panels)) {
      panel.hidden = label !== wanted;
      this.buttons[label].setAttribute("aria-selected", String(label === wanted));
    }
  }

  show(label) {
    this.#choose(label);
    this.shown(label);
  }
}
