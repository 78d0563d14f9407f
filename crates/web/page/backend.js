// Asking the back end, and asking again after a lost connection.

import { ADVICE, send } from "./link.js";
import { notify } from "./notices.js";
import { pause } from "./queue.js";
import { standStill } from "./time.js";

/** @import { Fault, Reply, Request } from "../generated/messages.js" */

/** @typedef {{ [Each in Reply as Each["kind"]]: Each["value"] }} Values */

/** The back end's reason not to do what was asked. */
export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor({ message, line }) {
    super(message);
    this.line = line;
  }
}

/** @type {Promise<void> | null} */
let mending = null;

async function mend() {
  const notice = notify(`The connection is lost, and will be tried again. ${ADVICE}`);
  for (let answered = false; !answered;) {
    await pause(1000);
    await send({ ask: "hello" }, new Uint8Array(), () => (answered = true)).catch(() => {});
  }
  mending = null;
  notice.remove();
}

/**
 * Gives the last reply, which must be of `kind`. `onReply` hears every one, and may hear them again
 * from the first after a lost connection.
 * @template {keyof Values} Kind
 * @param {Kind} kind
 * @param {Request} request
 * @param {object} options
 * @param {Uint8Array<ArrayBuffer>} [options.file]
 * @param {AbortSignal} [options.signal]
 * @param {(reply: Reply) => void} [options.onReply]
 * @returns {Promise<Values[Kind]>}
 */
export async function ask(kind, request, { file = new Uint8Array(), signal, onReply } = {}) {
  /** @type {Reply} */
  let last = { kind: "fault", value: { message: "the back end gave no answer", line: null } };
  /** @param {Reply} reply */
  const hear = (reply) => {
    last = reply;
    // Apart from `send`, so that a listener's failure is not taken for the connection's.
    queueMicrotask(() => signal?.aborted || onReply?.(reply));
  };
  for (let isLost = true; isLost;) {
    await mending;
    signal?.throwIfAborted();
    isLost = await send(request, file, hear, signal).then(
      () => false,
      () => true,
    );
    signal?.throwIfAborted();
    if (isLost && !mending) standStill((mending = mend()));
  }
  const reply = /** @type {Reply} */ (last);
  if (reply.kind === "fault") throw new Refusal(reply.value);
  if (reply.kind !== kind) throw new Error("the back end broke off its answer");
  return /** @type {Values[Kind]} */ (reply.value);
}

/** What the back end offers. */
export const hello = await ask("hello", { ask: "hello" });
