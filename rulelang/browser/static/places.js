// What squares, edges and corners have in common: what lies there, and what pointing there does.

import { capital, svg } from "./dom.js";
import { POINT_LENGTH, at, hangOf, isSpiked } from "./geometry.js";
import { describe, figure, lookOf, telling, tipOf, trackerLine } from "./pieces.js";
import { label, note } from "./shapes.js";
import { slackOf } from "./targets.js";
import { isTurnable } from "./tiles.js";
import { showTip, withTip } from "./tip.js";

const MOST_SHOWN = 9;
const MOST_ALIKE = 2;
const MOST_IN_LINE = 5;

export const piecesOn = (place) => [...place.pieces, ...place.zones.flatMap((zone) => zone.pieces)];

export function trackerText(tracker) {
  const { symbol } = lookOf(tracker);
  return tracker.value === true ? (symbol ?? tracker.label) : (symbol ?? "") + tracker.text;
}

// `count` is how many alike pieces this one stands for.
function pieceAt(board, piece, scene, { transform, isShared, count = 1 }) {
  const { picking } = scene.pointing;
  const singled = isShared && (picking.next.has(piece.key) || picking.times(piece.key) > 0);
  const noted = telling(piece.trackers).map(trackerText).join(" ");
  const carried = piece.zones.reduce((sum, zone) => sum + zone.count, 0);
  return svg(
    "g",
    { transform, "data-key": piece.key },
    singled && svg("circle", { class: "aura", r: 50 }),
    svg("g", { class: scene.isFresh(piece) && "fresh" }, figureOn(board, piece)),
    noted && note(noted, 30),
    carried > 0 && note(`+${carried}`, -30),
    count > 1 && label(count, 46, { class: "symbol numeral height" }),
  );
}

export function figureOn(board, piece) {
  const picture = figure(piece, board.shape);
  return board.turned && isTurnable(piece) ? svg("g", { class: "reversed" }, picture) : picture;
}

// On a long point pieces stand in a line from its foot. Too many close up, and the last has the count.
function inLine(board, place, all, scene) {
  const step = Math.min(92, (POINT_LENGTH - 132) / (all.length - 1));
  return all.toReversed().map((piece, n) =>
    pieceAt(board, piece, scene, {
      transform: at([0, hangOf(board, place) * (52 + n * step - POINT_LENGTH / 2)], "scale(1.1)"),
      count: n === all.length - 1 && all.length > MOST_IN_LINE ? all.length : 1,
    }),
  );
}

// A tile fills its square. Other pieces share it, and alike ones are stacked.
export function piecesAt(board, place, all, scene) {
  if (isSpiked(board)) return inLine(board, place, all, scene);
  const floor = all.find((piece) => piece.look.shape === "tile");
  const rest = all.filter((piece) => piece.look.shape !== "tile");
  const stacks = rest.flatMap((piece) => {
    const alike = rest.filter(({ key }) => key === piece.key);
    if (alike.length <= MOST_ALIKE) return [{ piece }];
    return piece === alike[0] ? [{ piece, count: alike.length }] : [];
  });
  const shown = stacks.slice(0, MOST_SHOWN);
  const across = Math.ceil(Math.sqrt(shown.length));
  const down = Math.ceil(shown.length / across);
  const scale = (floor ? 0.7 : 1) / across;
  const isShared = all.length > 1;
  return [
    floor && pieceAt(board, floor, scene, { isShared }),
    shown.map(({ piece, count }, n) => {
      const steps = [(n % across) - (across - 1) / 2, Math.floor(n / across) - (down - 1) / 2];
      const spot = steps.map((step) => step * scale * 92);
      const transform = at(spot, `scale(${scale})`);
      return pieceAt(board, piece, scene, { transform, isShared, count });
    }),
    stacks.length > MOST_SHOWN && label(rest.length, 40, { class: "symbol numeral" }),
  ];
}

// Each different piece once, with its words.
function counted(pieces, view) {
  const firsts = pieces.filter(
    (piece, n) => pieces.findIndex(({ key }) => key === piece.key) === n,
  );
  return firsts.map((piece) => {
    const count = pieces.filter(({ key }) => key === piece.key).length;
    return { piece, words: (count > 1 ? `${count} × ` : "") + describe(piece, view) };
  });
}

function tipOfPlace(board, place, within, view) {
  const lone = within.length === 1 && tipOf(within[0], view);
  const each = counted(within, view).flatMap(({ piece, words }) => [
    [null, capital(words)],
    ...tipOf(piece, view).lines,
  ]);
  const leadsTo = (to) => board.squares.find(({ key }) => key === to)?.label;
  const marks = place.marks.filter(({ look, to }) => look.symbol || to);
  return {
    ...lone,
    title: lone ? `${place.label}: ${describe(within[0], view)}` : place.label,
    lines: [
      ...(lone ? lone.lines : each),
      ...place.trackers.map(trackerLine),
      ...marks.map(({ name, to }) => [
        null,
        capital(name) + (leadsTo(to) ? `: to ${leadsTo(to)}` : ""),
      ]),
    ],
    words: lone.words || board.name,
  };
}

// Whether the place is `lit` or `picked`, and `draw`, which makes the button of its picture. That
// must have a `.target`. A `standIn` is the value that the place stands for.
export function pointable(board, place, within, scene, standIn = null) {
  const { pointing, view } = scene;
  const { picking } = pointing;
  const things = [
    { key: place.key, kind: "square", text: place.name },
    ...within.map(({ key, name }) => ({ key, kind: "piece", text: `${name} on ${place.name}` })),
  ];
  // Where there is a choice of pieces on a place, each is picked from the list under the table.
  const rivals = new Set(things.map(({ key }) => key).filter((key) => picking.next.has(key)));
  for (const { key } of rivals.size > 1 ? things.slice(0, 1) : things) scene.drawn.add(key);
  const chosen = Boolean(standIn) && picking.has(standIn.name, standIn.key);
  const picked = chosen || things.some(({ key }) => picking.times(key));
  const direct = rivals.size > 0;
  const lit = direct || Boolean(standIn && !standIn.refused);
  const words = [
    place.label,
    ...counted(within, view).map(({ words }) => words),
    ...[...within.flatMap((piece) => telling(piece.trackers)), ...place.trackers].map(
      (tracker) => `${tracker.label} ${tracker.text}`,
    ),
  ];
  function onclick(event) {
    const element = event.currentTarget;
    // A column is as large as all its squares.
    const slack = standIn?.column ? 1 : slackOf(event, element.querySelector(".target"));
    if (direct) pointing.leanIn(place.key, slack);
    if (standIn && !direct) pointing.choose(standIn, false, slack < 1);
    else if (!pointing.point(things, picked, slack < 1)) showTip(element);
  }
  function draw(attributes, ...parts) {
    const button = {
      role: "button",
      tabindex: lit || picked ? 0 : -1,
      "aria-label": words.join(", "),
      "aria-pressed": String(picked),
      "data-key": place.key,
      "data-focus": place.key,
      onclick,
      ...attributes,
      class: [...attributes.class, lit && "lit", picked && "picked"],
    };
    return withTip(svg("g", button, parts), () => tipOfPlace(board, place, within, view));
  }
  const concerned = things.some(({ key }) => pointing.concerned.has(key));
  return { lit, picked, concerned, draw };
}
