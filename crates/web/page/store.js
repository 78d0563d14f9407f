// Users' work, in the browser's IndexedDB. docs/browser.md gives the format.

import { notify } from "./notices.js";
import { Queue } from "./queue.js";
import { replaceAddress } from "./routes.js";

/** @import { Document, Judgement, Summary } from "../generated/messages.js" */

/**
 * @typedef {{ seats: (number | null)[], increment: number | null }} Terms
 *   A seat is an engine's level, or null for a person. An untimed game has no increment.
 * @typedef {object} Bodies Each kind of work is named after the screen that shows it.
 * @property {{ document: Document, notes: string[], review: boolean }} analysis
 * @property {{ document: Document, terms: Terms }} match
 * @property {{ text: string }} boards
 * @property {{ bytes: Uint8Array<ArrayBuffer> }} games
 * @typedef {{ id: string, revision: number, kind: keyof Bodies, title: string, facts: string,
 *   changed: number }} Label
 * @typedef {{ line: string[], judgements: Judgement[], summaries: Summary[] }} Review
 */

const VERSION = 1;
const TABLES = ["labels", "bodies", "reviews"];

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

async function open() {
  const request = indexedDB.open("quadrille", VERSION);
  request.onupgradeneeded = () => TABLES.forEach((name) => request.result.createObjectStore(name));
  const opened = await done(request).catch((error) => {
    if (error.name !== "VersionError") throw error;
    throw new Error("this browser's saved work is of a later version of Quadrille");
  });
  opened.onversionchange = () => {
    opened.close();
    database = undefined;
  };
  return opened;
}

/**
 * Runs `steps` as one transaction.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(tables: Record<string, IDBObjectStore>) => Promise<Result>} steps
 */
async function transact(mode, steps) {
  const transaction = (await (database ??= open())).transaction(TABLES, mode);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const tables = Object.fromEntries(TABLES.map((name) => [name, transaction.objectStore(name)]));
  return (await Promise.all([steps(tables), committed]))[0];
}

/** @returns {Promise<Label[]>} The latest first. */
export async function list() {
  const labels = await transact("readonly", ({ labels }) => done(labels.getAll()));
  return labels.sort((one, other) => other.changed - one.changed);
}

/** @param {string} id */
export function remove(id) {
  return transact("readwrite", async (tables) => TABLES.forEach((it) => tables[it].delete(id)));
}

/**
 * @param {string} id
 * @returns {Promise<Review | undefined>}
 */
export function loadReview(id) {
  return transact("readonly", ({ reviews }) => done(reviews.get(id)));
}

/**
 * @param {string} id
 * @param {Review} review
 */
export function saveReview(id, review) {
  return transact("readwrite", ({ reviews }) => done(reviews.put(review, id)));
}

/**
 * Work that the browser would not take. It lasts as long as the tab.
 * @type {Map<string, [Label, unknown]>}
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

function newId() {
  const words = crypto.getRandomValues(new Uint32Array(2));
  return Array.from(words, (word) => word.toString(36)).join("");
}

/**
 * Where one piece of work is kept.
 * @template {keyof Bodies} Kind
 */
export class Slot {
  #saves = new Queue();
  #revision;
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
   * @param {string} title
   * @param {string} facts
   * @param {Bodies[Kind]} body
   */
  save(title, facts, body) {
    const write = async () => {
      const label = { kind: this.kind, title, facts, changed: Date.now() };
      try {
        await this.#write(label, body);
        unsaved.delete(this.id);
      } catch (error) {
        unsaved.set(this.id, [{ ...label, id: this.id, revision: this.#revision }, body]);
        const cause = error instanceof Error ? error.message : "the browser refuses";
        notify(`Your work is not being saved, so save it as a file before you leave: ${cause}`);
      }
      this.#onSave();
    };
    return guard(this.#saves.add(write));
  }

  /**
   * @param {Omit<Label, "id" | "revision">} label
   * @param {Bodies[Kind]} body
   */
  async #write(label, body) {
    const id = await transact("readwrite", async ({ labels, bodies }) => {
      const stored = await done(labels.get(this.id));
      const id = stored && stored.revision !== this.#revision ? newId() : this.id;
      labels.put({ ...label, id, revision: this.#revision + 1 }, id);
      bodies.put(body, id);
      return id;
    });
    if (id !== this.id) notify("Another tab has changed this too. Both versions are under Saved.");
    this.id = id;
    this.#revision++;
  }
}

/**
 * @template {keyof Bodies} Kind
 * @param {Kind} kind
 * @param {string} id
 * @returns {Promise<{ slot: Slot<Kind>, title: string, body: Bodies[Kind] }>}
 */
export async function load(kind, id) {
  const [label, body] =
    unsaved.get(id) ??
    (await transact("readonly", ({ labels, bodies }) =>
      Promise.all([done(labels.get(id)), done(bodies.get(id))]),
    ));
  if (label?.kind !== kind) throw new Error("this browser has no such work saved for this address");
  return { slot: new Slot(kind, label), title: label.title, body };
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
  /** @param {Bodies[keyof Bodies]} it */
  const key = (it) => ("bytes" in it ? it.bytes : JSON.stringify(it));
  for (const label of await list().catch(() => [])) {
    if (label.kind !== kind || label.title !== title || label.facts !== facts) continue;
    const found = await load(kind, label.id);
    if (indexedDB.cmp(key(found.body), key(body)) === 0) return found.slot.address;
  }
  const slot = new Slot(kind);
  await slot.save(title, facts, body);
  return slot.address;
}
