// Cards, tiles and tokens, as the table draws them, on sheets to cut up.

import { cardFace } from "/static/cards.js";
import { capital, html, svg, tint } from "/static/dom.js";
import { figure, token } from "/static/pieces.js";
import { fitted } from "./fitting.js";
import { BLEED, cellOf, gridOf, leaf, marksOf, placed } from "./paper.js";

const CARD_PIXELS = { usual: 150, large: 190 };
const HEX_HEIGHT = 2 / Math.sqrt(3);
const TOKEN = { least: 18, ofASquare: 0.8 };

const ownerOf = ({ owner }) => owner && `Seat ${owner}`;
const caption = (...words) =>
  html("small", { class: "caption" }, words.filter(Boolean).join(" · "));

function cardFront({ face, kind }, size) {
  const card = cardFace(face);
  const isPlain = card.classList.contains("plain");
  // A hand is held fanned out, so its corners must say what each card is.
  const colour = card.querySelector("small")?.textContent;
  const corner = (name) =>
    html("div", { class: ["corner", name] }, face.look.symbol, colour && html("i", {}, colour));
  card.append(...(isPlain ? [corner("top"), corner("bottom")] : []));
  if (isPlain && face.text) card.append(html("p", { class: "text" }, face.text));
  const words = [!isPlain && capital(kind), face.back && `${face.back} back`, ownerOf(face)];
  if (words.some(Boolean)) card.append(caption(...words));
  const width = CARD_PIXELS[card.classList.contains("large") ? "large" : "usual"];
  return fitted(card, size, width, face.name);
}

function cardBack({ back }, size, title) {
  const card = cardFace(back);
  const sign = card.textContent;
  card.append(caption(title, back.back !== sign && back.back, ownerOf(back)));
  return fitted(card, size, CARD_PIXELS.usual);
}

function tile(piece, shape) {
  const height = shape === "hexes" ? 100 * HEX_HEIGHT : 100;
  const viewBox = `-50 ${-height / 2} 100 ${height}`;
  return svg(
    "svg",
    { class: "token", viewBox },
    figure(piece, shape === "hexes" ? shape : "squares"),
  );
}

const isDrawnAsACard = ({ face }) => face.look.shape === "card" && !face.exits && !face.sides;

// For each form: the size that is cut out, and how its front and its back are drawn.
function formsOf({ paper, square, title }) {
  const tiles = (height) => ({
    name: "tiles",
    size: [square, square * height],
    front: (entry, size) =>
      isDrawnAsACard(entry)
        ? cardFront(entry, size)
        : [
            tile(entry.face, entry.board),
            !entry.face.exits && !entry.face.sides && caption(entry.face.name, ownerOf(entry.face)),
          ],
    // Tiles of every kind may lie in one pile.
    back: (entry, size) => cardBack(entry, size, title),
  });
  const side = Math.max(TOKEN.least, Math.round(TOKEN.ofASquare * Math.min(square, 30)));
  return {
    card: {
      name: "cards",
      size: paper.card,
      front: cardFront,
      back: (e, size) => cardBack(e, size, title),
    },
    tile: tiles(1),
    hex: tiles(HEX_HEIGHT),
    token: {
      name: "tokens",
      size: [side, side],
      front: ({ face }) => [token(face), caption(face.name, ownerOf(face))],
    },
  };
}

const formOf = ({ form, board, face }) =>
  form === "tile" && (board === "hexes" || (!board && face.sides && !face.sides.north))
    ? "hex"
    : form;

// Gives pairs of a front and, if there is to be one, its back.
export function cutoutsOf(data, setting) {
  const { wishes, stand_ins: standIns } = data;
  const forms = formsOf(setting);
  const noteOf = ({ family }) => family.map((name) => standIns[name]).find(Boolean) ?? "";
  const all = data.pieces.flatMap((entry) => Array(entry.copies).fill(entry));
  return Object.entries(forms).flatMap(([key, form]) => {
    const grid = gridOf(setting.paper, form.size, wishes.bleed && key === "card" ? BLEED : 0);
    function sheet(entries, note, isBack) {
      const cells = entries.map((entry, n) =>
        placed(
          [
            "bleed",
            tint(entry[isBack ? "back" : "face"].look, isBack ? "navy" : "brown"),
            isBack && "behind",
          ],
          cellOf(grid, n, isBack),
          grid.step,
          placed(
            ["cut", `is-${key}`],
            [grid.bleed, grid.bleed],
            form.size,
            form[isBack ? "back" : "front"](entry, form.size),
          ),
        ),
      );
      const what = `${form.name}${isBack ? ", backs" : ""}`;
      return leaf(
        isBack ? "backs" : form.name,
        setting.smallPrint(what),
        !isBack && note,
        cells,
        marksOf(grid),
      );
    }
    // A sheet has room for one note on stand-ins.
    const groups = [[]];
    for (const entry of all.filter((each) => formOf(each) === key)) {
      const page = groups.at(-1);
      const clashes =
        noteOf(entry) && page.some((other) => ![noteOf(entry), ""].includes(noteOf(other)));
      if (clashes || page.length === grid.cells) groups.push([]);
      groups.at(-1).push(entry);
    }
    return groups
      .filter((entries) => entries.length)
      .map((entries) => {
        const note = entries.map(noteOf).find(Boolean);
        return [
          sheet(entries, note, false),
          wishes.backs && form.back && sheet(entries, note, true),
        ];
      });
  });
}
