// The games that were played at this table before.

import { openDialog } from "./dialogs.js";
import { html, listing } from "./dom.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function detailsOf({ title, names, players, moves }) {
  const who = names.length ? listing(names) : counted(players, "player");
  return [title, who, counted(moves, "move")].filter(Boolean).join(" · ");
}

export function showEarlier(games, goBack) {
  const rows = games.map((game) =>
    html(
      "button",
      { type: "button", class: "game", onclick: () => (dialog.close(), goBack(game.name)) },
      // The notes of the first release do not say how a game stood.
      [WHEN.format(game.played * 1000), game.outcome ?? (game.title && "Not finished.")]
        .filter(Boolean)
        .join(": "),
      html("small", {}, detailsOf(game)),
    ),
  );
  const lead = "Pick one to see how it ended, or to go on with it. The game on the table is kept.";
  const dialog = openDialog("earlier", "Earlier games", html("p", {}, lead), rows);
}
