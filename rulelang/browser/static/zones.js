// Whatever lies off the board: hands, piles, rows of cards, dice and trackers.

import { html, tint } from "./dom.js";
import { cardFace, describe, facts, token } from "./pieces.js";

const MOST_SPREAD = 6;
const MOST_TOKENS = 12;

export function trackerOf(tracker) {
  return html(
    "div",
    { class: ["tracker", tint(tracker.look)] },
    html("small", {}, tracker.label),
    html("b", {}, tracker.look.symbol && `${tracker.look.symbol} `, tracker.text),
  );
}

// `copy` counts the alike pieces before this one: they share a key, and the first ones get picked.
export function pieceOf(piece, scene, copy = 0) {
  const { pointing } = scene;
  const picked = copy < pointing.picking.times(piece.key);
  const lit = !picked && pointing.picking.next.has(piece.key);
  const words = [describe(piece), ...(piece.generated ? [] : facts(piece).map((f) => f.join(" ")))].join(", ");
  const thing = { key: piece.key, kind: "piece", text: [piece.name, piece.face].filter(Boolean).join(" ") };
  const isCard = piece.look.shape === "card";
  const carried = piece.zones.filter((zone) => zone.count || pointing.picking.next.has(zone.key));
  scene.drawn.add(piece.key);
  return html(
    "div",
    {
      class: [
        "piece",
        `is-${piece.look.shape}`,
        lit && "lit",
        picked && "picked",
        pointing.concerned.has(piece.key) && "concerned",
        scene.isFresh(piece) && "fresh",
      ],
      role: "button",
      tabindex: lit || picked ? 0 : -1,
      title: words,
      "aria-label": words,
      "aria-pressed": String(picked),
      "data-key": piece.key,
      "data-focus": `${piece.key} ${copy}`,
      onclick(event) {
        // A pawn that cannot be picked passes the click to the card that it stands on.
        const bearer = event.currentTarget.parentElement.closest(".piece, .zone.lit");
        if (bearer && !lit && !picked) return;
        event.stopPropagation();
        pointing.point([thing], picked);
      },
    },
    isCard ? cardFace(piece) : token(piece),
    isCard && piece.known && piece.owner && html("small", { class: "owner" }, `Seat ${piece.owner}`),
    (carried.length > 0 || piece.trackers.length > 0) &&
      html("div", { class: "carried" }, carried.map((zone) => zoneOf(zone, scene)), piece.trackers.map(trackerOf)),
  );
}

function spread(pieces, scene) {
  const seen = new Map();
  return pieces.map((piece) => {
    seen.set(piece.key, (seen.get(piece.key) ?? -1) + 1);
    return pieceOf(piece, scene, seen.get(piece.key));
  });
}

function contents(zone, scene) {
  const { picking } = scene.pointing;
  // A view lists a pile from the top. A row reads better in the order that it was laid.
  const pieces = zone.sight === "face up" && !zone.places ? zone.pieces.toReversed() : zone.pieces;
  if (zone.places) {
    const places = spread(pieces, scene);
    return Array.from({ length: zone.places }, (_, n) =>
      places[pieces.findIndex(({ place }) => place === n + 1)] ?? html("div", { class: "gap" }));
  }
  const inPlay = pieces.some(({ key }) => picking.next.has(key) || picking.times(key));
  const small = pieces.every(({ look }) => !["card", "tile"].includes(look.shape));
  const known = pieces.filter((piece) => piece.known);
  if (inPlay || scene.opened.has(zone.key) || (small && pieces.length <= MOST_TOKENS)) return spread(pieces, scene);
  const isHand = zone.sight.startsWith("seen") || zone.sight === "screened";
  const stack = (top, count) =>
    html("div", { class: ["stack", count > 1 && !small && "deep"] }, pieceOf(top, scene), count > 1 && html("b", { class: "count" }, count));
  if (isHand) {
    const hidden = pieces.filter((piece) => !piece.known);
    return [spread(known, scene), hidden.length > 0 && stack(hidden[0], hidden.length)];
  }
  if (known.length === pieces.length && pieces.length <= MOST_SPREAD) return spread(pieces, scene);
  return stack(zone.pieces[0], zone.count);
}

export function zoneOf(zone, scene) {
  const { pointing } = scene;
  const lit = pointing.picking.next.has(zone.key);
  const picked = pointing.picking.times(zone.key) > 0;
  const opens = zone.count > MOST_SPREAD && !zone.sight.startsWith("seen") && zone.pieces.some((p) => p.known);
  const isOpen = scene.opened.has(zone.key);
  scene.drawn.add(zone.key);
  const pointable = (lit || picked) && {
    role: "button",
    tabindex: 0,
    "data-focus": zone.key,
    onclick(event) {
      event.stopPropagation();
      pointing.point([{ key: zone.key, kind: "zone", text: zone.name }], picked);
    },
  };
  const toggle = { type: "button", class: "peek", "data-focus": `open ${zone.key}`, onclick: () => scene.toggle(zone.key) };
  return html(
    "section",
    {
      class: ["zone", !zone.count && "empty", lit && "lit", picked && "picked", zone.look.colour && "tinted", tint(zone.look)],
      "aria-label": `${zone.label}: ${zone.count}`,
      "data-key": zone.key,
      ...pointable,
    },
    html("h3", {}, zone.look.symbol && `${zone.look.symbol} `, zone.label, opens && html("button", toggle, isOpen ? "close" : "see all")),
    zone.count > 0 && html("div", { class: "pieces" }, contents(zone, scene)),
    zone.counts && html("small", {}, Object.entries(zone.counts).map(([what, n]) => `${what}: ${n}`).join(" · ")),
  );
}

// The zones and trackers of the game, a team or a seat. Empty zones come last, as mere labels.
export function belongings(holder, scene) {
  const empty = holder.zones.filter((zone) => !zone.count);
  return [
    holder.zones.filter((zone) => zone.count).map((zone) => zoneOf(zone, scene)),
    holder.trackers.map(trackerOf),
    empty.length > 0 && html("div", { class: "empties" }, empty.map((zone) => zoneOf(zone, scene))),
  ];
}
