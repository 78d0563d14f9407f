// The way to the back end as WebAssembly. It takes the place of the page's own link.js.
//
// A worker cannot be interrupted, so each search has one to itself, and is stopped by ending it.

/** @import { Reply, Request } from "../generated/messages.js" */
/** @import { Report, Task } from "./worker.js" */

export const ADVICE = "A part of the site could not be fetched.";

const SEARCHES = ["analyse", "think", "review"];

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

async function compile() {
  try {
    // Not streamed, since that fails on a host that gives the wrong media type.
    const response = await fetch(new URL("wasm/site_bg.wasm", import.meta.url));
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    compiled = null;
    throw error;
  }
}

/** @type {Worker[]} */
const idle = [];
const hire = () => new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/**
 * Passes on each reply. It fails if it is stopped, or a file cannot be fetched.
 * @param {Request} request
 * @param {Uint8Array<ArrayBuffer>} file
 * @param {(reply: Reply) => void} onReply
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export async function send(request, file, onReply, signal) {
  const worker = idle.pop() ?? hire();
  const over = new AbortController();
  try {
    await new Promise((resolve, reject) => {
      worker.onerror = reject;
      worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
        if (data.kind === "reply") onReply(JSON.parse(data.line));
        else if (data.kind === "lost") reject(new Error(ADVICE));
        else
          resolve(data.kind === "done" && idle.length < 3 ? idle.push(worker) : worker.terminate());
      };
      if (SEARCHES.includes(request.ask)) {
        signal?.addEventListener("abort", reject, { signal: over.signal });
      }
      /** @param {WebAssembly.Module} module */
      const start = (module) => worker.postMessage(/** @type {Task} */ ({ module, request, file }));
      (compiled ??= compile()).then(start, reject);
    });
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    over.abort();
  }
}
