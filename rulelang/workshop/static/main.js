// Open the workshop: the choice of a game, or the file that is open.

import { html } from "/static/dom.js";
import { Bench } from "./bench.js";
import { chooserOf } from "./chooser.js";
import { prose } from "./parts.js";
import { call, reasonOf } from "./server.js";

const page = document.getElementById("page");

const refusalOf = (reason) =>
  html("div", { class: "sheet" }, html("h1", {}, "No workshop here"), html("p", {}, prose(reason)));

addEventListener("hashchange", () => location.reload());
const state = await call("state").catch((error) => ({ trouble: reasonOf(error) }));
if (state.trouble) page.replaceChildren(refusalOf(state.trouble));
else if (state.choices) page.replaceChildren(chooserOf(state.choices));
else {
  const bench = new Bench(state);
  page.className = "bench";
  page.replaceChildren(...bench.parts());
  bench.run(state);
}
