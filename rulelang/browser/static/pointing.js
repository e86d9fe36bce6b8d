// What pointing at the table means: tiles that turn, arrows, columns, and picks that end a move.

import { columnOf, squaresToward } from "./geometry.js";
import { Picking, isPointed } from "./picking.js";

function* piecesIn(holder) {
  for (const zone of holder.zones ?? []) yield* piecesIn(zone);
  for (const piece of holder.pieces ?? []) yield* [piece, ...piecesIn(piece)];
}

export class Pointing {
  // `table` has play(text), explain(starts) and redraw().
  constructor(game, table) {
    const { view } = game;
    this.view = view;
    this.table = table;
    this.active = game.moves.length > 0;
    this.picking = new Picking(game.moves, view.question?.offers ?? []);
    const squares = view.boards.flatMap((board) => board.squares);
    const holders = [view, ...view.seats, ...view.teams, ...squares];
    this.pieces = new Map(holders.flatMap((h) => [...piecesIn(h)]).map((p) => [p.key, p]));
    const given = (view.question?.offers ?? []).flatMap((offer) => offer.given);
    this.concerned = new Set(given.flatMap(({ keys }) => keys));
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
    ].find((piece) => piece?.exits_by_facing);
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
        squaresToward(board, aim.square, key)
          .slice(0, 2)
          .forEach((square, distance) => {
            found.set(square.key, {
              name: aim.name,
              key,
              arrow: !distance,
              turning: true,
              far: distance,
            });
          });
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
  point(things, picked = false) {
    const { picking, aim } = this;
    if (!this.active) return;
    if (aim?.tile && things.some(({ key }) => key === aim.square.key)) return this.turn();
    const taken = picked && things.find(({ key }) => picking.times(key));
    if (taken) {
      picking.remove({ key: taken.key });
      return this.table.redraw();
    }
    const lit = things.filter(({ key }) => picking.next.has(key));
    if ([...lit, ...things].some(({ key }) => picking.add({ key }))) return this.goOn();
    this.table.explain(things.flatMap((thing) => picking.attempts(thing)));
  }

  choose({ name, key, turning }, several = false) {
    const { picking } = this;
    if (picking.picks.some((pick) => pick.name === name && pick.key === key)) {
      picking.remove({ name, key });
      return this.table.redraw();
    }
    if (picking.add({ name, key, turning }, several)) return this.goOn();
    this.table.explain(picking.attempts({ name, key, text: key }));
  }

  turn() {
    const { name, ways, facing } = this.aim;
    this.picking.add({ name, key: ways[(ways.indexOf(facing) + 1) % ways.length], turning: true });
    this.table.redraw();
  }

  // A simple move is made by its last pick. A tile, a set or several values wait to be confirmed.
  goOn() {
    const { picking, aim } = this;
    if (aim?.tile) return aim.facing ? this.table.redraw() : this.turn();
    const [move] = picking.complete;
    const values = move?.parameters.filter((p) => !isPointed(p) && p.kind !== "direction");
    const simple = move && !move.parameters.some((p) => p.several) && values.length < 2;
    if (simple && picking.fits.length === 1) this.table.play(move.text);
    else this.table.redraw();
  }
}
