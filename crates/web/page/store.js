// Saves and loads the user's work. `database.js` holds it: in the server's SQLite file, or on the
// static site in the browser's IndexedDB.

import { database } from "./database.js";
import { explain, notify } from "./notices.js";
import { Queue } from "./queue.js";
import { exportFrom, importInto } from "./store/archive.js";
import { newId } from "./store/merge.js";

/** @import { Bodies, Filter, Label, Review, Stored } from "./store/types.js" */

/**
 * Calls of the database run one at a time, so each read sees the saves that were requested before
 * it.
 */
const steps = new Queue();

/**
 * The labels of the stored work, the most recently changed first.
 * @param {Filter} filter
 */
export function list(filter = {}) {
  return steps.add(() => database.list(filter));
}

/** @param {string} id */
export async function remove(id) {
  await steps.add(() => database.remove(id));
  unsaved.delete(id);
}

/** @param {string} id */
export function loadReview(id) {
  return steps.add(() => database.readReview(id));
}

/**
 * @param {string} id
 * @param {Review} review
 */
export function saveReview(id, review) {
  return steps.add(() => database.writeReview(id, review));
}

/** All work, as one file. */
export function exportAll() {
  return steps.add(() => exportFrom(database));
}

/**
 * Adds the work in a file from `exportAll`, and replaces nothing. Returns a summary for the user.
 * @param {Blob} file
 */
export async function importAll(file) {
  const { added, present } = await warnBeforeUnload(steps.add(() => importInto(database, file)));
  return `Imported: ${added}. Here already: ${present}.`;
}

/**
 * Work that could not be saved, by id. It is kept in memory until the tab closes.
 * @type {Map<string, Stored>}
 */
const unsaved = new Map();
let unfinished = 0;

addEventListener("beforeunload", (event) => {
  if (unfinished > 0 || unsaved.size > 0) event.preventDefault();
});

/**
 * Makes the browser ask before it leaves the page, until `change` is complete.
 * @template Result
 * @param {Promise<Result>} change
 */
export function warnBeforeUnload(change) {
  unfinished++;
  return change.finally(() => unfinished--);
}

/**
 * @param {Stored} work
 * @param {unknown} error
 */
function keepInTab(work, error) {
  unsaved.set(work.label.id, work);
  notify(`Your work is not being saved, so save it as a file before you leave. ${explain(error)}`);
}

/**
 * The place in the store of one piece of work. If another tab saves there first, the slot moves to
 * a new id.
 * @template {keyof Bodies} Kind
 */
export class Slot {
  #revision;
  /** @type {{ title: string, facts: string, body: Bodies[Kind] } | null} Not yet written. */
  #waiting = null;
  #saves = 0;

  /**
   * @param {Kind} kind
   * @param {Label} [label] The stored label, for work that is saved already.
   */
  constructor(kind, label) {
    this.kind = kind;
    this.id = label?.id ?? newId();
    this.#revision = label?.revision ?? 0;
  }

  get address() {
    return `#${this.kind}/${this.id}`;
  }

  /**
   * Saves a new revision. If several saves are waiting for the disk, only the last is written.
   * @param {string} title
   * @param {string} facts
   * @param {Bodies[Kind]} body
   */
  save(title, facts, body) {
    this.#waiting = { title, facts, body };
    this.#saves++;
    return warnBeforeUnload(steps.add(() => this.#writeWaiting()));
  }

  /**
   * Stores a change that the user did not make, such as a clock's time. The revision stays the
   * same, so two tabs that only watch one game do not conflict. The change is dropped if the work
   * has been saved meanwhile.
   * @param {Bodies[Kind]} body
   */
  async refresh(body) {
    const saves = this.#saves;
    const write = async () => {
      if (saves === this.#saves) await database.refresh(this.id, this.#revision, body);
    };
    await steps.add(write).catch(() => {});
  }

  async #writeWaiting() {
    if (!this.#waiting) return;
    const { body, ...names } = this.#waiting;
    const { id, kind } = this;
    const label = { id, revision: this.#revision, kind, ...names, changed: Date.now() };
    this.#waiting = null;
    try {
      await this.#write({ ...label, revision: this.#revision + 1 }, body);
      unsaved.delete(id);
    } catch (error) {
      keepInTab({ label, body }, error);
    }
  }

  /**
   * @param {Label} label
   * @param {Bodies[Kind]} body
   */
  async #write(label, body) {
    let kept = await database.write({ label, body }, this.#revision);
    while (!kept) kept = await database.write({ label: { ...label, id: newId() }, body }, 0);
    [this.id, this.#revision] = [kept.id, kept.revision];
    if (kept.id === label.id) return;
    const review = await database.readReview(label.id);
    if (review) await database.writeReview(kept.id, review);
    // The notice comes last, since the tab's address moves to the new id only when this save ends.
    notify("Another tab has changed this too. Both versions are under Saved.");
  }
}

/**
 * @template {keyof Bodies} Kind
 * @param {Kind} kind
 * @param {string} id
 */
export async function load(kind, id) {
  const found = await steps.add(() => unsaved.get(id) ?? database.read(id));
  if (found?.label.kind !== kind)
    throw new Error("no such work is saved; it may have been deleted");
  const body = /** @type {Bodies[Kind]} */ (found.body);
  return { slot: new Slot(kind, found.label), title: found.label.title, body };
}

/**
 * Saves new work, and returns its address. If identical work is stored already, returns that work's
 * address.
 * @template {keyof Bodies} Kind
 * @param {Kind} kind
 * @param {string} title
 * @param {string} facts
 * @param {Bodies[Kind]} body
 */
export async function add(kind, title, facts, body) {
  const label = { id: newId(), revision: 1, kind, title, facts, changed: Date.now() };
  const { id } = await warnBeforeUnload(steps.add(() => database.add({ label, body }))).catch(
    (error) => {
      keepInTab({ label, body }, error);
      return label;
    },
  );
  return `#${kind}/${id}`;
}
