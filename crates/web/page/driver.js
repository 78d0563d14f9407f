// Keeps a played game going: it sends the ticks and runs the searches that the back end asks for.

import { ask } from "./backend.js";
import { seed } from "./keeper.js";
import { explain, notify } from "./notices.js";
import { pause } from "./queue.js";
import { now } from "./time.js";

/** @import { Outcome, Search, Study } from "../generated/messages.js" */
/** @import { Keeper } from "./keeper.js" */

/** Between two tries of a search that fails. */
const RETRY_TIME = 2000;

/**
 * Asks until the engine answers, since the game cannot go on without its move.
 * @param {Search} search
 * @param {Study} study
 * @param {AbortSignal} signal
 */
async function decide({ level, clock }, { document }, signal) {
  for (;;) {
    try {
      const request = /** @type {const} */ ({ ask: "think", document, level, seed: seed(), clock });
      return await ask("decision", request, { signal });
    } catch (error) {
      signal.throwIfAborted();
      const notice = notify(`The engine could not move, and will try again. ${explain(error)}`);
      await pause(RETRY_TIME);
      notice.remove();
    }
  }
}

/** @param {Keeper} keeper */
export function drive(keeper) {
  let [ticking, turn] = [0, new AbortController()];

  /**
   * @param {Search} search
   * @param {Study} study
   * @param {AbortSignal} signal
   */
  async function think(search, study, signal) {
    const [decision] = await Promise.all([decide(search, study, signal), pause(search.pace)]);
    if (!signal.aborted) await keeper.act({ kind: "decide", at: study.at, decision });
  }

  /** @param {Outcome} outcome */
  function follow({ play, study }) {
    clearTimeout(ticking);
    if (play?.tick) ticking = setTimeout(() => keeper.act({ kind: "tick" }), play.tick - now());
    if (!study) return;
    turn.abort();
    turn = new AbortController();
    if (play?.search) think(play.search, study, turn.signal);
  }

  keeper.listen(follow);
  follow(keeper.outcome);
  keeper.left.addEventListener("abort", () => {
    clearTimeout(ticking);
    turn.abort();
    keeper.act({ kind: "leave" });
  });
}
