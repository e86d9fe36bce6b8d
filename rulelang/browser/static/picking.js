// A move in the making: what has been picked so far, and what may be picked next.
//
// A pick is a key from the view, such as a square's or a card's, or the text of a value.
// Single pieces and squares are picked in the order of the action's parameters. Values, and the
// cards of a set, may be picked at any time.

const POINTED = ["piece", "square", "zone"];
export const isPointed = (parameter) => POINTED.includes(parameter.kind);
const home = (key) => key.slice(0, key.lastIndexOf("/") + 1);

export class Picking {
  constructor(moves, offers) {
    this.offers = offers;
    this.moves = moves.map((move) => {
      const offer = offers.find(({ action }) => action === move.action);
      return { ...move, offer, parameters: offer?.parameters ?? [] };
    });
    this.reset();
  }

  reset(action = null) {
    this.action = action;
    this.forgetHint();
    this.set([]);
  }

  // The move that a hint shows, and those of its keys that have not been pointed at since.
  forgetHint() {
    this.hint = null;
    this.hinted = new Set();
  }

  set(picks) {
    this.picks = picks;
    // The things at one spot that a pointing could have meant.
    this.candidates = [];
    this.fits = this.fitting(picks);
    this.next = new Map();
    for (const fit of this.fits) {
      for (const index of openSlots(fit)) {
        const parameter = fit.move.parameters[index];
        for (const key of fit.left[index]) {
          const text = fit.move.parts[index][fit.move.keys[index].indexOf(key)];
          if (isPointed(parameter)) this.next.set(key, { key, text, parameter });
        }
      }
    }
  }

  // The moves that these picks could become, each with the keys that it still lacks.
  fitting(picks) {
    return this.moves
      .filter((move) => !this.action || move.action === this.action)
      .map((move) => fit(move, picks))
      .filter(Boolean);
  }

  get complete() {
    const whole = this.fits.filter(({ left }) => left.every((keys) => !keys.length));
    return whole.map(({ move }) => move).filter((move) => move.parameters.length || this.action);
  }

  get chosen() {
    return this.picks.filter(({ name }) => name).map(({ key }) => key);
  }

  // The one action that is still possible, as its first fit.
  get settled() {
    const fits = this.fits.filter(({ move }) => move.parameters.length);
    return fits.every(({ move }) => move.action === fits[0].move.action) ? fits[0] : undefined;
  }

  times(key) {
    return this.picks.filter((pick) => pick.key === key && !pick.name).length;
  }

  has(name, key) {
    return this.picks.some((pick) => pick.name === name && pick.key === key);
  }

  valueOf(name) {
    return this.picks.find((pick) => pick.name === name)?.key;
  }

  // Add a pick, if need be in place of an earlier one of its sort. Says whether it could be.
  add(pick, several = false) {
    const others = this.picks.filter(({ name }) => several || !name || name !== pick.name);
    const attempts = [[...others, pick]];
    if (!pick.name) {
      const inSet = ({ key }) =>
        this.moves.some((m) => m.parameters.some((p, i) => p.several && m.keys[i].includes(key)));
      if (!inSet(pick)) {
        const kept = others.filter((other) => (other.name ? !other.turning : inSet(other)));
        attempts.push([...kept, pick], [pick]);
      }
    }
    const picks = attempts.find((attempt) => this.fitting(attempt).length);
    if (picks) this.set(picks);
    return Boolean(picks);
  }

  remove({ key, name }) {
    const at = this.picks.findLastIndex((pick) => pick.key === key && pick.name === name);
    const picks = this.picks.filter((_, index) => index !== at);
    this.set(this.fitting(picks).length ? picks : picks.slice(0, at));
  }

  // Pick all of one move, as a hint does.
  show(text) {
    const move = this.moves.find((other) => other.text === text);
    this.reset(move.parameters.length ? move.action : null);
    this.hint = move;
    this.hinted = new Set(move.keys.flat());
    const picks = move.parameters.flatMap((parameter, index) => {
      const name = isPointed(parameter) ? undefined : parameter.name;
      return move.keys[index].map((key) => ({
        key,
        name,
        turning: parameter.kind === "direction",
      }));
    });
    this.set(picks);
  }

  // Every value of a parameter, and whether it goes with the other picks.
  values(action, index) {
    const moves = this.moves.filter((move) => move.action === action);
    const { name, several, kind, choices } = moves[0].parameters[index];
    const others = this.picks.filter((pick) => several || pick.name !== name);
    const fits = this.fitting(others).filter(({ move }) => move.action === action);
    const allowed = new Set(fits.flatMap(({ move }) => move.keys[index]));
    const keys = [...new Set(moves.flatMap((move) => move.keys[index]))];
    if (kind === "number") keys.sort((a, b) => a - b);
    const declared = Object.keys(choices);
    if (kind === "value") keys.sort((a, b) => declared.indexOf(a) - declared.indexOf(b));
    return keys.map((key) => ({ key, allowed: allowed.has(key) }));
  }

  // Beginnings of moves that use this thing, the likeliest first, for the rules to refuse.
  attempts({ key, text, kind, name }) {
    const found = [];
    for (const offer of this.offers.filter((o) => !this.action || o.action === this.action)) {
      const example = this.fits.find(({ move }) => move.offer === offer);
      offer.parameters.forEach((parameter, index) => {
        if (name ? parameter.name !== name : parameter.kind !== kind) return;
        if (!example) return void (index || found.push([1, `${offer.action} ${text}`]));
        const { move, left } = example;
        const picked = (i) => move.parts[i].filter((_, n) => !left[i].includes(move.keys[i][n]));
        const words = move.parts.slice(0, index).map((parts) => parts.join(" + "));
        words.push([...(parameter.several ? picked(index) : []), text].join(" + "));
        for (let i = index + 1; i < left.length && picked(i).length; i++) {
          if (name) words.push(picked(i).join(" + "));
        }
        const near = move.keys[index].some((other) => home(other) === home(key));
        found.push([near ? 0 : 2, `${offer.action} ${words.join(", ")}`]);
      });
    }
    return found.sort((a, b) => a[0] - b[0]).map(([, start]) => start);
  }
}

function openSlots({ move, left }) {
  const waiting = move.parameters.findIndex((p, i) => isPointed(p) && !p.several && left[i].length);
  return [...move.parameters.keys()].filter((index) => {
    const parameter = move.parameters[index];
    const inOrder = parameter.kind === "direction" || (isPointed(parameter) && !parameter.several);
    return left[index].length && (!inOrder || waiting < 0 || index <= waiting);
  });
}

function fit(move, picks) {
  const found = { move, left: move.keys.map((keys) => [...keys]) };
  for (const { key, name } of picks) {
    const index = openSlots(found).find((i) => {
      const parameter = move.parameters[i];
      return (name ? parameter.name === name : isPointed(parameter)) && found.left[i].includes(key);
    });
    if (index === undefined) return null;
    found.left[index].splice(found.left[index].indexOf(key), 1);
  }
  return found;
}
