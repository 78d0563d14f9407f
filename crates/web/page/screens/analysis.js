// The analysis board, with the engine and the review.

import { ask } from "../backend.js";
import { USUAL_ORIGIN } from "../choices.js";
import { button, h } from "../dom.js";
import { Game } from "../game.js";
import { Keeper } from "../keeper.js";
import { bindKeys, keysButton } from "../keys.js";
import { tabMemory } from "../memory.js";
import { positionOf } from "../modes.js";
import { annotations } from "../panels/annotations.js";
import { enginePanel } from "../panels/engine.js";
import { moveList } from "../panels/moves.js";
import { reviewPanel } from "../panels/review.js";
import { sharing } from "../panels/share.js";
import { table } from "../panels/table.js";
import { Reviewer } from "../reviewer.js";
import { addressOf, visit } from "../routes.js";
import { Slot } from "../store.js";
import { latestLink } from "../work.js";

/** @import { Shortcut } from "../keys.js" */
/** @import { Screen } from "../routes.js" */

/** @type {Screen} It is saved from its first edit on. */
export async function newAnalysis(route, left) {
  const origin = (await positionOf(route, left)) ?? USUAL_ORIGIN;
  const [outcome, back] = await Promise.all([
    ask("outcome", { ask: "start", origin, choices: null }),
    latestLink("analysis", "Back to your last analysis"),
  ]);
  return screen(new Keeper(new Slot("analysis"), outcome, left), back);
}

/** @type {Screen} */
export async function analysis({ id }, left) {
  return screen(await Keeper.open("analysis", id, left));
}

/**
 * @param {Keeper} keeper
 * @param {HTMLElement} [back] Shown until there is work of its own.
 */
async function screen(keeper, back) {
  const [game, { slot, left }] = [new Game(keeper), keeper];
  const [{ notes = [], review }, { cross }] = [keeper.outcome.work, game.study.board];
  keeper.listen(({ saving }) => saving && back?.remove());
  const seen = tabMemory.get(`view.${slot.id}`, { at: game.at, seat: 0 });
  game.seat = seen.seat;
  game.go(seen.at);
  const remember = () => tabMemory.set(`view.${slot.id}`, { at: game.at, seat: game.seat });
  left.addEventListener("abort", remember);
  document.addEventListener("visibilitychange", remember, { signal: left });

  /** @param {string[]} moves */
  const play = (moves, at = game.at) => game.play(moves, at);
  // The list comes first: it measures itself, which is quick while nothing else has changed.
  const list = moveList(game);
  const board = table(game, { play: (move) => play([move.id]) }, left);
  const reviewer = new Reviewer(game);
  const findings = reviewPanel(game, reviewer, play);
  const editor = annotations(game);

  const { arrows } = board.view;
  const engine = enginePanel(game, play, (move) => arrows.set("best", move), left);
  const showBetter = () =>
    arrows.set("better", reviewer.judgements[game.at - 1]?.better[0]?.action ?? null);
  game.watch("step", showBetter);

  reviewer.onChange = () => {
    findings.show();
    list.setMarks([null, ...reviewer.judgements.map(({ mark }) => mark)]);
    showBetter();
  };
  if (cross) await reviewer.recall();

  /** @param {string} screen */
  const goOnIn = async (screen) => {
    const { origin } = await game.details();
    if (origin) visit(addressOf(screen, origin));
  };
  const share = sharing(game);
  /** @type {Shortcut[]} */
  const shortcuts = [
    ...board.shortcuts,
    [["L"], "Engine on or off", engine.toggle],
    [["Space"], "Play the engine's move", engine.playBest],
    ...editor.shortcuts,
    share.shortcut,
  ];
  if (cross) {
    shortcuts.push(
      [["R"], "Start or stop the review", findings.toggle],
      [["N"], "Next marked move", findings.nextMarked],
    );
  }
  bindKeys(shortcuts, left);

  const actions = h(
    "div",
    { class: "buttons" },
    share.element,
    cross && button("Set up", () => goOnIn("setup")),
    cross && button("Play from here", () => goOnIn("play")),
    keysButton(shortcuts),
  );
  const remarks = notes.map((note) => h("p", {}, note));
  const noted = remarks.length > 0 && h("div", { class: "notes panel", tabindex: 0 }, remarks);
  const about = h(
    "section",
    { class: "about panel" },
    h("h1", { dir: "auto" }, game.study.title),
    actions,
    back,
  );
  const side = h("div", { class: "side panel" }, engine.element, list.element, editor.element);
  const aside = h("div", { class: "aside" }, noted, about, cross && findings.element);
  const classes = cross
    ? `desk three-columns${review ? " reviewed" : ""}`
    : "desk wide two-columns";
  return h("div", { class: classes }, board.element, board.controls, side, aside);
}
