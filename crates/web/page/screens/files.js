// Opening a file, and picking one of its games.

import { ask } from "../backend.js";
import { button, field, h, setText } from "../dom.js";
import { tabMemory } from "../memory.js";
import { explain } from "../notices.js";
import { fileChooser, keepEntry, keepOnly, listed, openText } from "../opening.js";
import { exit, replaceAddress, visit } from "../routes.js";
import { load, loadGiven } from "../store.js";

/** @import { Entry, Opened } from "../../generated/messages.js" */
/** @import { Screen } from "../routes.js" */

/** @type {Screen} */
export async function review() {
  const text = h("textarea", { class: "code", rows: 12, spellcheck: "false" });
  text.value = tabMemory.get("pasted", "");
  // Text that has been tried, or is left from an earlier visit, is there only to be corrected.
  // So a paste takes its place, or that of the part which is selected.
  let isOld = text.value !== "";
  text.addEventListener("paste", () => {
    if (isOld && text.selectionStart === text.selectionEnd) text.select();
  });
  text.addEventListener("input", () => {
    isOld = false;
    tabMemory.set("pasted", text.value);
  });
  const fault = h("p", { class: "fault", role: "alert" });
  const leave = exit(async () => {
    isOld = true;
    if (await openText(text.value)) tabMemory.set("pasted", "");
  });
  const open = () => leave().catch((error) => setText(fault, explain(error)));
  return h(
    "div",
    { class: "sheet narrow" },
    h("h1", {}, "Review a game"),
    h("p", {}, "Paste a chess.com export, or drop its file anywhere. It stays on your machine."),
    field("PGN4 or FEN4", text),
    fault,
    h(
      "div",
      { class: "buttons" },
      button("Review", open, { class: "primary" }),
      fileChooser("Open a file"),
    ),
  );
}

/** @type {Screen} */
export async function givenFile({ id }, left) {
  const { name, bytes } = await loadGiven(id);
  const opened = await ask("opened", { ask: "open", name }, { file: bytes });
  const address = await keepOnly(opened);
  if (address !== null && replaceAddress(address, left)) visit(address);
  return games(opened);
}

/** @type {Screen} */
export async function fileList({ id }) {
  if (listed?.address === location.hash) return games(listed.opened);
  const { title: name, body } = await load("games", id);
  return games(await ask("opened", { ask: "open", name }, { file: body.bytes }));
}

/**
 * @param {Entry} entry
 * @param {number} index
 */
function row(entry, index) {
  const onclick = exit(async () => visit(await keepEntry(entry)));
  const parts = [
    h("b", {}, `${index + 1}. `, h("bdi", {}, entry.title)),
    h("span", { class: "state" }, entry.facts, entry.inFfa && ". It fits free-for-all too"),
    entry.fault && h("span", { class: "fault" }, explain(entry.fault.message)),
  ];
  return h("li", {}, h("button", { onclick, disabled: !entry.document }, parts));
}

/** @param {Opened} opened */
function games(opened) {
  const entries = opened.kind === "games" ? opened.entries : [];
  const rows = entries.map(row);
  const broken = entries.filter(({ fault }) => fault).length;
  const count = `${entries.length} in all${broken > 0 ? `, ${broken} with a fault` : ""}`;
  const search = h("input", { type: "search" });
  search.addEventListener("input", () => {
    const wanted = search.value.toLowerCase();
    for (const it of rows) it.hidden = !it.textContent.toLowerCase().includes(wanted);
  });
  return h(
    "div",
    { class: "sheet" },
    h("h1", { dir: "auto" }, opened.name),
    field(`Find a game (${count})`, search),
    h("ul", { class: "list" }, rows),
  );
}
