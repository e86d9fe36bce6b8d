// Tab and the arrow keys go among the things that can be picked. Enter or Space picks one.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PICKABLE = '.table [role="button"][tabindex="0"], .dock button:enabled';

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function nearest(from, [dx, dy]) {
  const all = [...document.querySelectorAll(PICKABLE)];
  if (!all.includes(from)) return all[0];
  const [x, y] = centre(from);
  const ahead = all.flatMap((element) => {
    const [ex, ey] = centre(element);
    const along = (ex - x) * dx + (ey - y) * dy;
    const aside = Math.abs((ex - x) * dy - (ey - y) * dx);
    return along > 4 ? [{ element, cost: along + 2 * aside }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.element;
}

// `shortcuts` maps a key's name, in lower case, to what it does.
export function listen(shortcuts) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      target.closest("input, select, form, dialog, .scroll")
    )
      return;
    // A key that is held down must not make move after move.
    if (event.repeat && !(key in ARROWS) && key !== "Tab") return event.preventDefault();
    if (key in ARROWS) {
      const next = nearest(target, ARROWS[key]);
      if (!next) return;
      next.focus();
    } else if ((key === "Enter" || key === " ") && target.matches('[role="button"]')) {
      target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    } else if (Object.hasOwn(shortcuts, key.toLowerCase())) shortcuts[key.toLowerCase()]();
    else return;
    event.preventDefault();
  });
}

// Draw the page again, and put the focus back on the same thing if it is still there.
export function keepingFocus(draw) {
  const name = document.activeElement?.dataset?.focus;
  draw();
  if (name)
    document.querySelector(`[data-focus="${CSS.escape(name)}"]`)?.focus({ preventScroll: true });
}
