// The screen on which a game file is picked or written, and tried out on its board.

import { hello } from "../backend.js";
import { seatChoice } from "../choices.js";
import { Controller } from "../controller.js";
import { button, buttonRow, field, fieldRow, fill, h, select, setText } from "../dom.js";
import { FILE_NAMES, download } from "../download.js";
import { Game } from "../game.js";
import { bindKeys } from "../keys.js";
import { analyseCopy, startMatch } from "../new-work.js";
import { explain } from "../notices.js";
import { fileChooser } from "../opening.js";
import { boardPanel } from "../panels/board.js";
import { codeEditor } from "../panels/code.js";
import { undoButtons } from "../panels/undo.js";
import { once, visit } from "../routes.js";

/** @import { Study, WorkState } from "../../generated/messages.js" */
/** @import { Screen } from "../routes.js" */

/** An error is shown once the typing has stopped for this many milliseconds. */
const TYPING_TIME = 250;

/**
 * @param {string} name
 * @param {AbortSignal} lifetime
 */
function builtIn(name, lifetime) {
  const text = new Map(hello.games).get(name);
  if (text === undefined) throw new Error(`no game called ${name} is built in`);
  return Controller.begin(`My ${name}`, text, lifetime);
}

/** @param {number} count */
function forbiddenNote(count) {
  const moves = count === 1 ? "1 more move was" : `${count} more moves were`;
  return count > 0 ? `${moves} played here, which this file does not allow.` : "";
}

/** @type {Screen} A built-in game is not saved until its first change. */
export async function boards({ id, query }, lifetime) {
  const name = id ? "" : (query.get("game") ?? "raumschach");
  const controller = await (id ? Controller.open("boards", id, lifetime) : builtIn(name, lifetime));

  const preview = h("div", { class: "preview" });
  const forbidden = h("p", { class: "legend", role: "status" });
  const undo = undoButtons(controller);
  /** @type {Game | undefined} */
  let game;
  let [shown, typing] = [new AbortController(), 0];

  function showBoard() {
    shown.abort();
    shown = new AbortController();
    const until = AbortSignal.any([shown.signal, lifetime]);
    const tried = (game = new Game(controller, until));
    const board = boardPanel(tried, { play: (move) => tried.play([move.id]) }, until);
    bindKeys([...board.shortcuts, ...undo.shortcuts], until);
    fill(preview, board.element, board.controls, forbidden);
  }

  /** @param {WorkState} state */
  function showFault({ fault }) {
    preview.classList.toggle("stale", (preview.inert = fault !== null));
    editor.showFault(fault ? explain(fault.message) : "", fault?.line ?? null);
  }

  /** @param {WorkState} state */
  function show(state) {
    const { study, fault, saving } = state;
    if (study && JSON.stringify(study.board) !== JSON.stringify(game?.study.board)) showBoard();
    if (saving) choice.value = "";
    setText(forbidden, forbiddenNote(state.forbidden));
    for (const it of exits) it.disabled = fault !== null;
    clearTimeout(typing);
    if (fault && saving) typing = setTimeout(showFault, TYPING_TIME, state);
    else showFault(state);
  }

  const editor = codeEditor(() => controller.type("file", { kind: "write", text: editor.text }));
  editor.text = controller.state.work.text ?? "";
  const builtIns = hello.games.map(([it]) => [it, it]);
  const choice = select([["", controller.title], ...builtIns], name, {
    onchange: () => visit(`#boards?game=${choice.value}`),
    "data-focus": query.has("game"),
  });
  choice.options[0].hidden = true;
  const seats = [seatChoice(null), seatChoice(1)];
  const terms = () => ({ seats: seats.map((seat) => seat.opponent()), increment: null });
  /** @param {(study: Study) => Promise<void>} goOn */
  const leaveFor = (goOn) =>
    once(async () => {
      await controller.settled();
      if (!game || controller.state.fault) throw new Error("the game file has an error");
      await goOn(game.study);
    });
  const play = leaveFor((study) => startMatch(study, terms()));
  const analyse = leaveFor((study) => analyseCopy(study, false));
  const exits = [button("Play", play, { class: "primary" }), button("Analyse", analyse)];
  controller.listen(({ work }, { kind }) => {
    if (kind === "undo" || kind === "redo") editor.text = work.text ?? "";
  });
  controller.listen(show);
  show(controller.state);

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
    fieldRow(field("White", seats[0].element), field("Black", seats[1].element)),
    buttonRow(exits, ...files, undo.element),
  );
  return h("div", { class: "desk wide" }, preview, side);
}
