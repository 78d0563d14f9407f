// Picking or writing a game on another board, and trying it out.

import { hello } from "../backend.js";
import { seatChoice } from "../choices.js";
import { button, field, fill, h, select, setText } from "../dom.js";
import { FILE_NAMES, download } from "../download.js";
import { Game } from "../game.js";
import { Keeper } from "../keeper.js";
import { bindKeys } from "../keys.js";
import { explain } from "../notices.js";
import { fileChooser } from "../opening.js";
import { codeEditor } from "../panels/code.js";
import { table } from "../panels/table.js";
import { undoing } from "../panels/undo.js";
import { exit, visit } from "../routes.js";
import { analyseCopy, startMatch } from "../work.js";

/** @import { Outcome, Study } from "../../generated/messages.js" */
/** @import { Screen } from "../routes.js" */

/** A fault is shown when the typing stops for this long. */
const TYPING_TIME = 250;

/**
 * @param {string} name
 * @param {AbortSignal} left
 */
function builtIn(name, left) {
  const text = new Map(hello.games).get(name);
  if (text === undefined) throw new Error(`no game called ${name} is built in`);
  return Keeper.begin(`My ${name}`, text, left);
}

/** @param {number} count */
function forbiddenNote(count) {
  const moves = count === 1 ? "1 more move was" : `${count} more moves were`;
  return count > 0 ? `${moves} played here, which this file does not allow.` : "";
}

/** @type {Screen} A built-in game is saved from its first change on. */
export async function boards({ id, query }, left) {
  const name = id ? "" : (query.get("game") ?? "raumschach");
  const keeper = await (id ? Keeper.open("boards", id, left) : builtIn(name, left));

  const preview = h("div", { class: "preview" });
  const forbidden = h("p", { class: "legend", role: "status" });
  const undo = undoing(keeper);
  /** @type {Game | undefined} */
  let game;
  let [shown, typing] = [new AbortController(), 0];

  function showBoard() {
    shown.abort();
    shown = new AbortController();
    const until = AbortSignal.any([shown.signal, left]);
    const tried = (game = new Game(keeper, until));
    const board = table(tried, { play: (move) => tried.play([move.id]) }, until);
    bindKeys([...board.shortcuts, ...undo.shortcuts], until);
    fill(preview, board.element, board.controls, forbidden);
  }

  /** @param {Outcome} outcome */
  function showFault({ fault }) {
    preview.classList.toggle("stale", (preview.inert = fault !== null));
    editor.showFault(fault ? explain(fault.message) : "", fault?.line ?? null);
  }

  /** @param {Outcome} outcome */
  function show(outcome) {
    const { study, fault, saving } = outcome;
    if (study && JSON.stringify(study.board) !== JSON.stringify(game?.study.board)) showBoard();
    if (saving) choice.value = "";
    setText(forbidden, forbiddenNote(outcome.forbidden));
    for (const it of exits) it.disabled = fault !== null;
    clearTimeout(typing);
    if (fault && saving) typing = setTimeout(showFault, TYPING_TIME, outcome);
    else showFault(outcome);
  }

  const editor = codeEditor(() => keeper.type("file", { kind: "write", text: editor.text }));
  editor.text = keeper.outcome.work.text ?? "";
  const builtIns = hello.games.map(([it]) => /** @type {[string, string]} */ ([it, it]));
  const choice = select([["", keeper.title], ...builtIns], name, {
    onchange: () => visit(`#boards?game=${choice.value}`),
    "data-focus": query.has("game"),
  });
  choice.options[0].hidden = true;
  const seats = [seatChoice(null), seatChoice(1)];
  const terms = () => ({ seats: seats.map((seat) => seat.level()), increment: null });
  /** @param {(study: Study) => Promise<void>} goOn */
  const leaveFor = (goOn) =>
    exit(async () => {
      await keeper.settled();
      if (!game || keeper.outcome.fault) throw new Error("the game file has a fault");
      await goOn(game.study);
    });
  const play = leaveFor((study) => startMatch(study, terms()));
  const analyse = leaveFor((study) => analyseCopy(study, false));
  const exits = [button("Play", play, { class: "primary" }), button("Analyse", analyse)];
  keeper.listen(({ work }, { kind }) => {
    if (kind === "undo" || kind === "redo") editor.text = work.text ?? "";
  });
  keeper.listen(show);
  show(keeper.outcome);

  const files = [
    fileChooser("Open"),
    button("Save", () => download(FILE_NAMES.rules, editor.text)),
  ];
  const side = h(
    "div",
    { class: "side panel form" },
    h("h1", {}, "Other boards"),
    field("Game", choice),
    editor.element,
    h(
      "div",
      { class: "fields" },
      field("White", seats[0].element),
      field("Black", seats[1].element),
    ),
    h("div", { class: "buttons" }, exits, ...files, undo.element),
  );
  return h("div", { class: "desk wide" }, preview, side);
}
