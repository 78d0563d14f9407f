// Files and text that are chosen, dropped or pasted. Each becomes work of its own.

import { ask, hello } from "./backend.js";
import { button, h, takesText } from "./dom.js";
import { askMode } from "./modes.js";
import { explain, notify } from "./notices.js";
import { linkIn, visit } from "./routes.js";
import { add, importAll } from "./store.js";

/** @import { Entry, Opened } from "../generated/messages.js" */

const MAX_LINK_BYTES = 16_000;

/**
 * Saves a game of a file, and gives its address.
 * @param {Entry} entry
 */
export async function keepEntry(entry) {
  const chosen = entry.inFfa && (await askMode()) === "ffa" ? entry.inFfa : entry;
  const { title, facts, document, fault } = chosen;
  if (!document) throw new Error(fault?.message);
  const broken = fault ? [`It is shown up to its fault: ${fault.message}`] : [];
  const notes = [...broken, ...entry.warnings.map(explain)];
  return add("analysis", title, facts, { document, notes, review: true });
}

/**
 * The address of what a file holds, unless there is a choice to make.
 * @param {Opened} opened
 */
export async function keepOnly(opened) {
  if (opened.kind === "rules") {
    if (opened.warning) notify(explain(opened.warning));
    return add("boards", opened.name, "", { text: opened.text });
  }
  return opened.entries.length === 1 ? keepEntry(opened.entries[0]) : null;
}

/**
 * What was last listed, so that its screen need not read it again.
 * @type {{ address: string, opened: Opened } | null}
 */
export let listed = null;

/**
 * Saves what a file holds, and goes there. False if a game in it has a fault.
 * @param {File} file
 */
async function openFile(file) {
  const { name, size } = file;
  try {
    if (name.endsWith(".jsonl")) {
      const { added, present } = await importAll(file);
      notify(`Imported: ${added}. Here already: ${present}.`);
      visit("#saved");
      return true;
    }
    if (size > hello.maxFileBytes) {
      throw new Error(`a file may be ${hello.maxFileBytes >> 20} MiB at most`);
    }
    const link = size < MAX_LINK_BYTES && linkIn(await file.text());
    if (link) {
      visit(link);
      return true;
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    const opened = await ask("opened", { ask: "open", name }, { file: bytes });
    let address = await keepOnly(opened);
    if (address === null) {
      address = await add("games", name, `${Math.ceil(size / 1000)} kB`, { bytes });
      listed = { address, opened };
    }
    visit(address);
    return opened.kind === "rules" || opened.entries.every(({ fault }) => !fault);
  } catch (error) {
    throw new Error(`Cannot open “${name}”. ${explain(error)}`, { cause: error });
  }
}

/** @param {string} text */
export function openText(text) {
  return openFile(new File([text], "Pasted text"));
}

/**
 * All are kept, and the last is shown.
 * @param {Iterable<File>} files
 */
async function openFiles(files) {
  for (const file of [...files]) await openFile(file).catch((error) => notify(explain(error)));
}

/** @param {string} label */
export function fileChooser(label) {
  const input = h("input", { type: "file", multiple: true, hidden: true });
  input.addEventListener("change", async () => {
    await openFiles(input.files ?? []);
    input.value = "";
  });
  return [button(label, () => input.click()), input];
}

/** @param {DataTransfer | null} data */
function take(data) {
  const text = data?.getData("text/plain").trim() ? data.getData("text/plain") : null;
  if (data?.files.length) return openFiles(data.files);
  return text && openText(text);
}

export function acceptFiles() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (takesText(event.target) && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer);
  });
  addEventListener("paste", (event) => takesText(event.target) || take(event.clipboardData));
}
