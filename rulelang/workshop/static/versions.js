// What the file was before.

import { openDialog } from "/static/dialogs.js";
import { button, html } from "/static/dom.js";
import { call } from "./server.js";

export async function showVersions(bench) {
  const versions = await call("versions");
  const preview = html("div", { class: "preview" });
  async function look(name) {
    const { text } = await call("version", { name });
    async function goBack() {
      await call("keep", { text: bench.text });
      bench.replace(text);
      dialog.close();
    }
    list.forEach((each, n) => each.setAttribute("aria-pressed", versions[n].name === name));
    preview.replaceChildren(
      button("Go back to this", () => bench.attempt(goBack), { class: "main" }),
      html("pre", { class: "wide" }, text),
    );
  }
  const when = (time) =>
    new Date(1000 * time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
  const list = versions.map(({ name, time }) =>
    button(when(time), () => bench.attempt(() => look(name)), { class: "small" }),
  );
  const dialog = openDialog(
    "versions",
    "Earlier versions",
    list.length ? html("div", { class: "times" }, list) : html("p", {}, "There are none yet."),
    preview,
  );
  if (versions.length) await look(versions[0].name);
  for (const [n, { name }] of versions.entries()) {
    if (!dialog.open) return;
    const { works } = await call("version", { name });
    list[n].append(
      html("small", { class: works ? "good" : "bad" }, works ? "✓ no problems" : "✗ has problems"),
    );
  }
}
