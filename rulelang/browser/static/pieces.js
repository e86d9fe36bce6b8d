// Pictures of pieces, from their looks, and words for them. Cards off the board are in cards.js.

import { cardFace, legend } from "./cards.js";
import { capital, svg, tint } from "./dom.js";
import { isEmoji, label, slab } from "./shapes.js";
import { isTurnable, tileOf } from "./tiles.js";

export const HIDDEN = "hidden from the others";
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const PAWN =
  "M0-44c11 0 17 8 17 17 0 4-1 7-3 10 14 3 29 9 29 17 0 7-10 9-19 8 4 10 14 20 14 30 0 4-3 6-7 6H12" +
  "C8 44 4 30 0 30s-8 14-12 14h-19c-4 0-7-2-7-6 0-10 10-20 14-30-9 1-19-1-19-8 0-8 15-14 29-17" +
  "-2-3-3-6-3-10 0-9 6-17 17-17z";
const HOUSE = "M0-44 42-6H32v44h-64V-6h-10z";
const CHESS_MEN = "♔♕♖♗♘♙♚♛♜♝♞♟";

export function describe(piece, view) {
  const name = piece.known || piece.look.shape === "die" ? piece.name : `face-down ${piece.name}`;
  const owner = piece.owner && `of ${view.seats[piece.owner - 1].name}`;
  const exits =
    piece.exits && `with exits ${piece.paths.map((path) => path.join(", ")).join("; and apart, ")}`;
  const sides = Object.entries(piece.sides ?? {}).map(([side, { label }]) => `${label} ${side}`);
  const words = [name, piece.face && `showing ${piece.face}`, owner, exits];
  if (sides.length) words.push(`with ${sides.join(", ")}`);
  return words.filter(Boolean).join(" ") + (piece.secret ? `, ${HIDDEN}` : "");
}

// Of a piece that this seat knows, the clues are what those who cannot see it have been told.
export function clueLine({ known, clues }) {
  const term = known ? "Known to those who cannot see it" : "You know";
  return [term, clues.map(({ brief }) => brief).join("; ")];
}

function die({ face, look }) {
  const shown = face ?? look.symbol ?? "?";
  const pips = /^[1-6]$/.test(shown) && PIPS[shown];
  return [
    svg("rect", { class: "body", x: -42, y: -42, width: 84, height: 84, rx: 18 }),
    pips
      ? pips.map((n) =>
          svg("circle", {
            class: "pip",
            cx: 22 * (n % 3) - 22,
            cy: 22 * Math.floor(n / 3) - 22,
            r: 8.5,
          }),
        )
      : label(shown, 52),
  ];
}

// A symbol that is the outline of a playing piece stands alone, in its owner's colour.
function pawn({ look, owner }, sign) {
  const man = [...CHESS_MEN].indexOf(look.symbol);
  // Only the solid men can be filled, and the selector keeps the pawn from becoming an emoji.
  if (man >= 0) return svg("text", { class: "man" }, `${CHESS_MEN[6 + (man % 6)]}\uFE0E`);
  if (look.symbol === "⌂") return svg("path", { class: "body house", d: HOUSE });
  if (isEmoji(look.symbol) && !owner) return label(look.symbol, 78);
  return [svg("path", { class: "body", d: PAWN }), label(sign, 40, { y: 4 })];
}

function body(piece, shape) {
  const { look } = piece;
  const initials = piece.known && !piece.owner ? piece.name.slice(0, 2) : null;
  const sign = look.symbol ?? piece.owner ?? initials ?? "?";
  if (isTurnable(piece)) return tileOf(piece, shape);
  // A player's own piece on a board is a playing piece, even if its table has columns.
  switch (shape && look.shape === "card" && piece.known && piece.owner ? "round" : look.shape) {
    case "die":
      return die(piece);
    case "pawn":
      return pawn(piece, sign);
    case "tile":
      return [
        slab(shape, 3, { class: "body" }),
        slab(shape, 11, { class: "inlay" }),
        label(sign, 58),
      ];
    case "card":
      return [
        svg("rect", { class: "body", x: -36, y: -45, width: 72, height: 90, rx: 8 }),
        svg("rect", {
          class: piece.known ? "inlay" : "groove",
          x: -31,
          y: -40,
          width: 62,
          height: 80,
          rx: 5,
        }),
        label(sign, isEmoji(sign) ? 48 : 36),
      ];
    default:
      return [
        svg("circle", { class: "shadow", r: 40, cy: 5 }),
        svg("circle", { class: "body", r: 40 }),
        svg("circle", { class: isEmoji(look.symbol) ? "inlay" : "groove", r: 32 }),
        label(sign, /^[●○◉◆]$/.test(sign) ? 30 : /^[♔-♟]$/.test(sign) ? 64 : 44),
      ];
  }
}

const veil = () => label("🔒", 28, { class: "symbol kept", x: 29, y: -29 });

// A piece in a box 100 across, around the origin. `shape` is that of the board it lies on.
export function figure(piece, shape = null) {
  const usual = piece.look.shape === "die" ? "white" : piece.known ? "brown" : "purple";
  return svg(
    "g",
    { class: ["figure", tint(piece.look, usual)] },
    body(piece, shape),
    piece.secret && veil(),
  );
}

export const token = (piece) =>
  svg("svg", { class: "token", viewBox: "-52 -52 104 104", "aria-hidden": "true" }, figure(piece));

export const badge = (seat) =>
  token({
    known: true,
    name: "",
    owner: seat.seat,
    look: { ...seat.look, shape: seat.look.symbol ? "round" : "pawn" },
  });

export const isFlat = ({ look }) => ["card", "tile"].includes(look.shape);

// What a seat only remembers of a piece is not on show.
export const isRemembered = (piece) => piece.known && !piece.face_up;

// A remembered piece, as it lies. It takes its look from an unknown one among `others`, if it can.
export function backOf(piece, others, view) {
  const twin = others.find(
    (other) => !other.known && other.back === piece.back && other.owner === piece.owner,
  );
  const { shape, colour } = piece.look;
  const usual = view.seats[piece.owner - 1]?.look.colour ?? (piece.back === colour ? colour : null);
  return {
    ...piece,
    known: false,
    name: twin?.name ?? (isFlat(piece) || shape === "die" ? shape : "piece"),
    look: twin?.look ?? { shape, colour: usual },
    face: null,
    exits: null,
    sides: null,
    text: null,
    cells: [],
    clues: [],
    attributes: {},
  };
}

// One of a series looks like its value, and failing that like the rest.
export function lookOf({ look, series, value_for: value }) {
  const first = (part) => value?.look[part] ?? look[part] ?? series?.look[part];
  return { symbol: first("symbol"), colour: first("colour") };
}

// Trackers that have something to tell. A no, a nought or a nothing on a piece is left out.
export const telling = (trackers) => trackers.filter(({ value, text }) => value || text === "?");

export const trackerLine = ({ label, text, help }) => [
  help && `${capital(label)} ${text}`,
  help ?? `${capital(label)}: ${text}`,
];

export function tipOf(piece, view) {
  return {
    title: capital(describe(piece, view)),
    picture: piece.look.shape === "card" ? piece.known && cardFace(piece) : token(piece),
    lines: [
      [null, (piece.generated || piece.look.shape !== "card") && piece.text],
      clueLine(piece),
      ...legend(piece),
      ...piece.trackers.map(trackerLine),
    ],
    words: piece.known && !piece.generated ? piece.name : piece.known && piece.kind,
  };
}
