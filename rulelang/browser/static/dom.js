// Build elements. Strings only ever become text nodes or attribute values, never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// `data-focus` lets the keyboard keep its place when the page is drawn again.
export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, "data-focus": label, ...attributes }, label);

export const spoken = (name) => String(name).replaceAll("_", " ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const listing = (items) => new Intl.ListFormat("en-GB").format(items);

// Classes that set the fill, shade and ink of a look's colour.
export const tint = (look, otherwise = null) =>
  (look?.colour ?? otherwise) ? `tint-${look?.colour ?? otherwise}` : null;
