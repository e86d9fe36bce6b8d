// What a thing is, told without picking it: on hovering, on pointing and holding, or with the ? key.

import { button, html } from "./dom.js";

const WAIT_MILLISECONDS = 500;
const LINGER_MILLISECONDS = 300;
const MOST_DRIFT = 10;
const EDGE = 8;
const tips = new WeakMap();
let explain = null;
let viewer = null;
let shown = null;
let timer = null;
let pressed = null;
let held = false;

// `tell()` gives a `title`, and any of a `picture`, `lines` of [term, meaning], and the `words` to
// look up in the rulebook.
export function withTip(element, tell) {
  tips.set(element, tell);
  element.dataset.tip = "";
  return element;
}

// A tip may hold a secret, so it does not outlast its seat's time at the screen.
export function tipsFor(seat, table) {
  if (seat !== viewer) hideTip();
  viewer = seat;
  explain = table?.explain ?? explain;
}

function hideTip() {
  clearTimeout(timer);
  shown?.box.remove();
  shown = null;
}

function place(box, anchor) {
  const { left, top, bottom, width } = anchor.getBoundingClientRect();
  const within = (at, room) => Math.max(EDGE, Math.min(at, room - EDGE));
  const above = top - box.offsetHeight - EDGE;
  const x = within(left + (width - box.offsetWidth) / 2, innerWidth - box.offsetWidth);
  const y = within(above >= EDGE ? above : bottom + EDGE, innerHeight - box.offsetHeight);
  box.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
}

// A mouse may only be resting there, so it is not told what is plain to see.
export function showTip(anchor, resting = false) {
  hideTip();
  if (!anchor?.isConnected || !tips.has(anchor)) return;
  const { title, picture, lines = [], words } = tips.get(anchor)();
  if (
    resting &&
    !lines.some((line) => line[1]) &&
    !picture?.matches?.(".titled") &&
    !anchor.matches("button")
  )
    return;
  const more = words && (() => (hideTip(), explain(words)));
  const box = html(
    "aside",
    { class: "tip", role: "tooltip" },
    picture,
    html(
      "div",
      {},
      html("h2", {}, title),
      lines
        .filter((line) => line[1])
        .map(([term, meaning]) => html("p", {}, term && html("b", {}, `${term}: `), meaning)),
      more && button("Tell me more", more, { "aria-keyshortcuts": "?" }),
    ),
  );
  document.body.append(box);
  place(box, anchor);
  shown = { anchor, box, more };
}

const anchorOf = ({ target }) => target.closest?.("[data-tip]");
const inTip = ({ target }) => Boolean(target.closest?.(".tip"));

function after(milliseconds, act) {
  clearTimeout(timer);
  timer = setTimeout(act, milliseconds);
}

function hover(event) {
  if (event.pointerType !== "mouse") return;
  const anchor = anchorOf(event);
  if (inTip(event) || (anchor && anchor === shown?.anchor)) clearTimeout(timer);
  else after(shown ? LINGER_MILLISECONDS : WAIT_MILLISECONDS, () => showTip(anchor, true));
}

function press(event) {
  held = false;
  if (inTip(event)) return;
  hideTip();
  const anchor = anchorOf(event);
  if (!anchor || event.pointerType === "mouse") return;
  pressed = event;
  after(WAIT_MILLISECONDS, () => {
    held = true;
    // The table may have been drawn again under the finger.
    showTip(
      anchorOf({ target: document.elementFromPoint(event.clientX, event.clientY) ?? anchor }),
    );
  });
}

function release() {
  if (pressed) clearTimeout(timer);
  pressed = null;
}

function move(event) {
  if (!pressed) hover(event);
  else if (
    Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > MOST_DRIFT
  )
    release();
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// The first ? lets the keys reach everything that has a tip. The second asks the rulebook.
function key(event) {
  held = false;
  if (event.target.closest("input, select, dialog") || event.key === "Shift") return;
  if (event.key === "Escape" && shown) swallow(event);
  if (event.key !== "?") return inTip(event) && event.key !== "Escape" ? undefined : hideTip();
  if (shown?.more) return (swallow(event), shown.more());
  const all = [...document.querySelectorAll("[data-tip]")];
  if (!all.length) return;
  swallow(event);
  for (const element of all.filter((other) => !other.matches("button"))) {
    element.setAttribute("tabindex", 0);
    element.setAttribute("role", "button");
  }
  document.querySelector(".table")?.classList.add("browsed");
  const anchor = anchorOf(event) ?? all[0];
  anchor.focus();
  showTip(anchor);
}

const listeners = {
  pointerdown: press,
  pointermove: move,
  pointerup: release,
  pointercancel: release,
  keydown: key,
  resize: hideTip,
  wheel: (event) => inTip(event) || hideTip(),
  click: (event) => held && (swallow(event), (held = false)),
  contextmenu: (event) => (pressed || held) && event.preventDefault(),
  focusin: (event) =>
    !inTip(event) && document.querySelector(".browsed") && showTip(anchorOf(event)),
};
for (const [name, listener] of Object.entries(listeners)) {
  addEventListener(name, listener, { capture: true });
}
