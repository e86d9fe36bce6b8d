// Which of the zones and trackers of the game, a team or a seat are drawn, and as what.

import { isSheet, seriesIn, sheetOf, trackerStrip, zoneStrip } from "./sheets.js";
import { trackerOf, zoneOf } from "./zones.js";

const MOST_SLOTS = 4;

// A tracker that holds nothing, or is screened from this seat, is left out. A secret one shows a
// question mark, and one that has yet to be filled in shows a blank.
const isShown = ({ value, secret, text }) => value !== null || secret || text === "";

// Whether the deciding seat may point at this holder's boxes.
function isMine(holder, view) {
  if (holder === view) return true;
  return holder.seat ? holder.seat === view.deciding : holder.team === teamOf(view);
}

const teamOf = (view) => view.seats[view.deciding - 1]?.team;

// A few face-up zones of the game keep their places; otherwise an empty zone is drawn only while it
// can be picked, or as one of a series.
export function belongings(holder, scene) {
  const { view, pointing } = scene;
  const { picking } = pointing;
  const few = holder === view && holder.zones.length <= MOST_SLOTS;
  const isWanted = ({ count, key, sight }) =>
    count || (few && sight === "face up") || picking.next.has(key) || picking.times(key);
  const mine = isMine(holder, view);
  const isSeat = view.seats.includes(holder);
  const series = (trackers) => {
    if (!isSheet(trackers)) return trackers.some(isShown) && trackerStrip(trackers, mine, scene);
    return !isSeat && sheetOf([{ trackers, isMine: mine }], scene);
  };
  return [
    holder.zones.filter((zone) => !zone.series && isWanted(zone)).map((z) => zoneOf(z, scene)),
    seriesIn(holder.zones).map((zones) => zoneStrip(zones, mine, scene)),
    seriesIn(holder.trackers).map(series),
    holder.trackers.filter((tracker) => !tracker.series && isShown(tracker)).map(trackerOf),
  ];
}

// The seats share their score sheets, with a column each.
export function sheetsOf(scene) {
  const { view } = scene;
  const columnsOf = ([{ series }]) =>
    view.seats.map((seat) => ({
      seat,
      trackers: seat.trackers.filter((tracker) => tracker.series?.name === series.name),
      isMine: isMine(seat, view),
    }));
  return seriesIn(view.seats[0].trackers)
    .filter(isSheet)
    .map((trackers) => sheetOf(columnsOf(trackers), scene));
}
