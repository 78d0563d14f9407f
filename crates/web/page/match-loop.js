// Keeps a played game going: sends the clock ticks and runs the engine searches that the back end
// asks for.

import { ask } from "./backend.js";
import { seed } from "./controller.js";
import { explain, notify } from "./notices.js";
import { pause } from "./queue.js";
import { now } from "./time.js";

/** @import { Search, Study, WorkState } from "../generated/messages.js" */
/** @import { Controller } from "./controller.js" */

/** The milliseconds to wait before a failed search is tried again. */
const RETRY_TIME = 2000;

/**
 * Asks until the engine answers, since the game cannot go on without its move.
 * @param {Search} search
 * @param {Study} study
 * @param {AbortSignal} signal
 */
async function decide({ opponent, clock }, { document }, signal) {
  for (;;) {
    try {
      const request = /** @type {const} */ ({
        ask: "think",
        document,
        opponent,
        seed: seed(),
        clock,
      });
      return await ask("decision", request, { signal });
    } catch (error) {
      signal.throwIfAborted();
      const notice = notify(`The engine could not move, and will try again. ${explain(error)}`);
      await pause(RETRY_TIME);
      notice.remove();
    }
  }
}

/** @param {Controller} controller */
export function runMatch(controller) {
  let [ticking, turn] = [0, new AbortController()];

  /**
   * @param {Search} search
   * @param {Study} study
   * @param {AbortSignal} signal
   */
  async function think(search, study, signal) {
    const [decision] = await Promise.all([decide(search, study, signal), pause(search.pace)]);
    if (!signal.aborted) await controller.act({ kind: "decide", at: study.at, decision });
  }

  /** @param {WorkState} state */
  function follow({ play, study }) {
    clearTimeout(ticking);
    if (play?.tick) ticking = setTimeout(() => controller.act({ kind: "tick" }), play.tick - now());
    if (!study) return;
    turn.abort();
    turn = new AbortController();
    if (play?.search) think(play.search, study, turn.signal);
  }

  controller.listen(follow);
  follow(controller.state);
  controller.lifetime.addEventListener("abort", () => {
    clearTimeout(ticking);
    turn.abort();
    controller.act({ kind: "leave" });
  });
}
