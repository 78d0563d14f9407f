// What is chosen before a game: its mode, its start, and who takes each seat.

import { hello } from "./backend.js";
import { select } from "./dom.js";

/** @import { Opponent, PositionText } from "../generated/messages.js" */

export const MODES = [
  ["teams", "Teams"],
  ["ffa", "Free-for-all"],
];

/** @type {PositionText} */
export const DEFAULT_POSITION = { fen: hello.starts[0][1], mode: "teams", rules: null };

/**
 * A drop-down list of who takes a seat: a person (null), the engine at one of its levels, or a bot.
 * @param {Opponent | null} chosen
 */
export function seatChoice(chosen) {
  const engines = hello.levels.map((name, level) => [String(level), `Engine: ${name}`]);
  const bots = hello.bots.map((name) => [JSON.stringify(name), `Bot: ${name}`]);
  // The last game's bot may no longer be offered.
  const offered = typeof chosen === "string" && !hello.bots.includes(chosen) ? 0 : chosen;
  const element = select([["null", "Person"], ...engines, ...bots], JSON.stringify(offered));
  return { element, opponent: () => /** @type {Opponent | null} */ (JSON.parse(element.value)) };
}
