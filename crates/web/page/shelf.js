// Work in the SQLite file of `quadrille serve`. The static site has its own file in this one's place.

import { ask } from "./backend.js";
import { post } from "./link.js";
import { explain, notify } from "./notices.js";
import * as browser from "./store/browser.js";
import { fromJson, toJson } from "./store/json.js";
import { merge, readWhole } from "./store/merge.js";

/** @import { Shelf, Stored, Tables } from "./store/types.js" */

/** A request that breaks off so often, while the server answers others, will never get through. */
const TRIES = 5;

/**
 * Waits out a lost connection. The server does nothing twice when it is asked again.
 * @param {string} route
 * @param {unknown} argument
 */
async function request(route, argument) {
  for (let tries = 1; ; tries++) {
    let response, reply;
    try {
      response = await post(`work/${route}`, JSON.stringify(argument));
      reply = await response.arrayBuffer();
    } catch (error) {
      if (tries === TRIES) throw error;
      await ask("hello", { ask: "hello" });
      continue;
    }
    if (!response.ok) throw new Error(new TextDecoder().decode(reply));
    return new Uint8Array(reply);
  }
}

/** @param {Uint8Array} bytes */
const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/** @type {(route: string, argument: unknown) => Promise<ReturnType<typeof parse>>} */
const call = async (route, argument) => parse(await request(route, argument));

/**
 * @param {typeof call} call
 * @returns {Tables}
 */
function tablesOver(call) {
  /** @param {Stored} work */
  const json = ({ label, body }) => ({ label, body: toJson(body) });
  return {
    list: (filter) => call("list", filter),
    async read(id) {
      const work = await call("read", id);
      return work && { label: work.label, body: fromJson(work.body) };
    },
    write: (work, base) => call("write", [json(work), base]),
    add: (work) => call("add", json(work)),
    refresh: (id, revision, body) => call("refresh", [{ id, revision }, toJson(body)]),
    remove: (id) => call("remove", id),
    readReview: (id) => call("read-review", id),
    writeReview: (id, review) => call("write-review", [id, review]),
  };
}

/**
 * Takes in what an earlier release kept in this browser. The browser's copy is left as it is, since
 * this server's folder may be only a temporary one.
 */
async function takeIn() {
  if (!(await browser.exists())) return;
  const versions = (await browser.tables.list({})).map(({ id, revision }) => ({ id, revision }));
  for (const id of await call("untaken", versions)) await take(id).catch(sayUntaken);
}

/** @param {string} id */
async function take(id) {
  const work = await readWhole(browser.tables, id);
  if (!work) return;
  await merge(tablesOver(call), work);
  await call("mark-taken", { id, revision: work.label.revision });
}

/** @param {unknown} error */
function sayUntaken(error) {
  notify(`The work that this browser kept could not all be taken in. ${explain(error)}`);
}

const takenIn = takeIn().catch(sayUntaken);

/** @type {Shelf} */
export const shelf = {
  ...tablesOver((route, argument) => takenIn.then(() => call(route, argument))),

  async given(number) {
    const reply = await request("given", Number(number) || null);
    const end = reply.indexOf("\n".charCodeAt(0));
    return { name: parse(reply.subarray(0, end)), bytes: reply.subarray(end + 1) };
  },

  whereabouts: async () =>
    "Your work is kept as you go, in the folder that quadrille serve named at its start.",
};
