// Options and plain numbers as a form. Each change is written as a line of the rules.

import { button, capital, html, spoken } from "/static/dom.js";
import { select } from "./parts.js";

function controlOf(entry, change) {
  const { label, value, choices, least, most } = entry;
  const named = { id: `field-${entry.name}`, "data-focus": entry.name };
  if (typeof value === "boolean") {
    const onchange = (event) => change(event.target.checked ? "yes" : "no");
    return html("input", { ...named, type: "checkbox", checked: value, onchange });
  }
  if (choices) {
    const all = choices.map((choice) => [choice, capital(spoken(choice))]);
    return Object.assign(select(label, all, value, change), { id: named.id });
  }
  function onchange({ target }) {
    if (target.closest("[role=tabpanel]")?.isRedrawn || !target.reportValidity()) return;
    target.defaultValue = target.value;
    change(String(target.valueAsNumber));
  }
  const range = { min: least ?? 0, max: most, required: true };
  return html("input", { ...named, type: "number", value, ...range, onchange });
}

function fieldOf(entry, kind, bench) {
  const { name, label, help, least, most } = entry;
  const range = least !== undefined && `From ${least} to ${most}.`;
  const putBack = () => bench.change({ change: "usual", name });
  return html(
    "div",
    { class: ["field", entry.is_changed && "changed"] },
    html(
      "label",
      { for: `field-${name}` },
      label,
      html("small", {}, [help, range].filter(Boolean).join(" ")),
    ),
    entry.is_changed &&
      button("Put back", putBack, { class: "peek", "data-focus": `back ${name}` }),
    controlOf(entry, (value) => bench.change({ change: kind, name, value })),
  );
}

export function optionsOf({ options, numbers }, bench) {
  return [
    options.map((option) => fieldOf(option, "option", bench)),
    numbers.length > 0 && html("h3", {}, "Other numbers in the rules"),
    numbers.map((number) => fieldOf(number, "number", bench)),
    !options.length && !numbers.length && html("p", {}, "This game has no options."),
  ];
}
