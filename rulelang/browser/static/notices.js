// What stands above the table: edits to the rules, their problems, and the seats' links.

import { button, html } from "./dom.js";
import { isFramed, tellWorkshop } from "./framed.js";

const notice = (name, title, ...rest) =>
  html("section", { class: ["notice", name], role: "status" }, html("h2", {}, title), rest);

export function noticesOf({ host, game, compiling }, table) {
  // The workshop tells of edits and their problems itself.
  const problems = (!isFramed && host?.problems) || [];
  const meanwhile = game
    ? "This game goes on with the old rules."
    : "A new game uses the last good rules.";
  return html(
    "div",
    { class: "notices" },
    table.offline &&
      notice("bad", "The table cannot be reached. Is rulelang still running? Trying again…"),
    compiling &&
      !table.offline &&
      notice("compiling", "Compiling…", "The bots are getting ready for this game."),
    problems.length > 0 &&
      notice(
        "bad problems",
        `The rule file has problems. ${meanwhile}`,
        html("pre", {}, problems.join("\n\n")),
      ),
    host?.edited &&
      !isFramed &&
      !problems.length &&
      notice(
        "edited",
        "The rule file has changed.",
        button("Restart with the new rules", table.restart, { class: "main" }),
      ),
    host?.trouble && notice("bad", host.trouble),
    game?.fault &&
      notice(
        "bad fault",
        "The rules went wrong.",
        html("pre", {}, game.fault),
        isFramed && button("Show the rule", () => tellWorkshop({ fault: game.fault })),
      ),
  );
}

export function linksOf(links, names, close) {
  const local = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  const rows = Object.entries(links).map(([seat, key]) => {
    const id = `link-${seat}`;
    const input = html("input", {
      id,
      readonly: true,
      value: `${location.origin}/#${key}`,
      onfocus: () => input.select(),
    });
    // The clipboard API is missing on a plain http address other than loopback.
    const copy = () => (input.select(), document.execCommand("copy"));
    return html(
      "div",
      { class: "field" },
      html("label", { for: id }, names[seat - 1]),
      input,
      button("Copy", copy, { "data-focus": id }),
    );
  });
  return notice(
    "links",
    "Send each player their own link. Whoever has it sees that seat's secrets.",
    local &&
      html(
        "p",
        {},
        "These links work only on this computer. For other devices, serve the game with --host.",
      ),
    rows,
    button("Done", close),
  );
}
