// A move with nothing to pick may still be about a place, as drawing is about the deck. Its own
// words tell which.

import { spoken } from "./dom.js";

export const DICE = "the dice";

const wordsOf = (text) => ` ${spoken(text).toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;

function placeOf({ action, offer }, view) {
  const name = wordsOf(`${action} ${offer?.label ?? ""}`);
  const words = name + wordsOf(offer?.help ?? "");
  const filled = view.zones.filter((zone) => zone.count);
  const [named] = filled
    .flatMap(({ key, ...zone }) =>
      [zone.name, zone.label].map((text) => ({ key, at: words.indexOf(wordsOf(text)) })),
    )
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at);
  if (name.includes(" roll ") && view.dice.length) return DICE;
  if (named || !name.includes(" draw ")) return named?.key;
  const piles = filled.filter((zone) => zone.sight === "face down");
  return piles.sort((a, b) => b.count - a.count)[0]?.key;
}

// By a zone's key, the one such move that is about it.
export function movesByPlace(moves, view) {
  const placed = moves
    .filter((move) => !move.parameters.length)
    .map((move) => [placeOf(move, view), move]);
  return new Map(placed.filter(([key]) => key && placed.filter(([k]) => k === key).length === 1));
}
