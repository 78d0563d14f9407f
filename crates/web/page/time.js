// The time that the page tells the back end. It stands still while the back end is out of reach.

let [skipped, waits] = [0, 0];
/** @type {number | null} */
let stoppedAt = null;

/** In milliseconds. Without an outage, it goes on evenly across a reload. */
export function now() {
  return Math.round(performance.timeOrigin + (stoppedAt ?? performance.now()) - skipped);
}

/** @param {Promise<unknown>} until */
export function standStill(until) {
  const began = (stoppedAt ??= performance.now());
  const goOn = () => {
    if (--waits === 0) [skipped, stoppedAt] = [skipped + performance.now() - began, null];
  };
  waits++;
  until.then(goOn, goOn);
}
