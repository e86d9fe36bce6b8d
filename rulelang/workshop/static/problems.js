// A problem with the rules: where it is, what it is, and the lines that would mend it.

import { button, html } from "/static/dom.js";
import { prose, shortName } from "./parts.js";

export function problemOf(problem, bench, ...more) {
  const { file, line, column, message, suggestion, warning, fixes = [] } = problem;
  const where = file === bench.file ? `Line ${line}` : `${shortName(file)}, line ${line}`;
  const own = fixes.filter(({ edits }) => edits.every((edit) => edit.file === bench.file));
  const mend = ({ edits }) =>
    button("Mend it", () => bench.edit(edits, problem.about), { class: "main small" });
  return html(
    "li",
    { class: ["problem", warning && "warning"] },
    button(where, () => bench.show({ file, line, column }), { class: "small" }),
    html(
      "div",
      {},
      html("b", {}, prose(message)),
      suggestion && html("p", {}, prose(suggestion)),
      more,
    ),
    own.slice(0, 1).map(mend),
  );
}
