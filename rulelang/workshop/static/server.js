// Requests to the workshop's server.

import { Refused, ask } from "/static/api.js";

export const call = (route, body = {}) => ask(`workshop/${route}`, { body });

export const reasonOf = (error) =>
  error instanceof Refused ? error.message : "rulelang cannot be reached. Is it still running?";

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// However often it is asked for, `work` runs one at a time, and once more after the last asking.
export function oneAtATime(work, quiet = 0) {
  let [timer, isRunning, isWanted] = [null, false, false];
  async function run() {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await work().catch((error) => error instanceof Refused || console.warn(error));
    }
    isRunning = false;
  }
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, quiet);
  };
}
