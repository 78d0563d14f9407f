// The choices before a four-player game.

import { ask, hello } from "../backend.js";
import { MODES, USUAL_ORIGIN, seatChoice, seatTitle } from "../choices.js";
import { field, h, select } from "../dom.js";
import { settings } from "../memory.js";
import { originOf } from "../routes.js";
import { sideMark } from "../sides.js";
import { latestLink, startMatch } from "../work.js";

/** @import { Screen } from "../routes.js" */

/** @type {Screen} */
export async function newGame(route) {
  const given = originOf(route);
  const last = settings.get("play", {
    mode: "teams",
    start: USUAL_ORIGIN.fen,
    seats: [null, 0, 0, 0],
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

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const chosen = {
      mode: mode.value,
      start: start.value,
      seats: seats.map((seat) => seat.level()),
      minutes: minutes.valueAsNumber,
      seconds: seconds.valueAsNumber,
    };
    settings.set("play", chosen);
    const isTimed = chosen.minutes > 0;
    /** @type {[string, string][]} */
    const tags = hello.cross.sides.map((side, it) => [side, seatTitle(chosen.seats, it) ?? side]);
    if (isTimed) tags.push(["TimeControl", `${chosen.minutes}+${chosen.seconds}`]);
    const origin = given ?? { fen: chosen.start, mode: chosen.mode, rules: null };
    const study = await ask("study", { ask: "start", origin, tags });
    await startMatch(study, {
      seats: chosen.seats,
      increment: isTimed ? 1000 * chosen.seconds : null,
    });
  }

  const seatFields = seats.map(({ element }, player) =>
    field([sideMark(hello.cross, player), hello.cross.sides[player]], element),
  );
  const back = await latestLink("match", "Back to your last game");
  return h(
    "form",
    { class: "sheet narrow", onsubmit },
    h("h1", {}, given ? "Play from this position" : "Play"),
    !given && h("div", { class: "fields" }, field("Mode", mode), field("Start", start)),
    h("div", { class: "fields" }, seatFields),
    h(
      "div",
      { class: "fields" },
      field("Minutes each, or 0 for no clocks", minutes),
      field("Seconds added a move", seconds),
    ),
    h("p", { class: "state" }, "In Teams, Red and Yellow play against Blue and Green."),
    h("div", { class: "buttons" }, h("button", { class: "primary" }, "Start"), back),
  );
}
