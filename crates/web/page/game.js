// The game on a screen: its study, and the node that is shown. Views only listen.

import { ask } from "./backend.js";
import { Tree } from "./tree.js";

/** @import { Action, Details, Edit, Study } from "../generated/messages.js" */
/** @import { Keeper } from "./keeper.js" */

/** After these the board shows where they have led, whichever turn it showed before. */
const LEADING = ["edit", "undo", "redo", "takeBack"];

export class Game {
  /** @type {{ edit: (() => void)[], step: (() => void)[] }} */
  #listeners = { edit: [], step: [] };
  /** @type {{ key: string, details: Promise<Details> } | undefined} */
  #looked;
  /** Counts the edits that may have renumbered the nodes. */
  #numbering = 0;
  /** The player who sits at the bottom. */
  seat = 0;

  /**
   * @param {Keeper} keeper Its latest outcome must have a study.
   * @param {AbortSignal} [until]
   */
  constructor(keeper, until) {
    this.keeper = keeper;
    this.study = /** @type {Study} */ (keeper.outcome.study);
    this.tree = new Tree(this.study);
    this.at = this.study.at;
    keeper.listen(({ study }, action) => study && this.#show(study, action), until);
  }

  get node() {
    return this.study.nodes[this.at];
  }

  /** It changes when another position is shown, but not with a comment. */
  get positionKey() {
    return `${this.#numbering}/${this.at}`;
  }

  /**
   * Calls `listener` now and after each such change. An edit is followed by a step.
   * @param {"edit" | "step"} change
   * @param {() => void} listener
   */
  watch(change, listener) {
    this.#listeners[change].push(listener);
    listener();
  }

  /** @param {number | null | undefined} at */
  go(at) {
    if (at == null || !this.study.nodes[at]) return;
    this.at = at;
    this.#listeners.step.forEach((listener) => listener());
  }

  turnBoard() {
    this.seat = (this.seat + 1) % this.study.players.length;
    this.go(this.at);
  }

  /** The legal moves and the position's text. */
  async details() {
    await this.keeper.settled();
    if (this.#looked?.key !== this.positionKey) {
      const details = ask("details", { ask: "look", document: this.study.document, at: this.at });
      this.#looked = { key: this.positionKey, details };
    }
    return this.#looked.details;
  }

  /** @param {Edit} edit */
  edit(edit, at = this.at) {
    return this.keeper.act(this.#order(edit, at));
  }

  /** @param {string[]} moves */
  play(moves, at = this.at) {
    return this.edit({ kind: "play", moves, clock: null }, at);
  }

  /** @param {string} text */
  comment(text) {
    return this.keeper.type(this.positionKey, this.#order({ kind: "comment", text }, this.at));
  }

  /**
   * Earlier edits may renumber the nodes while this one waits.
   * @param {Edit} edit
   * @param {number} at
   * @returns {() => Action}
   */
  #order(edit, at) {
    const [numbering, line] = [this.#numbering, this.tree.line(at)];
    return () => {
      const node = numbering === this.#numbering ? at : this.tree.find(line);
      if (node === null) throw new Error("that turn has been deleted");
      return { kind: "edit", at: node, edit };
    };
  }

  /**
   * @param {Study} study
   * @param {Action} action
   */
  #show(study, action) {
    const isComment = action.kind === "edit" && action.edit.kind === "comment";
    const follows = !isComment && (LEADING.includes(action.kind) || this.at === this.tree.last);
    if (!isComment) this.#numbering++;
    this.study = study;
    this.tree = new Tree(study);
    this.at = follows ? study.at : Math.min(this.at, study.nodes.length - 1);
    this.#listeners.edit.forEach((listener) => listener());
    this.go(this.at);
  }
}
