// The game on a screen: its study, the node that is shown, and its edits. Views only listen.

import { ask } from "./backend.js";
import { Queue } from "./queue.js";
import { guard } from "./store.js";
import { Tree } from "./tree.js";

/** @import { Details, Document, Edit, Study } from "../generated/messages.js" */

const UNDO_STEPS = 100;

export class Game {
  #edits = new Queue();
  /** @type {{ edit: (() => void)[], step: (() => void)[] }} */
  #listeners = { edit: [], step: [] };
  /** @type {{ document: Document, at: number, isComment: boolean }[]} */
  #history = [];
  /** @type {{ key: string, details: Promise<Details> } | undefined} */
  #looked;
  /** @type {{ key: string, edit: Edit & { kind: "comment" } } | null} It is not yet sent. */
  #typed = null;
  /** Counts the edits that may have renumbered the nodes. */
  #numbering = 0;
  /** The player who sits at the bottom. */
  seat = 0;

  /**
   * @param {Study} study
   * @param {() => Promise<void>} [save] Called after each edit.
   */
  constructor(study, save) {
    this.study = study;
    this.tree = new Tree(study);
    this.at = study.at;
    this.save = save;
  }

  get node() {
    return this.study.nodes[this.at];
  }

  /** It changes when another position is shown, but not with a comment. */
  get positionKey() {
    return `${this.#numbering}/${this.at}`;
  }

  get canUndo() {
    return this.#history.length > 0;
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

  /** Waits for the edits that are under way. */
  settled() {
    return this.#edits.add(() => {});
  }

  /** The legal moves and the position's text. */
  async details() {
    await this.settled();
    if (this.#looked?.key !== this.positionKey) {
      const details = ask("details", { ask: "look", document: this.study.document, at: this.at });
      this.#looked = { key: this.positionKey, details };
    }
    return this.#looked.details;
  }

  /**
   * @param {Edit} edit
   * @param {number} at
   * @param {boolean} follows Whether to show where the edit leads.
   */
  edit(edit, at = this.at, follows = edit.kind !== "comment") {
    const [numbering, line] = [this.#numbering, this.tree.line(at)];
    const isComment = edit.kind === "comment";
    const make = async () => {
      const node = numbering === this.#numbering ? at : this.tree.find(line);
      if (node === null) throw new Error("that turn has been deleted");
      const { document } = this.study;
      const study = await ask("study", { ask: "edit", document, at: node, edit });
      const before = this.#history.at(-1);
      const typesOn = isComment && before?.isComment && before.at === node;
      if (!typesOn && study.document.text !== document.text) {
        this.#history = [...this.#history.slice(1 - UNDO_STEPS), { document, at: node, isComment }];
      }
      if (!isComment) this.#numbering++;
      await this.#show(study, follows ? study.at : Math.min(this.at, study.nodes.length - 1));
    };
    return guard(this.#edits.add(make));
  }

  /**
   * What is typed while a comment waits its turn joins that edit.
   * @param {string} text
   */
  async comment(text) {
    if (this.#typed?.key === this.positionKey) {
      this.#typed.edit.text = text;
      return;
    }
    this.#typed = { key: this.positionKey, edit: { kind: "comment", text } };
    this.#edits.add(() => (this.#typed = null));
    await this.edit(this.#typed.edit);
  }

  undo() {
    const restore = async () => {
      const before = this.#history.pop();
      if (!before) return;
      const study = await ask("study", { ask: "show", document: before.document });
      this.#numbering++;
      await this.#show(study, before.at);
    };
    return guard(this.#edits.add(restore));
  }

  /**
   * @param {Study} study
   * @param {number} at
   */
  async #show(study, at) {
    this.study = study;
    this.tree = new Tree(study);
    this.at = at;
    this.#listeners.edit.forEach((listener) => listener());
    this.go(at);
    await this.save?.();
  }
}
