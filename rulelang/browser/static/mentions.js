// A move with nothing to pick may still be about a place, as drawing is about the deck. Its own
// words tell which.

import { spoken } from "./dom.js";

export const DICE = "the dice";

const wordsOf = (text) =>
  ` ${spoken(text)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")} `;

// The keys of the shared zones that it mentions, other than as a place to put something.
function placesOf({ action, offer }, view) {
  const name = wordsOf(`${action} ${offer?.label ?? ""}`);
  const words = (name + wordsOf(offer?.help ?? "")).replace(/ (to|into|onto|under) the \S+/g, "");
  const filled = view.zones.filter((zone) => zone.count);
  const named = filled.filter((zone) =>
    [zone.name, zone.label].some((text) => words.includes(wordsOf(text))),
  );
  if (name.includes(" roll ") && view.dice.length) return [DICE];
  if (named.length || !name.includes(" draw ")) return named.map(({ key }) => key);
  const piles = filled.filter((zone) => zone.sight === "face down");
  return piles.length === 1 ? [piles[0].key] : [];
}

// By a zone's key, the one such move that is about it.
export function movesByPlace(moves, view) {
  const placed = moves
    .filter((move) => !move.parameters.length)
    .flatMap((move) => placesOf(move, view).map((key) => [key, move]));
  return new Map(placed.filter(([key]) => placed.filter(([k]) => k === key).length === 1));
}
