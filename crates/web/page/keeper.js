// Carries work between the back end, which decides all about it, and the store. No screen saves.

import { ask } from "./backend.js";
import { confirmed } from "./dialogs.js";
import { Queue } from "./queue.js";
import { Slot, guard, load } from "./store.js";
import { now, standStill } from "./time.js";

/** @import { Action, Outcome, Question, Work } from "../generated/messages.js" */

/**
 * @typedef {"analysis" | "match" | "boards"} Kind
 * @typedef {Action | (() => Action)} Order A function is called when the action's turn has come.
 * @typedef {(outcome: Outcome, action: Action) => void} Listener
 */

/** A back end that takes longer than this is out of reach, though the connection may stand. */
const PATIENCE = 2000;
/** Nobody would miss these, so the browser need not ask before it leaves the page. */
const ROUTINE = ["tick", "decide", "leave"];

/** One for all work, so that a screen opens what the screen before it has last done. */
const actions = new Queue();

export const seed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * @param {Work} work
 * @param {Action} action
 */
async function send(work, action, time = now(), isSure = false) {
  const moment = { now: time, seed: seed(), isSure };
  const asked = ask("outcome", { ask: "act", work, action, moment });
  const late = setTimeout(() => standStill(asked), PATIENCE);
  return asked.finally(() => clearTimeout(late));
}

export class Keeper {
  /** @type {[Listener, AbortSignal][]} */
  #listeners = [];
  /** @type {{ key: string, order: Order } | null} Typing that is not yet sent. */
  #typed = null;
  #isAsking = false;
  #facts = "";

  /**
   * @param {Slot<Kind>} slot
   * @param {Outcome} outcome Of opening the work.
   * @param {AbortSignal} left
   * @param {string} [title] Without one, the work is named after its game.
   */
  constructor(slot, outcome, left, title) {
    this.slot = slot;
    this.outcome = outcome;
    this.left = left;
    this.title = title ?? outcome.study?.title ?? "";
    slot.holdAddress(left);
    this.#take(outcome, { kind: "open" });
    left.throwIfAborted();
  }

  /**
   * @param {Kind} kind
   * @param {string} id
   * @param {AbortSignal} left
   */
  static async open(kind, id, left) {
    await actions.add(() => {});
    const { slot, title, body } = await load(kind, id);
    const outcome = await send(body, { kind: "open" });
    return new Keeper(slot, outcome, left, title);
  }

  /**
   * A game file that is saved from its first change on.
   * @param {string} title
   * @param {string} text
   * @param {AbortSignal} left
   */
  static async begin(title, text, left) {
    return new Keeper(new Slot("boards"), await send({ text }, { kind: "open" }), left, title);
  }

  /**
   * Calls `listener` after each action.
   * @param {Listener} listener
   */
  listen(listener, until = this.left) {
    this.#listeners = this.#listeners.filter(([, signal]) => !signal.aborted);
    this.#listeners.push([listener, until]);
  }

  /** Waits for the actions that are under way. */
  settled() {
    return actions.add(() => {});
  }

  /**
   * Takes an action, and first asks the person if the back end has a question about it.
   * @param {Order} order
   * @param {Question} [known] The question, if the back end has told it beforehand.
   */
  async act(order, known) {
    const question = known ?? (await this.#queue(order, false)).question;
    if (!question || this.#isAsking || this.left.aborted) return;
    this.#isAsking = true;
    const isSure = await confirmed(question.text, question.yes);
    this.#isAsking = false;
    if (isSure) await this.#queue(order, true);
  }

  /**
   * An action that replaces the one before it, if that has the same key and is not yet sent.
   * @param {string} key
   * @param {Order} order
   */
  async type(key, order) {
    if (this.#typed?.key === key) {
      this.#typed.order = order;
      return;
    }
    const typed = { key, order };
    const acted = this.act(() => {
      if (this.#typed === typed) this.#typed = null;
      return actionOf(typed.order);
    });
    this.#typed = typed;
    await acted;
  }

  /**
   * @param {Order} order
   * @param {boolean} isSure
   */
  #queue(order, isSure) {
    const time = now();
    this.#typed = null;
    const acted = actions.add(async () => {
      const action = actionOf(order);
      return this.#take(await send(this.outcome.work, action, time, isSure), action);
    });
    return "kind" in order && ROUTINE.includes(order.kind) ? acted : guard(acted);
  }

  /**
   * @param {Outcome} outcome
   * @param {Action} action
   */
  #take(outcome, action) {
    const { work, saving, study } = (this.outcome = outcome);
    this.#facts = study?.facts ?? this.#facts;
    if (saving === "revision") this.slot.save(this.title, this.#facts, work);
    if (saving === "time") this.slot.refresh(work);
    for (const [listener, until] of [...this.#listeners]) {
      if (!until.aborted) listener(outcome, action);
    }
    return outcome;
  }
}

/** @param {Order} order */
function actionOf(order) {
  return "kind" in order ? order : order();
}
