// The way to the back end as WebAssembly. It takes the place of the page's own link.js.
//
// Each request has a worker to itself. A busy worker hears no message, and a plain host cannot
// allow shared memory. So a search is given a blob's address, and runs while it can read that.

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

/**
 * Those that have searched are kept apart, with their networks and hash tables.
 * @type {Record<"searchers" | "others", Worker[]>}
 */
const IDLE = { searchers: [], others: [] };

/**
 * Passes on each reply. It fails if a file cannot be fetched.
 * @param {Request} request
 * @param {Uint8Array<ArrayBuffer>} file
 * @param {(reply: Reply) => void} onReply
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export async function send(request, file, onReply, signal) {
  const searches = SEARCHES.includes(request.ask);
  const idle = searches ? IDLE.searchers : IDLE.others;
  const worker =
    idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const leave = searches ? URL.createObjectURL(new Blob()) : null;
  const revoke = () => leave && URL.revokeObjectURL(leave);
  signal?.addEventListener("abort", revoke);
  /** @type {Report["kind"]} */
  const end = await new Promise((resolve) => {
    const lose = () => resolve("lost");
    worker.onerror = lose;
    worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) =>
      data.kind === "reply" ? onReply(JSON.parse(data.line)) : resolve(data.kind);
    /** @param {WebAssembly.Module} module */
    const start = (module) =>
      worker.postMessage(/** @satisfies {Task} */ ({ module, request, file, leave }));
    (compiled ??= compile()).then(start, lose);
  });
  revoke();
  if (end === "done" && idle.length < 2) idle.push(worker);
  else worker.terminate();
  if (end === "lost") throw new Error(ADVICE);
}
