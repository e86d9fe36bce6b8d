// Whatever lies off the board: hands, piles, rows of cards, dice and trackers.

import { html, tint } from "./dom.js";
import { cardFace, describe, facts, token } from "./pieces.js";

const MOST_SPREAD = 6;
const MOST_DISTANT = 3;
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
  const words = [
    describe(piece),
    ...(piece.generated ? [] : facts(piece).map((f) => f.join(" "))),
  ].join(", ");
  const thing = {
    key: piece.key,
    kind: "piece",
    text: [piece.name, piece.face].filter(Boolean).join(" "),
  };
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
    isCard &&
      piece.known &&
      piece.owner &&
      html("small", { class: "owner" }, `Seat ${piece.owner}`),
    (carried.length > 0 || piece.trackers.length > 0) &&
      html(
        "div",
        { class: "carried" },
        carried.map((zone) => zoneOf(zone, scene)),
        piece.trackers.map(trackerOf),
      ),
  );
}

function spread(pieces, scene) {
  const seen = new Map();
  return pieces.map((piece) => {
    seen.set(piece.key, (seen.get(piece.key) ?? -1) + 1);
    return pieceOf(piece, scene, seen.get(piece.key));
  });
}

// Whether a zone is shown as one pile with a count. Other seats' zones get less room.
function isPiled(zone, { pointing: { picking }, distant }) {
  const { pieces, sight } = zone;
  if (zone.places || pieces.some(({ key }) => picking.next.has(key) || picking.times(key)))
    return false;
  if (pieces.every(({ look }) => look.shape === "die")) return pieces.length > MOST_TOKENS;
  if (pieces.every(({ look }) => !["card", "tile"].includes(look.shape))) {
    const alike = pieces.every(({ key }) => key === pieces[0].key);
    return pieces.length > (distant && alike ? 1 : MOST_TOKENS);
  }
  if (sight === "face down" || pieces.some(({ known }) => !known)) return true;
  return sight === "face up" && pieces.length > (distant ? MOST_DISTANT : MOST_SPREAD);
}

function pileOf(zone, scene) {
  const [first] = zone.pieces;
  const isFlat = ["card", "tile"].includes(first.look.shape);
  // What this seat remembers of a hand or a face-down pile is shown only when asked for.
  const back = {
    ...first,
    known: false,
    name: first.kind,
    exits: null,
    attributes: {},
    look: { shape: first.look.shape },
  };
  const top = zone.sight === "face up" || !isFlat || !first.known ? first : back;
  const count = zone.count > 1 && html("b", { class: "count" }, zone.count);
  return html("div", { class: ["stack", count && isFlat && "deep"] }, pieceOf(top, scene), count);
}

function contents(zone, scene) {
  // A view lists a pile from the top. A row reads better in the order that it was laid.
  const pieces =
    zone.sight === "face up" && !zone.places ? [...zone.pieces].reverse() : zone.pieces;
  const drawn = spread(pieces, scene);
  if (!zone.places) return drawn;
  return Array.from(
    { length: zone.places },
    (_, n) =>
      drawn[pieces.findIndex(({ place }) => place === n + 1)] ?? html("div", { class: "gap" }),
  );
}

export function zoneOf(zone, scene) {
  const { pointing } = scene;
  const lit = pointing.picking.next.has(zone.key);
  const picked = pointing.picking.times(zone.key) > 0;
  const piled = zone.count > 0 && isPiled(zone, scene);
  const opens =
    piled &&
    zone.pieces.some((p) => p.known && (p.key !== zone.pieces[0].key || zone.sight !== "face up"));
  const isOpen = opens && scene.opened.has(zone.key);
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
  const toggle = {
    type: "button",
    class: "peek",
    "data-focus": `open ${zone.key}`,
    onclick: () => scene.toggle(zone.key),
  };
  return html(
    "section",
    {
      class: [
        "zone",
        !zone.count && "empty",
        lit && "lit",
        picked && "picked",
        zone.look.colour && "tinted",
        tint(zone.look),
      ],
      "aria-label": `${zone.label}: ${zone.count}`,
      "data-key": zone.key,
      ...pointable,
    },
    html(
      "h3",
      {},
      zone.look.symbol && `${zone.look.symbol} `,
      zone.label,
      opens && html("button", toggle, isOpen ? "close" : "look"),
    ),
    zone.count > 0 &&
      html("div", { class: "pieces" }, (piled && !isOpen ? pileOf : contents)(zone, scene)),
    zone.counts &&
      html(
        "small",
        {},
        Object.entries(zone.counts)
          .map(([what, n]) => `${what}: ${n}`)
          .join(" · "),
      ),
  );
}

// The zones and trackers of the game, a team or a seat. Empty zones come last, as mere labels.
export function belongings(holder, scene) {
  const empty = holder.zones.filter((zone) => !zone.count);
  return [
    holder.zones.filter((zone) => zone.count).map((zone) => zoneOf(zone, scene)),
    holder.trackers.map(trackerOf),
    empty.length > 0 &&
      html(
        "div",
        { class: "empties" },
        empty.map((zone) => zoneOf(zone, scene)),
      ),
  ];
}
