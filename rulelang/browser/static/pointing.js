// What pointing at the table means: tiles that turn, arrows, columns, and picks that end a move.

import { columnOf, placesOf, squaresToward } from "./geometry.js";
import { movesByPlace } from "./mentions.js";
import { Picking, isPointed } from "./picking.js";
import { isTurnable } from "./tiles.js";

// A target with less of a safe size than this is shown close up.
const TINY = 0.6;

function* piecesIn(holder) {
  for (const zone of holder.zones ?? []) yield* piecesIn(zone);
  for (const piece of holder.pieces ?? []) yield* [piece, ...piecesIn(piece)];
}

const isVacant = (place) => piecesIn(place).next().done && !place.trackers.some((t) => t.value);

export function isSimple({ parameters }) {
  const values = parameters.filter((p) => !isPointed(p) && p.kind !== "direction");
  return !parameters.some((p) => p.several) && values.length < 2;
}

export class Pointing {
  #lens = null;

  // `table` has play(text), refuse(starts), bestFirst(texts) and redraw().
  constructor(game, table) {
    const { view } = game;
    this.view = view;
    this.table = table;
    this.active = game.moves.length > 0;
    this.picking = new Picking(game.moves, view.question?.offers ?? []);
    const places = view.boards.flatMap(placesOf);
    const holders = [view, ...view.seats, ...view.teams, ...places];
    this.vacant = new Set(places.filter(isVacant).map(({ key }) => key));
    this.pieces = new Map(holders.flatMap((h) => [...piecesIn(h)]).map((p) => [p.key, p]));
    const given = (view.question?.offers ?? []).flatMap((offer) => offer.given);
    this.concerned = new Set(given.flatMap(({ keys }) => keys));
    this.placed = movesByPlace(this.picking.moves, view);
    // The keys that any legal move has.
    this.wanted = new Set(game.moves.flatMap((move) => move.keys.flat()));
    const borders = view.boards.flatMap((board) => [...board.edges, ...board.corners]);
    this.asksForBorders = borders.some(({ key }) => this.wanted.has(key));
  }

  // A place is about to be picked, with this much `slack` for the finger.
  leanIn(key, slack) {
    this.#lens = slack < TINY ? { key, part: slack / 1.2 } : null;
  }

  // While a move on a tiny place waits to be confirmed: its `key`, and the `part` of the board to show.
  get closeUp() {
    const { picks, complete, hint } = this.picking;
    if (!picks.length || hint) this.#lens = null;
    return complete.length ? this.#lens : null;
  }

  // The parameter that asks for one of these values now, with those that are `allowed`.
  askedOf(keys) {
    const { picking } = this;
    const { action, parameters = [] } = picking.settled?.move ?? {};
    const fitting = parameters.filter(
      ({ kind, choices }) =>
        kind === "value" &&
        Object.keys(choices).length === keys.length &&
        keys.every((key) => key in choices),
    );
    const open = fitting.find(({ name }) => picking.valueOf(name) === undefined) ?? fitting.at(-1);
    if (!open) return null;
    const values = picking.values(action, parameters.indexOf(open));
    const allowed = new Set(values.filter((value) => value.allowed).map(({ key }) => key));
    return { ...open, allowed, isOnly: parameters.length === 1 };
  }

  // The move that pointing at this zone stands for, unless something in it can be picked.
  moveAt(key) {
    const { picking } = this;
    const move = this.placed.get(key);
    if (!move || picking.picks.length || (picking.action ?? move.action) !== move.action)
      return null;
    return [...picking.next.keys()].some((k) => k === key || k.startsWith(`${key}/`)) ? null : move;
  }

  // The direction that is left to choose once a square is picked, with the tile that it turns.
  get aim() {
    const { picking, view } = this;
    const fit = picking.settled;
    const index = fit?.move.parameters.findIndex((p) => p.kind === "direction" && !p.several);
    if (!fit || index < 0) return null;
    if (fit.move.parameters.some((p, i) => i < index && fit.left[i].length)) return null;
    const keys = picking.picks.map(({ key }) => key).reverse();
    const tile = [
      ...keys.map((key) => this.pieces.get(key)),
      ...fit.move.offer.given.map((g) => g.piece),
    ].find(isTurnable);
    for (const key of keys) {
      for (const board of view.boards) {
        const square = board.squares.find(
          (s) => s.key === key || s.pieces.some((p) => p.key === key),
        );
        if (!square || board.shape === "spaces") continue;
        const ways = picking.values(fit.move.action, index).filter(({ allowed }) => allowed);
        const { name } = fit.move.parameters[index];
        return {
          name,
          board,
          square,
          tile,
          ways: ways.map((way) => way.key),
          facing: picking.valueOf(name),
        };
      }
    }
    return null;
  }

  // Squares that stand for a value: the one that an arrow points to, or those of a column.
  standIns(board) {
    const found = new Map();
    const { aim, picking } = this;
    if (aim?.board === board && !aim.tile) {
      for (const key of aim.ways) {
        // An arrow that lies on another piece is drawn again on the empty square behind it.
        const [near, far] = squaresToward(board, aim.square, key);
        const leaps = near?.pieces.length > 0 && far?.pieces.length === 0;
        for (const square of [near, leaps && far].filter(Boolean)) {
          found.set(square.key, { name: aim.name, key, arrow: true, turning: true });
        }
      }
    }
    const column = this.columnParameter(board);
    for (const square of column ? board.squares : []) {
      const key = columnOf(square);
      const legal = picking.fits.some(
        ({ move }) => move.action === column.action && move.keys[0][0] === key,
      );
      found.set(square.key, { name: column.name, key, column: true, refused: !legal });
    }
    return found;
  }

  columnParameter(board) {
    const move = this.picking.settled?.move;
    const [parameter, ...rest] = move?.parameters ?? [];
    if (board.shape !== "squares" || parameter?.kind !== "value" || rest.length) return null;
    const columns = new Set(board.squares.map(columnOf));
    const all = this.picking.values(move.action, 0).every(({ key }) => columns.has(key));
    return all && !parameter.several ? { action: move.action, name: parameter.name } : null;
  }

  // `things` lie at one spot, such as a square and the pieces on it. Each has a key, kind and text.
  // A spot that is `small` is easily missed. Says whether the pointing meant anything.
  point(things, picked = false, small = false) {
    const { picking, aim, table } = this;
    if (!this.active) return false;
    const keys = [...new Set(things.map(({ key }) => key))];
    const placed = this.moveAt(keys[0]);
    const hinted = keys.find((key) => picking.hinted.has(key));
    const taken = picked && keys.find((key) => picking.times(key));
    const lit = keys.filter((key) => picking.next.has(key));
    if (placed && placed === picking.hint) table.play(placed.text);
    else if (placed) this.begin(picked ? null : placed.action);
    else if (hinted) this.follow(hinted);
    else if (aim?.tile && keys.includes(aim.square.key)) this.turn();
    else if (taken) this.putBack({ key: taken });
    else if (lit.length > 1) {
      picking.candidates = lit;
      table.redraw();
    } else {
      // A pick that takes the place of others may be a slip, so it never makes a move.
      if ([...lit, ...keys].some((key) => picking.add({ key })))
        this.goOn(!small && lit.length > 0);
      else {
        const starts = things.flatMap((thing) => picking.attempts(thing));
        if (!starts.length) return false;
        table.refuse(starts);
      }
    }
    return true;
  }

  choose({ name, key, turning }, several = false, small = false) {
    const { picking } = this;
    if (picking.hinted.has(key) && picking.has(name, key)) this.follow(key);
    else if (picking.has(name, key)) this.putBack({ name, key });
    else if (picking.add({ name, key, turning }, several)) this.goOn(!small);
    else this.table.refuse(picking.attempts({ name, key, text: key }));
  }

  // Narrow the move to one action, or with none start again.
  begin(action) {
    const { picking } = this;
    const { picks } = picking;
    picking.reset(action);
    if (action) picking.set(picks);
    this.table.redraw();
  }

  putBack(pick) {
    const { picking } = this;
    picking.remove(pick);
    if (picking.hint && !picking.picks.length) picking.reset();
    picking.forgetHint();
    this.table.redraw();
  }

  // Pointing at a part of a hint agrees with it. The last part makes the move, unless it has a set.
  follow(key) {
    const { picking, aim } = this;
    const { hint, hinted } = picking;
    const last = aim?.tile ? aim.square.key : hint.keys.flat().at(-1);
    hinted.delete(key);
    if (key === last && isSimple(hint)) this.table.play(hint.text);
    else this.table.redraw();
  }

  turn() {
    const { name, ways, facing } = this.aim;
    this.face(name, ways[(ways.indexOf(facing) + 1) % ways.length]);
  }

  face(name, key) {
    this.picking.add({ name, key, turning: true });
    this.picking.forgetHint();
    this.table.redraw();
  }

  async faceBestWay() {
    const { picking, table } = this;
    const { name, ways } = this.aim;
    const { picks, fits } = picking;
    if (ways.length < 2 || fits.length !== ways.length) return this.turn();
    table.redraw();
    const texts = await table.bestFirst(fits.map(({ move }) => move.text));
    if (picking.picks !== picks) return;
    const { move } = fits.find((fit) => fit.move.text === texts?.[0]) ?? fits[0];
    this.face(name, move.keys[move.parameters.findIndex((p) => p.name === name)][0]);
  }

  // A simple move is made by its last pick, if that was `sure` and the action is in no doubt: it is
  // the only one, or was named, or took two picks, or is all that can be done with an empty place.
  // Any other move waits to be confirmed.
  goOn(sure) {
    const { picking, aim, table } = this;
    picking.forgetHint();
    if (aim?.tile) return aim.facing ? table.redraw() : this.faceBestWay();
    const [move] = picking.complete;
    const meant =
      move &&
      (picking.action ||
        picking.picks.length > 1 ||
        picking.moves.every(({ action }) => action === move.action) ||
        this.vacant.has(picking.picks[0]?.key));
    if (sure && meant && isSimple(move) && picking.fits.length === 1) table.play(move.text);
    else table.redraw();
  }
}
