// The way to `quadrille serve`. The static site has a file of its own in this one's place.

import { pause } from "./queue.js";

/** @import { Reply, Request } from "../generated/messages.js" */

export const ADVICE = "Is quadrille serve still running?";

/**
 * Passes on each reply. It fails if it is stopped, or the connection is lost.
 * @param {Request} request
 * @param {Uint8Array<ArrayBuffer>} file
 * @param {(reply: Reply) => void} onReply
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export async function send(request, file, onReply, signal) {
  const body = new Blob([`${JSON.stringify(request)}\n`, file]);
  const response = await fetch("api", { method: "POST", body, signal });
  if (!response.ok || !response.body) {
    const message = await response.text();
    if (response.status !== 429) return onReply({ kind: "fault", value: { message, line: null } });
    await pause(200);
    return send(request, file, onReply, signal);
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let begun = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = read.value.split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? "";
    for (const line of lines) onReply(JSON.parse(line));
  }
}
