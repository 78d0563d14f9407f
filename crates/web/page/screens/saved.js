// All the work that this browser keeps.

import { confirmed } from "../dialogs.js";
import { button, h } from "../dom.js";
import { FILE_NAMES, download } from "../download.js";
import { list, load, remove } from "../store.js";

/** @import { Screen } from "../routes.js" */
/** @import { Label } from "../store.js" */

const KINDS = { analysis: "Analysis", match: "Played game", boards: "Game file", games: "File" };
const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Label} label */
async function saveAsFile({ kind, id, title }) {
  const { body } = await load(kind, id);
  if ("bytes" in body) download(title, new Blob([body.bytes]));
  else if ("text" in body) download(FILE_NAMES.rules, body.text);
  else download(FILE_NAMES[body.document.format], body.document.text);
}

/** @param {Label} label */
function row(label) {
  const { id, kind, title, facts, changed } = label;
  const about = [KINDS[kind], DATES.format(changed), facts].filter(Boolean).join(" · ");
  const discard = async () => {
    if (!(await confirmed("Delete it for good?", "Delete"))) return;
    await remove(id);
    item.remove();
  };
  const name = h("b", { dir: "auto" }, title);
  const item = h(
    "li",
    {},
    h("a", { href: `#${kind}/${id}` }, name, h("span", { class: "state" }, about)),
    button("Save file", () => saveAsFile(label)),
    button("Delete", discard),
  );
  return item;
}

/** @type {Screen} */
export async function saved() {
  const rows = (await list()).map(row);
  const where = `This browser keeps your work for ${location.host}, as you go.`;
  return h(
    "div",
    { class: "sheet" },
    h("h1", {}, "Saved"),
    h("p", { class: "state" }, rows.length > 0 ? where : `${where} There is none yet.`),
    h("ul", { class: "list" }, rows),
  );
}
