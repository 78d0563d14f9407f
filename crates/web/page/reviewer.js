// Running the review of a game's main line, and keeping what it finds.

import { ask } from "./backend.js";
import { loadReview, saveReview } from "./store.js";

/** @import { Judgement, Reply, Summary } from "../generated/messages.js" */
/** @import { Game } from "./game.js" */

/** Between reports of progress. */
const SHOWING_TIME = 250;

export class Reviewer {
  /** @type {Judgement[]} That of node 1 is first. */
  judgements = [];
  /** @type {Summary[]} Empty until the whole line is judged. */
  summaries = [];
  /** @type {string[]} The line that is judged. */
  #line = [];
  /** @type {AbortController | null} */
  #running = null;
  onChange = () => {};

  /**
   * @param {Game} game
   * @param {{ id: string }} slot
   * @param {AbortSignal} left
   */
  constructor(game, slot, left) {
    this.game = game;
    this.slot = slot;
    this.left = left;
    game.watch("edit", () => this.#keepWhatHolds());
    left.addEventListener("abort", () => this.stop());
  }

  get isRunning() {
    return this.#running !== null;
  }

  #keepWhatHolds() {
    const line = this.game.tree.line(this.game.tree.last);
    const differs = line.findIndex((text, node) => text !== this.#line[node]);
    if (differs < 0 && line.length === this.#line.length) return;
    this.judgements = this.judgements.filter(
      ({ node }) => node < (differs < 0 ? line.length : differs),
    );
    [this.#line, this.summaries] = [line, []];
    this.stop();
  }

  /** Takes up a review that was finished before. False if there is none. */
  async recall() {
    const kept = await loadReview(this.slot.id).catch(() => undefined);
    if (!kept) return false;
    [this.#line, this.judgements, this.summaries] = [kept.line, kept.judgements, kept.summaries];
    this.#keepWhatHolds();
    return true;
  }

  stop() {
    this.#running?.abort();
    this.#running = null;
    this.onChange();
  }

  async run() {
    if (this.isRunning || this.left.aborted || this.game.tree.last === 0) return;
    const running = (this.#running = new AbortController());
    let hasNews = false;
    const showing = setInterval(() => {
      if (hasNews) this.onChange();
      hasNews = false;
    }, SHOWING_TIME);
    /** @param {Reply} reply */
    const onReply = ({ kind, value }) => {
      if (kind !== "judgement") return;
      this.judgements[value.node - 1] = value;
      hasNews = true;
    };
    try {
      this.onChange();
      const [{ document }, { signal }] = [this.game.study, running];
      this.summaries = await ask("summaries", { ask: "review", document }, { signal, onReply });
      const { judgements, summaries } = this;
      // It can be run again, so nothing is lost if it cannot be kept.
      await saveReview(this.slot.id, { line: this.#line, judgements, summaries }).catch(() => {});
    } finally {
      clearInterval(showing);
      if (this.#running === running) this.stop();
    }
  }
}
