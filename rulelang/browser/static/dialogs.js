// What opens in front of the page. It lies outside it, so a game can go on being drawn behind.

import { button, html } from "./dom.js";

export function openDialog(name, title, ...contents) {
  const dialog = html(
    "dialog",
    {
      class: name,
      "aria-label": title,
      onclose: () => dialog.remove(),
      // Not a click: the finger that opened it by holding is lifted over the backdrop.
      onpointerdown: (event) => event.target === dialog && dialog.close(),
    },
    html(
      "header",
      {},
      html("h2", {}, title),
      button("✕", () => dialog.close(), { "aria-label": "Close" }),
    ),
    html("div", { class: "contents", tabindex: 0, autofocus: true }, contents),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

// A promise of whether the answer was `yes`.
export function agrees(title, detail, yes, no) {
  const dialog = openDialog(
    "question",
    title,
    html("p", {}, detail),
    html(
      "div",
      { class: "buttons" },
      button(yes, () => dialog.close("yes"), { class: "main" }),
      button(no, () => dialog.close()),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
