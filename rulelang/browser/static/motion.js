// How one moment's table turns into the next: pieces travel, dice tumble and cards turn over.

import { cardFace } from "./cards.js";
import { html } from "./dom.js";
import { token } from "./pieces.js";

const FLIGHT = 480;
const MOST_STAGGER = 420;
const TUMBLE = [{ rotate: "-400deg", scale: 0.5, translate: "0 -40%" }, { scale: 1.15 }, {}];
const TURN_OVER = [{ scale: "0 1" }, { scale: "1.15" }, {}];

const keyed = () => [...document.querySelectorAll(".table [data-key]")];
const within = (zone) => (key) => key.startsWith(`${zone}/`);

// Where everything lies, by its key.
export const survey = () => new Map(keyed().map((e) => [e.dataset.key, e.getBoundingClientRect()]));

const centre = (box) => `${box.x + box.width / 2}px ${box.y + box.height / 2}px`;

// A piece's own place if it is drawn, and otherwise its zone's.
function placeOf(zone, { name }, places, others) {
  const keys = [...places.keys()].filter(within(zone));
  const key = keys.find((k) => k.startsWith(`${zone}/${name}`) && !others.has(k)) ?? zone;
  return { key, box: places.get(key) };
}

function travel({ from, to, piece }, before, after, timing) {
  const [start, end] = [placeOf(from, piece, before, after), placeOf(to, piece, after, before)];
  if (from === to || !(start.box || end.box)) return;
  const picture = piece.look.shape === "card" ? cardFace(piece) : token(piece);
  const ghost = html("div", { class: "ghost", "aria-hidden": "true" }, picture);
  document.body.append(ghost);
  // What comes from the supply, or goes back there, grows or shrinks on the spot.
  const frame = (box, other) => ({ translate: centre(box ?? other), opacity: box ? 1 : 0 });
  const frames = [frame(start.box, end.box), frame(end.box, start.box)];
  frames[0].visibility = frames[1].visibility = "visible";
  const flight = ghost.animate(frames, { ...timing, easing: "ease-in-out" });
  flight.onfinish = () => ghost.remove();
  const landed = end.key !== to && keyed().find((element) => element.dataset.key === end.key);
  if (landed) landed.animate({ opacity: [0, 0] }, timing.delay + timing.duration);
}

export function stopMoving() {
  for (const ghost of document.querySelectorAll(".ghost")) ghost.remove();
}

// Call it once the moment's table is drawn. Gives how many milliseconds the movement takes.
export function move({ kind, journeys, keys }, before, pace) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  const after = survey();
  const duration = FLIGHT * Math.min(pace, 1.5);
  const gap = Math.min(110, MOST_STAGGER / journeys.length) * Math.min(pace, 1);
  journeys.forEach((journey, n) => travel(journey, before, after, { duration, delay: n * gap }));
  const about = keyed().filter(({ dataset: { key } }) =>
    keys.some((k) => k === key || within(k)(key)),
  );
  for (const element of about) {
    const picture = element.querySelector(".token, .card, .figure");
    picture?.animate(kind === "roll" ? TUMBLE : TURN_OVER, { duration, easing: "ease-out" });
  }
  return journeys.length || about.length ? duration + gap * Math.max(journeys.length - 1, 0) : 0;
}
