// The analysis board, with the engine and the review.

import { ask, hello } from "../backend.js";
import { confirmed } from "../dialogs.js";
import { button, h } from "../dom.js";
import { Game } from "../game.js";
import { bindKeys, showKeys } from "../keys.js";
import { tabMemory } from "../memory.js";
import { annotations } from "../panels/annotations.js";
import { enginePanel } from "../panels/engine.js";
import { moveList } from "../panels/moves.js";
import { reviewPanel } from "../panels/review.js";
import { share } from "../panels/share.js";
import { table } from "../panels/table.js";
import { Reviewer } from "../reviewer.js";
import { addressOf, originOf, visit } from "../routes.js";
import { Slot, load } from "../store.js";
import { latestLink } from "./saved.js";

/** @import { Move, Study } from "../../generated/messages.js" */
/** @import { Shortcut } from "../keys.js" */
/** @import { Screen } from "../routes.js" */
/** @import { Bodies } from "../store.js" */

/** @type {Screen} It is saved from its first edit on. */
export async function newAnalysis(route, left) {
  const origin = originOf(route) ?? { fen: hello.starts[0][1], mode: "teams", rules: null };
  const study = await ask("study", { ask: "start", origin, tags: [] });
  const back = await latestLink("analysis", "Back to your last analysis");
  return screen(study, new Slot("analysis"), { notes: [], review: false }, left, back);
}

/** @type {Screen} */
export async function analysis({ id }, left) {
  const { slot, body } = await load("analysis", id);
  return screen(await ask("study", { ask: "show", document: body.document }), slot, body, left);
}

/**
 * Where a game keeps no variations, other moves take the place of those that followed.
 * @param {Game} game
 * @param {string[]} moves
 */
export async function playInPlace(game, [...moves]) {
  while (moves.length > 0 && game.study.nodes[game.at + 1]?.text === moves[0]) {
    game.go(game.at + 1);
    moves.shift();
  }
  if (moves.length === 0) return;
  if (game.at < game.tree.last) {
    const question = "A game on this board keeps no variations. Replace the later moves?";
    if (!(await confirmed(question, "Replace"))) return;
    await game.edit({ kind: "delete" }, game.at + 1);
  }
  await game.edit({ kind: "play", moves, clock: null });
}

/**
 * @param {Study} study
 * @param {Slot<"analysis">} slot
 * @param {Omit<Bodies["analysis"], "document">} body
 * @param {AbortSignal} left
 * @param {HTMLElement} [back] Shown until there is work of its own.
 */
async function screen(study, slot, { notes, review }, left, back) {
  const { cross } = study.board;
  const remember = () => tabMemory.set(`view.${slot.id}`, { at: game.at, seat: game.seat });
  /** @type {Game} */
  const game = new Game(study, async () => {
    const { title, document } = game.study;
    back?.remove();
    await slot.save(title, game.tree.facts, { document, notes, review });
    remember();
  });
  slot.holdAddress(left);
  const seen = tabMemory.get(`view.${slot.id}`, { at: game.at, seat: 0 });
  game.seat = seen.seat;
  game.go(seen.at);
  game.watch("step", remember);

  /** @param {string[]} moves */
  const play = (moves, at = game.at) =>
    cross ? game.edit({ kind: "play", moves, clock: null }, at) : playInPlace(game, moves);
  // The list comes first: it measures itself, which is quick while nothing else has changed.
  const list = moveList(game);
  const board = table(game, { play: (move) => play([move.id]) }, left);
  const reviewer = new Reviewer(game, slot, left);
  const findings = reviewPanel(game, reviewer, play);
  const editor = annotations(game);

  /** @type {Move | null} */
  let best = null;
  function showArrows() {
    const better = reviewer.judgements[game.at - 1]?.better[0]?.action;
    board.view.setArrows([
      ...(best ? [{ ...best, kind: /** @type {const} */ ("best") }] : []),
      ...(better ? [{ ...better, kind: /** @type {const} */ ("better") }] : []),
    ]);
  }
  /** @param {Move | null} move */
  function onBest(move) {
    best = move;
    showArrows();
  }
  const engine = enginePanel(game, play, onBest, left);
  game.watch("step", showArrows);

  reviewer.onChange = () => {
    findings.show();
    list.setMarks([null, ...reviewer.judgements.map(({ mark }) => mark)]);
    showArrows();
  };
  if (cross && !(await reviewer.recall()) && review) reviewer.run();
  reviewer.onChange();

  /** @param {string} screen */
  const goOnIn = async (screen) => {
    const { origin } = await game.details();
    if (origin) visit(addressOf(screen, origin));
  };
  /** @type {Shortcut[]} */
  const shortcuts = [
    ...board.shortcuts,
    [["L"], "Engine on or off", engine.toggle],
    [["Space"], "Play the engine's move", engine.playBest],
    ...editor.shortcuts,
    [["S"], "Share", () => share(game)],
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
    button("Share", () => share(game), { title: "S" }),
    cross && button("Set up", () => goOnIn("setup")),
    cross && button("Play from here", () => goOnIn("play")),
    button("Keys", () => showKeys(shortcuts), { class: "for-keyboards", title: "?" }),
  );
  const remarks = notes.map((note) => h("p", {}, note));
  const noted = remarks.length > 0 && h("div", { class: "notes panel", tabindex: 0 }, remarks);
  const about = h(
    "section",
    { class: "about panel" },
    h("h1", { dir: "auto" }, study.title),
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
