// Trackers and zones that are one for each value: as a strip of boxes, or as a score sheet.

import { capital, html, tint } from "./dom.js";
import { HIDDEN, badge, lookOf } from "./pieces.js";
import { slackOf } from "./targets.js";
import { showTip, withTip } from "./tip.js";
import { zoneOf } from "./zones.js";

const MOST_IN_STRIP = 8;

// The members of each series among these trackers or zones.
export function seriesIn(members) {
  const names = new Set(members.filter(({ series }) => series).map(({ series }) => series.name));
  return [...names].map((name) => members.filter(({ series }) => series?.name === name));
}

export const isSheet = (trackers) => trackers[0].may_be_empty || trackers.length > MOST_IN_STRIP;

const signed = (member) =>
  [lookOf(member).symbol, member.value_for.label].filter(Boolean).join(" ");

const tipOfValue = ({ series, value_for: value }, title = value.label, ...lines) => ({
  title,
  lines: [[null, value.help], [null, series.help], ...lines],
  words: value.help ? value.name : series.name,
});

// While the question asks for one of the values, its box `isMine` to point at. Gives the attributes.
function boxOf(member, members, isMine, scene) {
  const { pointing } = scene;
  const key = member.value_for.name;
  const asked = isMine && pointing.askedOf(members.map(({ value_for: value }) => value.name));
  if (!asked) return { class: ["box"], onclick: ({ currentTarget }) => showTip(currentTarget) };
  const { name, several, allowed, isOnly } = asked;
  const picked = pointing.picking.has(name, key);
  if (isOnly) scene.boxed.add(name);
  return {
    class: ["box", picked ? "picked" : allowed.has(key) && "lit"],
    role: "button",
    tabindex: picked || allowed.has(key) ? 0 : -1,
    "aria-label": [member.label, member.text].filter(Boolean).join(": "),
    "aria-pressed": String(picked),
    "data-value": `${name}=${key}`,
    "data-focus": `${member.name} box`,
    onclick(event) {
      pointing.choose({ name, key }, several, slackOf(event, event.currentTarget) < 1);
    },
  };
}

function trackerBox(tracker, trackers, isMine, scene, ...before) {
  const { label, text, secret } = tracker;
  const box = boxOf(tracker, trackers, isMine, scene);
  const isOwnSecret = secret && text !== "?";
  return withTip(
    html(
      "div",
      { ...box, class: [...box.class, tint(lookOf(tracker))] },
      before,
      html("b", {}, text, isOwnSecret && html("span", { class: "kept" }, " 🔒")),
    ),
    () =>
      tipOfValue(tracker, `${label}: ${text || "empty"}`, [
        null,
        secret && (isOwnSecret ? `It is ${HIDDEN}.` : "You cannot see it."),
      ]),
  );
}

const strip = ([{ series }], boxes) =>
  html(
    "section",
    { class: "strip", "aria-label": series.label },
    html("h3", {}, series.label),
    html("div", {}, boxes),
  );

export function trackerStrip(trackers, isMine, scene) {
  const heading = (tracker) => {
    const { symbol } = tracker.value_for.look;
    return symbol ? html("span", {}, symbol) : html("small", {}, signed(tracker));
  };
  return strip(
    trackers,
    trackers.map((tracker) => trackerBox(tracker, trackers, isMine, scene, heading(tracker))),
  );
}

export function zoneStrip(zones, isMine, scene) {
  const boxes = zones.map((zone) => {
    const { onclick, ...box } = boxOf(zone, zones, isMine, scene);
    const own = { ...zone, label: zone.value_for.label, look: lookOf(zone) };
    return html("div", { ...box, onclick: box.role && onclick }, zoneOf(own, scene));
  });
  return strip(zones, boxes);
}

// A row for each value. Each of the `columns` has `trackers`, `isMine`, and a `seat` if it is one's.
export function sheetOf(columns, scene) {
  const [{ trackers: lines }] = columns;
  const { label } = lines[0].series;
  const heading = ({ seat }) =>
    html("th", { scope: "col" }, seat && html("span", {}, badge(seat), seat.name));
  const row = (line, n) =>
    html(
      "tr",
      {},
      withTip(
        html(
          "th",
          { scope: "row", onclick: ({ currentTarget }) => showTip(currentTarget) },
          signed(line),
          line.value_for.help && html("small", {}, line.value_for.help),
        ),
        () => tipOfValue(line),
      ),
      columns.map(({ trackers, isMine }) =>
        html("td", {}, trackerBox(trackers[n], trackers, isMine, scene)),
      ),
    );
  return html(
    "section",
    { class: "score-sheet", "aria-label": label },
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, html("th", {}, capital(label)), columns.map(heading))),
      html("tbody", {}, lines.map(row)),
    ),
  );
}
