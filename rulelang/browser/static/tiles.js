// Pictures of tiles that have a way round: those with exits, and those with typed sides.

import { svg, tint } from "./dom.js";
import { angleOf, toCorner, toward } from "./geometry.js";
import { label, slab } from "./shapes.js";

// For values that have no colour. The name picks one, so it is the same on every tile.
const SPARE_COLOURS = ["teal", "orange", "purple", "yellow", "blue", "pink", "grey", "red"];

export const isTurnable = (piece) => Boolean(piece?.exits || piece?.sides);

export const turnedTo = (tile, facing) => ({
  ...tile,
  paths: tile.paths_by_facing?.[facing],
  sides: tile.sides_by_facing?.[facing],
});

const isWay = ({ look }) => /^[─━═│┃║]$/.test(look.symbol ?? "");

function tintOf({ name, look }) {
  const sum = [...name].reduce((total, letter) => total + letter.codePointAt(0), 0);
  return tint(look, SPARE_COLOURS[sum % SPARE_COLOURS.length]);
}

function road(ends) {
  const d =
    ends.length === 2 ? `M${ends[0]}Q0,0 ${ends[1]}` : ends.map((end) => `M${end}L0,0`).join("");
  const hub = ends.length === 1 ? 22 : ends.length === 2 ? 0 : 12;
  return [
    svg("circle", { class: "verge-end", r: hub && hub + 4 }),
    svg("path", { class: "verge", d }),
    svg("path", { class: "road", d }),
    svg("circle", { class: "road-end", r: hub }),
    svg("path", { class: "road-line", d }),
  ];
}

// It covers the sides at these angles, and curves past the middle from each to the next.
function region(angles, grid) {
  const half = grid === "hexes" ? 30 : 45;
  const corner = (angle) => toward(angle, toCorner(grid));
  const steps = angles.map((angle, n) => {
    const next = angles[(n + 1) % angles.length];
    const gap = (next - angle + 360) % 360 !== 2 * half;
    return `L${corner(angle + half)}${gap ? `Q0,0 ${corner(next - half)}` : ""}`;
  });
  return svg("path", { class: "region", d: `M${corner(angles[0] - half)}${steps.join("")}z` });
}

// A value whose symbol is a line runs across the tile. One with no symbol is the ground beneath.
function sides(piece, grid) {
  const values = new Map();
  for (const [side, value] of Object.entries(piece.sides)) {
    if (!values.has(value.name)) values.set(value.name, { ...value, angles: [] });
    values.get(value.name).angles.push(angleOf(side, grid));
  }
  const all = [...values.values()];
  const ground = all.find(({ look }) => !look.symbol);
  const regions = all.filter((value) => value !== ground && !isWay(value));
  const drawn = (value, name, ...parts) => svg("g", { class: [name, tintOf(value)] }, parts);
  // Drawn small and long, a way is narrower than a path between exits.
  const way = ({ angles }) =>
    svg("g", { transform: "scale(0.5)" }, road(angles.map((angle) => toward(angle, 100))));
  const sign = ({ look, angles }) =>
    look.symbol &&
    angles.map((angle) => {
      const [x, y] = toward(angle, 37);
      return label(look.symbol, 17, { x, y });
    });
  return [
    svg("g", { class: ground ? tintOf(ground) : "tint-green" }, slab(grid, 0, { class: "land" })),
    all.filter(isWay).map((value) => drawn(value, "way", way(value))),
    regions.map((value) => drawn(value, null, region(value.angles, grid), sign(value))),
    slab(grid, 0, { class: "rim" }),
  ];
}

// The symbols of the columns that say yes.
const featuresOf = ({ cells = [], attributes }) =>
  cells
    .flat()
    .filter(({ column, look }) => look?.symbol && attributes[column] === true)
    .map(({ look }) => look.symbol);

// `shape` is that of the board it lies on, if any.
export function tileOf(piece, shape) {
  const facings = piece.exits_by_facing ?? piece.sides;
  const grid = shape === "hexes" || (!shape && !facings.north) ? "hexes" : "squares";
  const signs = piece.sides ? [piece.look.symbol, ...featuresOf(piece)].join("") : "";
  // Each path lies over the one before, so one that crosses another is a bridge.
  return [
    piece.sides ? sides(piece, grid) : slab(grid, 1, { class: "meadow" }),
    piece.paths?.map((exits) => road(exits.map((exit) => toward(angleOf(exit, grid), 50)))),
    signs && label(signs, 26, { class: "symbol numeral feature" }),
    !piece.sides && piece.look.symbol && label(piece.look.symbol, 34),
  ];
}
