// What the WebAssembly module asks of the browser.

/** @import { Report } from "./worker.js" */

/** @param {Report} news */
export function report(news) {
  postMessage(news);
}

/** @param {string} line */
export function reply(line) {
  report({ kind: "reply", line });
}

export function now() {
  return performance.now();
}

/**
 * The engine waits for the answer, so the request is synchronous, as a worker's may be.
 * @param {string | URL} address
 */
function get(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    return request;
  } catch {
    return null;
  }
}

/** @param {string} mode */
export function network(mode) {
  const request = get(new URL(`networks/${mode}.nnue`, import.meta.url));
  return request?.status === 200 ? new Uint8Array(request.response) : undefined;
}

/** Has the page say that a file could not be fetched, and ask again. */
export function lost() {
  report({ kind: "lost" });
}

/** Asking takes a millisecond or two. */
const ASKING_TIME = 80;
/** @type {{ leave: string | null, asked: number, isStopped: boolean }} */
let task = { leave: null, asked: 0, isStopped: false };

/** @param {string | null} leave An address that the page revokes to stop this request. */
export function begin(leave) {
  task = { leave, asked: now(), isStopped: false };
}

export function stopped() {
  if (task.leave !== null && !task.isStopped && now() - task.asked > ASKING_TIME) {
    task.isStopped = get(task.leave) === null;
    task.asked = now();
  }
  return task.isStopped;
}
