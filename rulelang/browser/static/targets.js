// Whether a thing is large enough to be hit for sure.

// In pixels: anything narrower is easily missed by a finger, or by a mouse.
const SMALL = { touch: 36, mouse: 22 };

// The size of what was clicked, over the least that is safe. Keys miss nothing, and the length of
// a long thing makes up for some of its width.
export function slackOf(event, element) {
  if (!event.detail) return 1;
  const touch = matchMedia("(pointer: coarse), (max-width: 600px)").matches;
  const { width, height } = element.getBoundingClientRect();
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  return (long > 3 * short ? 1.4 * short : short) / SMALL[touch ? "touch" : "mouse"];
}
