// What a place that keeps work must do.

/** @import { Review } from "../reviewer.js" */
/** @import { Bodies, Label } from "../store.js" */

/**
 * @typedef {Bodies[keyof Bodies]} Body
 * @typedef {{ label: Label, body: Body }} Stored
 * @typedef {Stored & { review: Review | null }} Whole
 * @typedef {{ kind?: Label["kind"], limit?: number }} Filter
 * @typedef {{ id: string, revision: number, isWritten: boolean }} Kept
 *   Where a body is kept, and whether it had to be written.
 *
 * @typedef {object} Tables Each of these is one transaction.
 * @property {(filter: Filter) => Promise<Label[]>} list The latest first.
 * @property {(id: string) => Promise<Stored | null>} read
 * @property {(work: Stored, base: number) => Promise<Kept | null>} write
 *   Saves in place of revision `base`. Null if something else is saved under that id.
 * @property {(work: Stored) => Promise<Kept>} add Saves new work, unless the same is there already.
 * @property {(id: string, revision: number, body: Body) => Promise<unknown>} refresh
 *   Replaces the body of that revision, if it is still the latest, and leaves its label.
 * @property {(id: string) => Promise<unknown>} remove
 * @property {(id: string) => Promise<Review | null>} readReview
 * @property {(id: string, review: Review) => Promise<unknown>} writeReview
 *
 * @typedef {object} Host
 * @property {(number: string) => Promise<{ name: string, bytes: Uint8Array<ArrayBuffer> }>} given
 * @property {() => Promise<string>} whereabouts
 *
 * @typedef {Tables & Host} Shelf
 */

export {};
