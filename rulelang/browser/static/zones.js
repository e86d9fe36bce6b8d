// Whatever lies off the board: hands, piles, rows of cards, dice and trackers.

import { cardFace, cluesOf } from "./cards.js";
import { button, capital, html, svg, tint } from "./dom.js";
import {
  HIDDEN,
  backOf,
  clueLine,
  describe,
  isFlat,
  isRemembered,
  lookOf,
  telling,
  tipOf,
  token,
} from "./pieces.js";
import { showTip, withTip } from "./tip.js";

const MOST_SPREAD = 6;
const MOST_DISTANT = 3;
const MOST_TOKENS = 12;
const MOST_PILES = 24;
const MOST_ROOM = 24;
const BAG = "M-14-24-26-46q13 7 26 0 13 7 26 0L14-24C54 6 54 47 0 47S-54 6-14-24zm-5 0h38";
const PEEKS = {
  look: ["🔍", "Look through these"],
  remember: ["💭", "Show what I remember"],
  close: ["✕", "Put them back"],
};

const asked = (event) => (event.stopPropagation(), showTip(event.currentTarget));

export function trackerOf(shown) {
  const { name, label, help, text, secret } = shown;
  const look = lookOf(shown);
  const title = capital(label);
  const isOwnSecret = secret && text !== "?";
  const tracker = html(
    "div",
    { class: ["tracker", look.symbol && "signed", tint(look)], onclick: asked },
    html("small", {}, title),
    html(
      "b",
      {},
      look.symbol && `${look.symbol} `,
      text,
      isOwnSecret && html("span", { class: "kept" }, " 🔒"),
    ),
  );
  return withTip(tracker, () => ({
    title: `${title}: ${text === "" ? "empty" : text}`,
    lines: [
      [null, help],
      [null, secret && (isOwnSecret ? `It is ${HIDDEN}.` : "You cannot see it.")],
    ],
    words: name,
  }));
}

// `copy` counts the alike pieces before this one: they share a key, and the first ones get picked.
export function pieceOf(piece, scene, copy = 0) {
  const { pointing, view } = scene;
  const { picking } = pointing;
  const picked = copy < picking.times(piece.key);
  const lit = !picked && picking.next.has(piece.key);
  const cells = piece.cells.flat().map(({ label, text }) => `${label} ${text}`.trim());
  const thing = {
    key: piece.key,
    kind: "piece",
    text: [piece.name, piece.face].filter(Boolean).join(" "),
  };
  const isCard = piece.look.shape === "card";
  const carried = piece.zones.filter(
    (zone) => zone.count || (zone.room && !scene.holder) || picking.next.has(zone.key),
  );
  const trackers = telling(piece.trackers);
  const [term, clues] = clueLine(piece);
  const position = scene.numbered?.indexOf(piece) + 1;
  scene.drawn.add(piece.key);
  const element = html(
    "div",
    {
      class: [
        "piece",
        `is-${piece.look.shape}`,
        lit && "lit",
        picked && "picked",
        picking.hinted.has(piece.key) && "hinted",
        pointing.concerned.has(piece.key) && "concerned",
        scene.isFresh(piece) && "fresh",
      ],
      role: "button",
      tabindex: lit || picked ? 0 : -1,
      "aria-label": [describe(piece, view), ...cells, piece.text, clues && `${term}: ${clues}`]
        .filter(Boolean)
        .join(", "),
      "aria-pressed": String(picked),
      "data-key": piece.key,
      "data-focus": `${piece.key} ${copy}`,
      onclick(event) {
        // A piece that cannot be picked passes the click to the card or zone that it lies on.
        const bearer = element.parentElement.closest(".piece, :is(.zone, .box):is(.lit, .picked)");
        if (bearer && !lit && !picked) return;
        event.stopPropagation();
        if (!pointing.point([thing], picked)) showTip(element);
      },
    },
    position > 0 && html("small", { class: "position" }, position),
    isCard ? cardFace(piece, picking.chosen) : token(piece),
    isCard && piece.secret && html("span", { class: "kept" }, "🔒"),
    clues &&
      (piece.known || !isCard) &&
      html("div", { class: "clues" }, piece.known && html("small", {}, "knows:"), cluesOf(piece)),
    isCard &&
      piece.owner &&
      piece.owner !== scene.holder &&
      html("small", { class: "owner" }, view.seats[piece.owner - 1].name),
    (carried.length > 0 || trackers.length > 0) &&
      html(
        "div",
        { class: "carried" },
        carried.map((zone) => zoneOf(zone, scene)),
        trackers.map(trackerOf),
      ),
  );
  return withTip(element, () => tipOf(piece, view));
}

function stackOf(top, count, scene, copy = 0) {
  return html(
    "div",
    { class: ["stack", count > 1 && isFlat(top) && "deep"] },
    pieceOf(top, scene, copy),
    count > 1 && html("b", { class: "count" }, count),
  );
}

const bagOf = (count) =>
  html(
    "div",
    { class: "stack", onclick: ({ currentTarget }) => showTip(currentTarget.closest(".zone")) },
    svg(
      "svg",
      { class: "token bag", viewBox: "-52 -52 104 104", "aria-hidden": "true" },
      svg("path", { d: BAG }),
    ),
    html("b", { class: "count" }, count),
  );

function spread(pieces, scene) {
  const seen = new Map();
  return pieces.map((piece) => {
    seen.set(piece.key, (seen.get(piece.key) ?? -1) + 1);
    return pieceOf(piece, scene, seen.get(piece.key));
  });
}

// Alike copies make a pile, in an order that taking one does not change. Picked ones lie beside it.
function piles(pieces, scene) {
  const keys = [...new Set(pieces.map(({ key }) => key))];
  return keys
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((key) => {
      const copies = pieces.filter((piece) => piece.key === key);
      const taken = scene.pointing.picking.times(key);
      const rest = copies.length - taken;
      return [
        rest > 0 && stackOf(copies[0], rest, scene, taken),
        spread(copies.slice(0, taken), scene),
      ];
    });
}

// A row for each value of the column, with nothing buried.
function suits(pieces, column, scene) {
  const suitOf = (piece) => String(piece.attributes[column]);
  const rowOf = (suit) =>
    piles(
      pieces.filter((piece) => suitOf(piece) === suit),
      scene,
    );
  return [...new Set(pieces.map(suitOf))]
    .sort()
    .map((suit) => html("div", { class: "suited" }, rowOf(suit)));
}

// The story tells of such a hand's cards by their positions.
const isNumbered = ({ sight, mixed, count }) =>
  sight === "seen by others" && !mixed && count <= MOST_PILES;

// What tells one hidden piece from another.
const outside = ({ known, back, owner, clues }) =>
  JSON.stringify([back, owner, known ? [] : clues]);

// A zone is a "bag" or a "heap" with a count, "piles" of alike copies, "suits" or a "row". Other seats' get
// less room.
function layoutOf(zone, { pointing: { picking }, distant }) {
  const { pieces, sight } = zone;
  const isPickable = pieces.some(({ key }) => picking.next.has(key) || picking.times(key));
  if (zone.mixed && !isPickable && !pieces.some(({ known }) => known)) return "bag";
  if (zone.places || zone.room || isNumbered(zone)) return "row";
  const sorts = new Set(pieces.map(({ key }) => key)).size;
  const open = pieces.every((piece) => piece.face_up);
  const stacks = open && sight === "face up" && sorts < pieces.length;
  const asRow = stacks && (pieces.every(isFlat) || pieces.length > MOST_TOKENS) ? "piles" : "row";
  if (isPickable) return asRow;
  if (zone.sorted_by && open) return "suits";
  if (pieces.every(({ look }) => look.shape === "die"))
    return pieces.length > MOST_TOKENS ? "heap" : "row";
  if (!pieces.some(isFlat)) {
    if (pieces.length <= (distant ? MOST_DISTANT : MOST_TOKENS)) return "row";
    return open ? "piles" : pieces.length > MOST_TOKENS ? "heap" : "row";
  }
  if (!open) {
    const telltale = pieces.some(
      (piece) =>
        piece.face_up || telling(piece.trackers).length || (!piece.known && piece.clues.length),
    );
    return telltale && pieces.length <= MOST_TOKENS ? "row" : "heap";
  }
  if (sight !== "face up") return pieces.length > MOST_PILES && distant ? "heap" : "row";
  if (zone.picked_from && sorts <= (distant ? MOST_DISTANT : MOST_PILES)) return asRow;
  return pieces.length > (distant ? MOST_DISTANT : MOST_SPREAD) ? "heap" : "row";
}

function contents(zone, pieces, layout, scene) {
  if (layout === "bag") return pieces.length > 0 && bagOf(zone.count);
  if (layout === "heap") return pieces.length > 0 && stackOf(pieces[0], zone.count, scene);
  if (layout === "suits") return suits(pieces, zone.sorted_by, scene);
  if (layout === "piles") return piles(pieces, scene);
  // A view lists a pile from the top. A row reads better in the order that it was laid.
  const drawn = spread(
    zone.sight === "face up" && !zone.places ? pieces.toReversed() : pieces,
    scene,
  );
  const gap = (name) => html("div", { class: name });
  if (zone.places) {
    const at = (n) => drawn[pieces.findIndex(({ place }) => place === n + 1)] ?? gap("gap");
    return Array.from({ length: zone.places }, (_, n) => at(n));
  }
  const free = zone.room > MOST_ROOM ? 0 : Math.max(0, (zone.room ?? 0) - zone.count);
  return [drawn, Array.from({ length: free }, () => gap("place"))];
}

// The button that spreads out a heap, or turns up what this seat remembers.
export function peekOf(key, remembers, scene) {
  const isOpen = scene.opened.has(key);
  const [sign, words] = PEEKS[isOpen ? "close" : remembers ? "remember" : "look"];
  const toggle = (event) => (event.stopPropagation(), scene.toggle(key));
  const attributes = { class: "opener", "aria-label": words, "data-focus": `open ${key}` };
  return withTip(button(sign, toggle, attributes), () => ({ title: words }));
}

function sightOf({ mixed, sight }) {
  if (mixed) return "It is mixed: nobody can tell what comes out next.";
  return sight === "seen by others" && "Everyone sees these but their holder.";
}

export function zoneOf(zone, scene) {
  const { pointing, view } = scene;
  const { picking } = pointing;
  const standsFor = pointing.moveAt(zone.key);
  const picked = picking.times(zone.key) > 0 || (standsFor && picking.action === standsFor.action);
  const lit = !picked && (picking.next.has(zone.key) || Boolean(standsFor));
  const usual = layoutOf(zone, scene);
  const remembers = zone.pieces.some(isRemembered);
  const buried = zone.pieces.some((piece) => piece.known && piece.key !== zone.pieces[0].key);
  const varied = new Set(zone.pieces.map(outside)).size > 1;
  const opens = remembers || (usual === "heap" && (buried || varied));
  const isOpen = opens && scene.opened.has(zone.key);
  const layout = isOpen && usual === "heap" ? "row" : usual;
  const pieces = zone.pieces.map((piece) =>
    isRemembered(piece) && !isOpen ? backOf(piece, zone.pieces, view) : piece,
  );
  const title = capital(zone.label);
  const amount = zone.room ? `${zone.count} of ${zone.room}` : zone.count;
  const counts = Object.entries(zone.counts ?? {}).map(([what, n]) => `${capital(what)}: ${n}`);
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
  const tell = () => ({
    title: `${title}: ${amount}`,
    lines: [[null, zone.help], [null, sightOf(zone)], ...counts.map((line) => [null, line])],
    words: zone.name,
  });
  const element = html(
    "section",
    {
      class: [
        "zone",
        !zone.count && !zone.room && !zone.places && "empty",
        zone.room && "roomy",
        isNumbered(zone) && "numbered",
        lit && "lit",
        picked && "picked",
        zone.look.colour && "tinted",
        tint(zone.look),
      ],
      "aria-label": `${title}: ${amount}`,
      "data-key": zone.key,
      ...pointable,
    },
    html(
      "h3",
      { onclick: !pointable && (() => showTip(element)) },
      zone.look.symbol && `${zone.look.symbol} `,
      title,
      zone.room > MOST_ROOM && ` ${amount}`,
      opens && peekOf(zone.key, remembers, scene),
    ),
    html(
      "div",
      { class: "pieces" },
      contents(zone, pieces, layout, { ...scene, numbered: isNumbered(zone) ? pieces : null }),
    ),
    counts.map((line) => html("small", {}, line)),
  );
  // The backs in a heap tell nothing, so asking about one asks about its zone.
  if (layout === "heap" && !pieces[0].known) withTip(element.querySelector(".piece"), tell);
  return withTip(element, tell);
}
