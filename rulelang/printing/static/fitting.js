// Whatever has a fixed room is drawn at a size of its own, and then scaled to that room.

import { html } from "/static/dom.js";

const PIXELS_A_MM = 96 / 25.4;
const STEP = 1.06;
const MOST_STEPS = 60;
const SMALLEST_POINTS = 6;

const waiting = [];

// `width` is the one in pixels at which it looks best. `name` is told if it gets too small.
export function fitted(content, [roomWidth, roomHeight], width, name) {
  const element = html("div", { class: "fitted" }, content);
  waiting.push({
    element,
    width,
    name,
    room: roomWidth * PIXELS_A_MM,
    shape: roomHeight / roomWidth,
  });
  return element;
}

const overflows = (element) =>
  [element, ...element.querySelectorAll(".card, .cells, strong, .text")].some(
    (each) => each.scrollHeight > each.clientHeight + 2 || each.scrollWidth > each.clientWidth + 2,
  );

function smallestPoints({ element, room, width }) {
  const texts = [...element.querySelectorAll("strong, b, p, li")].filter(
    (each) => each.textContent,
  );
  const sizes = texts.map((each) => parseFloat(getComputedStyle(each).fontSize));
  return (Math.min(...sizes) * 0.75 * room) / width;
}

// Call it once all is in the page. Gives the names of what is now too small to read well.
export function fitAll() {
  let left = waiting;
  for (let step = 0; left.length && step < MOST_STEPS; step += 1) {
    for (const each of left) {
      each.width *= step ? STEP : 1;
      const { element, width, room, shape } = each;
      const lengths = {
        "--card": `${width}px`,
        "--tall": `${width * shape}px`,
        "--scale": room / width,
      };
      for (const [property, value] of Object.entries(lengths))
        element.style.setProperty(property, value);
    }
    left = left.filter(({ element }) => overflows(element));
  }
  const crowded = waiting.filter((each) => each.name && smallestPoints(each) < SMALLEST_POINTS);
  return [...new Set(crowded.map(({ name }) => name))];
}
