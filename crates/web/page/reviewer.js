// Running the review of a game's main line, and keeping what it finds.

import { ask } from "./backend.js";
import { loadReview, saveReview } from "./store.js";

/** @import { Judgement, Reply, Summary } from "../generated/messages.js" */
/** @import { Game } from "./game.js" */

/**
 * @typedef {{ line: string[], judgements: Judgement[], summaries: Summary[] }} Findings
 *   The judgement of node 1 is first. There are no summaries until the whole line is judged.
 * @typedef {Findings & { isRunning?: boolean, earlier?: Findings }} Review As it is stored.
 *   `earlier` is the last finished review of another line, which an undo may bring back.
 */

/** Between reports of progress, and between saves of it. */
const [SHOWING_TIME, SAVING_TIME] = [250, 1000];

/**
 * What holds of `findings` for another line.
 * @param {Findings} findings
 * @param {string[]} line
 * @returns {Findings}
 */
function fitted({ line: judged, judgements, summaries }, line) {
  const differs = line.findIndex((text, node) => text !== judged[node]);
  const shared = differs < 0 ? line.length : differs;
  const isSame = shared === line.length && shared === judged.length;
  return {
    line,
    judgements: judgements.filter(({ node }) => node < shared),
    summaries: isSame ? summaries : [],
  };
}

export class Reviewer {
  /** @type {Review} An edit of the game takes nothing from it. */
  #kept = { line: [], judgements: [], summaries: [] };
  /** @type {Findings} What holds for the game as it is. */
  #shown = this.#kept;
  /** @type {AbortController | null} */
  #running = null;
  onChange = () => {};

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    game.watch("edit", () => {
      if (String(this.#line) === String(this.#shown.line)) return;
      this.#fit();
      this.stop();
    });
    game.keeper.left.addEventListener("abort", () => this.#running?.abort());
  }

  get judgements() {
    return this.#shown.judgements;
  }

  get summaries() {
    return this.#shown.summaries;
  }

  get isRunning() {
    return this.#running !== null;
  }

  get #line() {
    return this.game.tree.line(this.game.tree.last);
  }

  #fit() {
    const [latest, earlier] = [this.#kept, this.#kept.earlier ?? this.#kept].map((it) =>
      fitted(it, this.#line),
    );
    /** @param {Findings} it */
    const size = (it) => it.judgements.length + it.summaries.length;
    this.#shown = size(earlier) > size(latest) ? earlier : latest;
  }

  /** It can be run again, so nothing is lost if it cannot be kept. */
  #save() {
    return saveReview(this.game.keeper.slot.id, this.#kept).catch(() => {});
  }

  /** Takes up the stored review, and goes on with it if it was running. */
  async recall() {
    const { slot, outcome } = this.game.keeper;
    const kept = /** @type {Review | undefined} */ (await loadReview(slot.id).catch(() => {}));
    this.#kept = kept ?? this.#kept;
    this.#fit();
    if (kept ? kept.isRunning : outcome.work.review) this.run();
    this.onChange();
  }

  stop() {
    if (this.#running) {
      this.#running.abort();
      [this.#running, this.#kept.isRunning] = [null, false];
      this.#save();
    }
    this.onChange();
  }

  async run() {
    const { keeper, tree, study } = this.game;
    if (this.isRunning || keeper.left.aborted || tree.last === 0) return;
    const running = (this.#running = new AbortController());
    const { earlier, ...latest } = this.#kept;
    /** @type {Review} */
    const review = { ...this.#shown, summaries: [], isRunning: true };
    review.earlier = latest.summaries.length > 0 ? latest : earlier;
    this.#kept = this.#shown = review;

    let [isShown, isSaved] = [true, true];
    const timers = [
      setInterval(() => isShown || ((isShown = true), this.onChange()), SHOWING_TIME),
      setInterval(() => isSaved || ((isSaved = true), this.#save()), SAVING_TIME),
    ];
    /** @param {Reply} reply */
    const onReply = ({ kind, value }) => {
      if (kind !== "judgement") return;
      review.judgements[value.node - 1] = value;
      isShown = isSaved = false;
    };
    try {
      this.onChange();
      this.#save();
      const done = review.judgements.map(({ findings }) => findings ?? null);
      const request = /** @type {const} */ ({ ask: "review", document: study.document, done });
      review.summaries = await ask("summaries", request, { signal: running.signal, onReply });
    } finally {
      timers.forEach(clearInterval);
      // A review whose screen was left goes on when the screen is opened again.
      if (keeper.left.aborted) this.#save();
      else if (this.#running === running) this.stop();
    }
  }
}
