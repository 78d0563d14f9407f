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
 * The engine waits for its network, so the request is synchronous, as a worker's may be.
 * @param {string} mode
 */
export function network(mode) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(`networks/${mode}.nnue`, import.meta.url), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    report({ kind: "lost" });
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}
