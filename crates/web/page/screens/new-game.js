// The form that starts a four-player game.

import { ask, hello } from "../backend.js";
import { DEFAULT_POSITION, MODES, seatChoice } from "../choices.js";
import { buttonRow, field, fieldRow, h, select } from "../dom.js";
import { resolvePosition } from "../modes.js";
import { latestLink, startMatch } from "../new-work.js";
import { settings } from "../preferences.js";
import { once } from "../routes.js";
import { sideMark } from "../sides.js";

/** @import { Study, Terms } from "../../generated/messages.js" */
/** @import { Screen } from "../routes.js" */

/** @type {Screen} */
export async function newGame(route, lifetime) {
  const linked = await resolvePosition(route, lifetime);
  const last = settings.get("play", {
    mode: "teams",
    start: DEFAULT_POSITION.fen,
    seats: /** @type {Terms["seats"]} */ ([null, 0, 0, 0]),
    minutes: 0,
    seconds: 0,
  });
  const mode = select(MODES, last.mode);
  const start = select(
    hello.starts.map(([name, fen]) => [fen, name]),
    last.start,
  );
  const seats = last.seats.map(seatChoice);
  const number = { type: "number", required: true, min: 0, max: 180 };
  const minutes = h("input", { ...number, step: "any", value: last.minutes });
  const seconds = h("input", { ...number, value: last.seconds });

  const begin = once(async () => {
    const choices = {
      seats: seats.map((seat) => seat.opponent()),
      minutes: minutes.valueAsNumber,
      seconds: seconds.valueAsNumber,
    };
    settings.set("play", { mode: mode.value, start: start.value, ...choices });
    const position = linked ?? { fen: start.value, mode: mode.value, rules: null };
    const { study, work } = await ask("state", { ask: "start", position, choices });
    await startMatch(/** @type {Study} */ (study), /** @type {Terms} */ (work.terms));
  });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    begin();
  }

  const seatFields = seats.map(({ element }, player) =>
    field([sideMark(hello.cross, player), hello.cross.sides[player]], element),
  );
  const back = await latestLink("match", "Back to your last game");
  return h(
    "form",
    { class: "sheet narrow", onsubmit },
    h("h1", {}, linked ? "Play from this position" : "Play"),
    !linked && fieldRow(field("Mode", mode), field("Start", start)),
    fieldRow(seatFields),
    fieldRow(field("Minutes each", minutes), field("Seconds added per move", seconds)),
    h(
      "p",
      { class: "state" },
      "Leave both at 0 for no clocks. In Teams, Red and Yellow play against Blue and Green.",
    ),
    buttonRow(h("button", { class: "primary" }, "Start"), back),
  );
}
