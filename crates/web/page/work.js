// Going on to new work, and back to earlier work.

import { h } from "./dom.js";
import { visit } from "./routes.js";
import { Slot, add, list } from "./store.js";
import { Tree } from "./tree.js";

/** @import { Study } from "../generated/messages.js" */
/** @import { Game } from "./game.js" */
/** @import { Label, Terms } from "./store.js" */

/**
 * @param {Study} study
 * @param {Terms} terms
 */
export async function startMatch(study, terms) {
  const slot = new Slot("match");
  await slot.save(study.title, new Tree(study).facts, { document: study.document, terms });
  visit(slot.address);
}

/**
 * Opens a copy of a game on the analysis board.
 * @param {Game} game
 * @param {boolean} review
 */
export async function analyseCopy({ study, tree }, review) {
  const body = { document: study.document, notes: [], review };
  visit(await add("analysis", study.title, tree.facts, body));
}

/**
 * A link to the latest work of a kind, if there is any.
 * @param {Label["kind"]} kind
 * @param {string} text
 */
export async function latestLink(kind, text) {
  const latest = (await list().catch(() => [])).find((label) => label.kind === kind);
  return latest && h("a", { href: `#${kind}/${latest.id}` }, text);
}
