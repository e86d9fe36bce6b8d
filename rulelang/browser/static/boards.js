// A board of squares, hexes or spaces, as one SVG picture.

import { capital, html, svg, tint } from "./dom.js";
import { angleOf, centreOf, columnOf, halfSide, hexagon, toward } from "./geometry.js";
import {
  HIDDEN,
  backOf,
  describe,
  figure,
  isRemembered,
  label,
  telling,
  tipOf,
  trackerLine,
} from "./pieces.js";
import { showTip, withTip } from "./tip.js";
import { peekOf } from "./zones.js";

const MOST_SHOWN = 9;
const MOST_SEEDS = 24;
const MOST_WHOLE = 12;
// In pixels: a square that is narrower than this is easily missed by a finger, or by a mouse.
const SMALL = { touch: 36, mouse: 22 };
const at = ([x, y], more = "") => `translate(${x} ${y}) ${more}`;

function outline(board, name, inset = 0) {
  if (board.shape === "hexes")
    return svg("polygon", { class: name, points: hexagon(1 - inset / 50) });
  if (board.look.shape === "round") return svg("circle", { class: name, r: 47 - inset });
  const size = 98 - 2 * inset;
  const rx = board.shape === "spaces" ? 20 : 7;
  return svg("rect", { class: name, x: -size / 2, y: -size / 2, width: size, height: size, rx });
}

const piecesOn = (square) => [...square.pieces, ...square.zones.flatMap((zone) => zone.pieces)];

const trackerText = ({ look, value, label, text }) =>
  value === true ? (look.symbol ?? label) : (look.symbol ?? "") + text;

function note(text, y) {
  const width = Math.min(96, 18 + 20 * [...text].length);
  const x = 48 - width;
  return [
    svg("rect", { class: "noted", x, y: y - 18, width, height: 36, rx: 18 }),
    label(text, 30, { x: x + width / 2, y, "font-size": Math.min(30, 150 / [...text].length) }),
  ];
}

// A tile fills its square. Other pieces share it.
function pieces(board, all, scene) {
  const floor = all.find((piece) => piece.look.shape === "tile");
  const rest = all.filter((piece) => piece.look.shape !== "tile");
  const shown = rest.slice(0, MOST_SHOWN);
  const across = Math.ceil(Math.sqrt(shown.length));
  const down = Math.ceil(shown.length / across);
  const scale = (floor ? 0.7 : 1) / across;
  const { picking } = scene.pointing;
  const one = (piece, transform) => {
    const singled = all.length > 1 && (picking.next.has(piece.key) || picking.times(piece.key) > 0);
    const noted = telling(piece.trackers).map(trackerText).join(" ");
    const carried = piece.zones.reduce((sum, zone) => sum + zone.count, 0);
    return svg(
      "g",
      { transform, "data-key": piece.key },
      singled && svg("circle", { class: "aura", r: 50 }),
      svg("g", { class: scene.isFresh(piece) && "fresh" }, figure(piece, board.shape)),
      noted && note(noted, 30),
      carried > 0 && note(`+${carried}`, -30),
    );
  };
  return [
    floor && one(floor),
    shown.map((piece, n) => {
      const place = [(n % across) - (across - 1) / 2, Math.floor(n / across) - (down - 1) / 2];
      return one(
        piece,
        at(
          place.map((steps) => steps * scale * 92),
          `scale(${scale})`,
        ),
      );
    }),
    rest.length > MOST_SHOWN && label(rest.length, 40, { class: "symbol numeral" }),
  ];
}

function trackers(square) {
  const shown = square.trackers.filter(
    (tracker) => tracker.value !== false && tracker.value !== null,
  );
  const [first] = shown;
  if (shown.length !== 1 || !Number.isInteger(first.value) || square.pieces.length) {
    const text = shown.filter((t) => t.value).map(trackerText);
    return text.length > 0 && label(text.join(" "), 30, { class: "symbol numeral", y: 30 });
  }
  // Seeds lie in a sunflower's spiral, which looks scattered at any count.
  const count = Math.max(0, Math.min(first.value, MOST_SEEDS));
  const seeds = Array.from({ length: count }, (_, n) => {
    const [cx, cy] = toward(n * 137.5, Math.sqrt(n + 0.5) * Math.min(12, 34 / Math.sqrt(count)));
    return svg("circle", { class: "seed", cx, cy, r: 8.5 });
  });
  return svg(
    "g",
    { class: tint(first.look, "gold") },
    seeds,
    label(first.text, 34, { class: "symbol numeral", x: 30, y: 34 }),
  );
}

function edges(board, square) {
  const half = halfSide(board.shape);
  return square.marks
    .filter((mark) => mark.side)
    .map(({ side, look, name }) => {
      const angle = angleOf(side, board.shape);
      const edge = svg(
        "g",
        { class: tint(look, "gold"), transform: at(centreOf(board, square)) },
        svg("line", {
          class: "edge",
          x1: -half + 3,
          x2: half - 3,
          y1: -55,
          y2: -55,
          transform: `rotate(${angle})`,
        }),
        look.symbol && label(look.symbol, 46, { transform: at(toward(angle, 82)) }),
      );
      return withTip(edge, () => ({ title: capital(name), words: name }));
    });
}

function tipOfSquare(board, square, within, view) {
  const lone = within.length === 1 && tipOf(within[0], view);
  const each = within.flatMap((piece) => [
    [null, capital(describe(piece, view))],
    ...tipOf(piece, view).lines,
  ]);
  return {
    ...lone,
    title: lone ? `${square.label}: ${describe(within[0], view)}` : square.label,
    lines: [
      ...(lone ? lone.lines : each),
      ...square.trackers.map(trackerLine),
      ...square.marks.filter(({ look }) => look.symbol).map(({ name }) => [null, capital(name)]),
    ],
    words: lone.words || board.name,
  };
}

function isSmall({ currentTarget }) {
  const touch = matchMedia("(pointer: coarse), (max-width: 600px)").matches;
  const { width } = currentTarget.querySelector(".ground").getBoundingClientRect();
  return width < SMALL[touch ? "touch" : "mouse"];
}

function squareOf(board, square, within, scene, standIn) {
  const { pointing, view } = scene;
  const { picking } = pointing;
  const things = [
    { key: square.key, kind: "square", text: square.name },
    ...within.map(({ key, name }) => ({ key, kind: "piece", text: `${name} on ${square.name}` })),
  ];
  // Where there is a choice of pieces on a square, each is picked from the list under the table.
  const rivals = new Set(things.map(({ key }) => key).filter((key) => picking.next.has(key)));
  for (const { key } of rivals.size > 1 ? things.slice(0, 1) : things) scene.drawn.add(key);
  const chosen = Boolean(standIn) && picking.has(standIn.name, standIn.key);
  const picked = chosen || things.some(({ key }) => picking.times(key));
  const direct = things.some(({ key }) => picking.next.has(key));
  const lit = direct || Boolean(standIn && !standIn.refused);
  const aim = scene.aim?.square === square && scene.aim.tile && scene.aim.facing && scene.aim;
  const mark = square.marks.findLast(({ side }) => !side);
  const owner = view.seats.find(({ name, seat }) =>
    Object.values(square.attributes).some((value) => [name, `Seat ${seat}`].includes(value)),
  );
  const words = [
    square.label,
    ...within.map((piece) => describe(piece, view)),
    ...[...within.flatMap((piece) => telling(piece.trackers)), ...square.trackers].map(
      (tracker) => `${tracker.label} ${tracker.text}`,
    ),
  ];
  function onclick(event) {
    // Keys miss nothing, and a column is as large as all its squares.
    const small = event.detail > 0 && !standIn?.column && isSmall(event);
    if (standIn && !direct) pointing.choose(standIn, false, small);
    else if (!pointing.point(things, picked, small)) showTip(element);
  }
  const threatened = things.some(({ key }) => pointing.concerned.has(key));
  const winning = scene.winning.has(square.key);
  const crowded = picking.next.size > 24 || standIn?.column;
  const element = svg(
    "g",
    {
      class: [
        "square",
        winning && "winning",
        threatened && "threatened",
        lit && "lit",
        crowded && "faint",
        picked && "picked",
        (square.x + square.y) % 2 && "odd",
      ],
      transform: at(centreOf(board, square)),
      role: "button",
      tabindex: (lit && !(standIn?.column && square.y)) || picked ? 0 : -1,
      "aria-label": words.join(", "),
      "aria-pressed": String(picked),
      "data-key": square.key,
      "data-focus": square.key,
      "data-way": standIn?.arrow && standIn.key,
      onclick,
    },
    svg("g", { class: mark?.look.colour && ["marked", tint(mark.look)] }, outline(board, "ground")),
    owner && svg("g", { class: tint(owner.look) }, outline(board, "owned")),
    mark?.look.symbol && label(mark.look.symbol, 46, { opacity: 0.7 }),
    pieces(board, within, scene),
    board.shape === "spaces" && nameOf(board, square),
    aim &&
      svg(
        "g",
        { class: "preview" },
        figure({ ...aim.tile, paths: aim.tile.paths_by_facing[aim.facing] }, board.shape),
      ),
    scene.changed.has(square.key) && !lit && outline(board, "changed", 3),
    winning && outline(board, "glory", 3),
    threatened && [
      outline(board, "concerned", 4),
      label("!", 44, { class: "symbol numeral", x: -28, y: -24 }),
    ],
    (lit || picked) &&
      !(crowded && !picked) && [outline(board, "halo-edge", 4), outline(board, "halo", 4)],
    trackers(square),
    lit &&
      !within.length &&
      !square.trackers.length &&
      !aim &&
      !standIn &&
      svg("circle", { class: "spot", r: crowded ? 7 : 11 }),
    standIn?.column && lit && !square.y && svg("path", { class: "arrow", d: "M-18-66h36L0-42z" }),
    standIn?.arrow &&
      svg("path", {
        class: "arrow",
        d: "M0-28 24 2H10v24h-20V2h-14z",
        transform: `rotate(${angleOf(standIn.key, board.shape)})`,
      }),
    aim && aim.ways.length > 1 && label("↻", 36, { class: "symbol numeral", x: 30, y: -30 }),
    outline(board, "focus", 1),
  );
  return withTip(element, () => tipOfSquare(board, square, within, view));
}

// A space's number fits in its corner. A longer name, or that of a round space, stands above it.
function nameOf(board, square) {
  const name = square.label.replace(/^Space (?=\d+$)/, "");
  const inside = name.length <= 2 && board.look.shape !== "round";
  const where = inside ? { x: -31, y: -34 } : { y: -62 };
  return svg("text", { class: ["space-name", inside && "inside"], ...where }, name);
}

function coordinates(board, gap) {
  if (board.shape === "spaces") return [];
  const text = (words, [x, y]) => svg("text", { class: "coordinate", x, y }, words);
  const free = (square, side) =>
    !square.marks.some((mark) => mark.side === side && mark.look.symbol);
  const [left, top] = ["x", "y"].map((axis) => Math.min(...board.squares.map((s) => s[axis])));
  const slant = board.shape === "hexes" ? gap / 3 : 0;
  return board.squares.map((square) => {
    const [x, y] = centreOf(board, square);
    return [
      square.y === top && free(square, "north") && text(columnOf(square), [x - slant, y - gap]),
      square.x === left && free(square, "west") && text(square.y + 1, [x - gap, y]),
    ];
  });
}

function links(board) {
  const named = new Map(board.squares.map((square) => [square.name, square]));
  return board.squares.map((square) =>
    square.links
      .filter((name) => named.has(name))
      .map((name) =>
        svg("path", {
          class: "link",
          d: `M${centreOf(board, square)}L${centreOf(board, named.get(name))}`,
        }),
      ),
  );
}

// Of a large board that tiles are laid on, only the part around them is drawn.
function inUse(board, { picking }) {
  const used = board.squares.filter((square) => piecesOn(square).length || square.marks.length);
  const tiled = used.some((square) => piecesOn(square).some((piece) => piece.exits));
  if (Math.max(board.width, board.height) <= MOST_WHOLE || !tiled) return board;
  const wanted = new Set(picking.moves.flatMap((move) => move.keys.flat()));
  const reach = (axis) => {
    const around = used.flatMap((square) => [square[axis] - 2, square[axis] + 2]);
    const all = [...around, ...board.squares.filter((s) => wanted.has(s.key)).map((s) => s[axis])];
    const [least, most] = [Math.min(...all), Math.max(...all)];
    return (square) => least <= square[axis] && square[axis] <= most;
  };
  return { ...board, squares: board.squares.filter(reach("x")).filter(reach("y")) };
}

export function boardOf(whole, scene) {
  const board = inUse(whole, scene.pointing);
  const centres = board.squares.map((square) => centreOf(board, square));
  const marks = board.squares.flatMap((square) => square.marks.filter(({ side }) => side));
  const roomy = marks.length > 0 || board.shape === "hexes";
  const margin = roomy ? 118 : board.shape === "spaces" ? 84 : 100;
  const [left, top] = [0, 1].map((n) => Math.min(...centres.map((c) => c[n])) - margin);
  const far = roomy ? margin : 74;
  const [width, height] = [0, 1].map(
    (n) => Math.max(...centres.map((c) => c[n])) + far - [left, top][n],
  );
  const standIns = scene.pointing.standIns(whole);
  const chequered =
    board.shape === "squares" && !board.squares.some((s) => s.marks.some((m) => !m.side));
  const all = board.squares.flatMap(piecesOn);
  const isOpen = scene.opened.has(board.name);
  const asItLies = (piece) =>
    isRemembered(piece) && !isOpen ? backOf(piece, all, scene.view) : piece;
  const picture = svg(
    "svg",
    {
      class: [
        "board",
        board.shape,
        board.look.shape,
        chequered && "chequered",
        tint(board.owner ? scene.view.seats[board.owner - 1].look : board.look, "wood"),
      ],
      viewBox: [left, top, width, height].join(" "),
      role: "group",
      "aria-label": board.label,
    },
    svg("rect", {
      class: "frame",
      x: left + 3,
      y: top + 3,
      width: width - 6,
      height: height - 6,
      rx: 26,
    }),
    links(board),
    board.squares.map((square) => edges(board, square)),
    coordinates(board, roomy ? 88 : 80),
    board.squares.map((square) =>
      squareOf(board, square, piecesOn(square).map(asItLies), scene, standIns.get(square.key)),
    ),
  );
  return html(
    "div",
    {
      class: ["mat", board.owner && "owned"],
      "--aspect": width / height,
      "--span": Math.max(board.width, board.height),
    },
    board.owner &&
      html(
        "h3",
        {},
        board.label,
        all.some(({ secret }) => secret) && html("small", {}, ` (🔒 is ${HIDDEN})`),
      ),
    withTip(picture, () => ({
      title: board.label,
      lines: [[null, board.help]],
      words: board.owner ? board.name.replace(/_\d+$/, "") : board.name,
    })),
    all.some(isRemembered) && peekOf(board.name, true, scene),
  );
}
