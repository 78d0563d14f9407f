// Work in the browser, which is asked not to clear it. It takes the place of the page's own shelf.js.

import { settings } from "./memory.js";
import { notify } from "./notices.js";
import { tables } from "./store/browser.js";

/** @import { Shelf } from "./store/types.js" */

const RISK =
  "This browser has not agreed to keep your work for good, and may clear it to make room. " +
  "Export all, under Saved, gives you a copy.";

let hasAsked = false;

/** Asked only when there is work to keep, since some browsers put the question to the user. */
async function askToPersist() {
  if (hasAsked) return;
  hasAsked = true;
  // A page that is not served over HTTPS has no `storage`.
  const isGranted = await navigator.storage?.persist().catch(() => false);
  if (!isGranted && !settings.get("warnedOfStorage", false)) notify(RISK);
  settings.set("warnedOfStorage", !isGranted);
}

/** @type {Shelf} */
export const shelf = {
  ...tables,
  write: (work, base) => tables.write(work, base).finally(() => void askToPersist()),
  add: (work) => tables.add(work).finally(() => void askToPersist()),

  given: () => Promise.reject(new Error("this address is for quadrille serve")),

  async whereabouts() {
    const where = `This browser keeps your work for ${location.host}, as you go.`;
    const isSafe = await navigator.storage?.persisted().catch(() => false);
    return isSafe ? where : `${where} ${RISK}`;
  },
};
