// Users' work. `shelf.js` is where it is kept: the server's SQLite file, or the site's IndexedDB.

import { explain, notify } from "./notices.js";
import { Queue } from "./queue.js";
import { replaceAddress } from "./routes.js";
import { shelf } from "./shelf.js";
import { exportFrom, importInto } from "./store/archive.js";
import { newId } from "./store/merge.js";

/** @import { Work } from "../generated/messages.js" */
/** @import { Review } from "./reviewer.js" */
/** @import { Filter, Stored } from "./store/types.js" */

/**
 * @typedef {object} Bodies Each kind of work is named after the screen that shows it.
 * @property {Work} analysis
 * @property {Work} match
 * @property {Work} boards
 * @property {{ bytes: Uint8Array<ArrayBuffer> }} games
 * @typedef {{ id: string, revision: number, kind: keyof Bodies, title: string, facts: string,
 *   changed: number }} Label
 */

/** One step at a time, so that each read sees the saves that were asked for before it. */
const steps = new Queue();

/**
 * The latest first.
 * @param {Filter} filter
 */
export function list(filter = {}) {
  return steps.add(() => shelf.list(filter));
}

/** @param {string} id */
export function remove(id) {
  return steps.add(() => shelf.remove(id));
}

/** @param {string} id */
export function loadReview(id) {
  return steps.add(() => shelf.readReview(id));
}

/**
 * @param {string} id
 * @param {Review} review
 */
export function saveReview(id, review) {
  return steps.add(() => shelf.writeReview(id, review));
}

/** A file that was named to `quadrille serve`, by the number in its address. */
export const loadGiven = shelf.given;

/** Where work is kept, in words for the user. */
export const whereabouts = shelf.whereabouts;

/** All work, as one file. */
export function exportAll() {
  return steps.add(() => exportFrom(shelf));
}

/**
 * Adds the work in a file from `exportAll`, and replaces nothing.
 * @param {Blob} file
 */
export function importAll(file) {
  return guard(steps.add(() => importInto(shelf, file)));
}

/**
 * Work that could not be saved. It lasts as long as the tab.
 * @type {Map<string, Stored>}
 */
const unsaved = new Map();
let unfinished = 0;

addEventListener("beforeunload", (event) => {
  if (unfinished > 0 || unsaved.size > 0) event.preventDefault();
});

/**
 * Has the browser ask before it leaves the page, until `change` is complete.
 * @template Result
 * @param {Promise<Result>} change
 */
export function guard(change) {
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
 * Where one piece of work is kept.
 * @template {keyof Bodies} Kind
 */
export class Slot {
  #revision;
  /** @type {{ title: string, facts: string, body: Bodies[Kind] } | null} It is not yet written. */
  #waiting = null;
  #saves = 0;
  /** @type {() => void} Called after each save, which may have changed the address. */
  #onSave = () => {};

  /**
   * @param {Kind} kind
   * @param {Label} [label] Of work that is saved already.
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
   * Keeps the tab's address on this work, so that a reload finds it.
   * @param {AbortSignal} left
   */
  holdAddress(left) {
    this.#onSave = () => replaceAddress(this.address, left);
  }

  /**
   * Of several saves that wait for the disk, only the last is written.
   * @param {string} title
   * @param {string} facts
   * @param {Bodies[Kind]} body
   */
  save(title, facts, body) {
    this.#waiting = { title, facts, body };
    this.#saves++;
    return guard(steps.add(() => this.#writeWaiting()));
  }

  /**
   * Stores a change that nobody made, such as a clock's. It counts as no save, so two tabs that
   * only show one game do not come apart. It is dropped if the work has changed meanwhile.
   * @param {Bodies[Kind]} body
   */
  async refresh(body) {
    const saves = this.#saves;
    const write = async () => {
      if (saves === this.#saves) await shelf.refresh(this.id, this.#revision, body);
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
    this.#onSave();
  }

  /**
   * @param {Label} label
   * @param {Bodies[Kind]} body
   */
  async #write(label, body) {
    let kept = await shelf.write({ label, body }, this.#revision);
    while (!kept) kept = await shelf.write({ label: { ...label, id: newId() }, body }, 0);
    [this.id, this.#revision] = [kept.id, kept.revision];
    if (kept.id === label.id) return;
    notify("Another tab has changed this too. Both versions are under Saved.");
    const review = await shelf.readReview(label.id);
    if (review) await shelf.writeReview(kept.id, review);
  }
}

/**
 * @template {keyof Bodies} Kind
 * @param {Kind} kind
 * @param {string} id
 */
export async function load(kind, id) {
  const found = await steps.add(() => unsaved.get(id) ?? shelf.read(id));
  if (found?.label.kind !== kind) throw new Error("there is no such work saved for this address");
  const body = /** @type {Bodies[Kind]} */ (found.body);
  return { slot: new Slot(kind, found.label), title: found.label.title, body };
}

/**
 * Saves new work, and gives its address. Work that is there already, unchanged, is not saved twice.
 * @template {keyof Bodies} Kind
 * @param {Kind} kind
 * @param {string} title
 * @param {string} facts
 * @param {Bodies[Kind]} body
 */
export async function add(kind, title, facts, body) {
  const label = { id: newId(), revision: 1, kind, title, facts, changed: Date.now() };
  const { id } = await guard(steps.add(() => shelf.add({ label, body }))).catch((error) => {
    keepInTab({ label, body }, error);
    return label;
  });
  return `#${kind}/${id}`;
}
