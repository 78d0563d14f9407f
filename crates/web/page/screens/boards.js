// Picking or writing a game on another board, and trying it out.

import { Refusal, ask, hello } from "../backend.js";
import { seatChoice } from "../choices.js";
import { button, field, fill, h, select } from "../dom.js";
import { FILE_NAMES, download } from "../download.js";
import { Game } from "../game.js";
import { bindKeys } from "../keys.js";
import { explain } from "../notices.js";
import { fileChooser } from "../opening.js";
import { playInPlace } from "../panels/annotations.js";
import { codeEditor } from "../panels/code.js";
import { table } from "../panels/table.js";
import { pause } from "../queue.js";
import { visit } from "../routes.js";
import { Slot, load } from "../store.js";
import { analyseCopy, startMatch } from "../work.js";

/** @import { Screen } from "../routes.js" */

/** A file is checked when the typing stops for this long. */
const TYPING_TIME = 250;

/** @param {string} name */
function builtIn(name) {
  const text = new Map(hello.games).get(name);
  if (text === undefined) throw new Error(`no game called ${name} is built in`);
  return { slot: new Slot("boards"), title: `My ${name}`, body: { text } };
}

/** @type {Screen} A built-in game is saved from its first edit on. */
export async function boards({ id, query }, left) {
  const name = id ? "" : (query.get("game") ?? "raumschach");
  const { slot, title, body } = id ? await load("boards", id) : builtIn(name);
  slot.holdAddress(left);

  const preview = h("div", { class: "preview" });
  /** @type {Game} */
  let game;
  let [checking, shown] = [new AbortController(), new AbortController()];
  left.addEventListener("abort", () => [checking, shown].forEach((it) => it.abort()));

  /** @param {number} delay */
  async function check(delay) {
    checking.abort();
    const { signal } = (checking = new AbortController());
    for (const exit of exits) exit.disabled = true;
    try {
      await pause(delay);
      game = new Game(await ask("study", { ask: "startOther", rules: editor.text }, { signal }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      preview.classList.add("stale");
      return editor.showFault(explain(error), error.line);
    }
    shown.abort();
    shown = new AbortController();
    const board = table(game, { play: (move) => playInPlace(game, [move.id]) }, shown.signal);
    bindKeys(board.shortcuts, shown.signal);
    fill(preview, board.element, board.controls);
    preview.classList.remove("stale");
    editor.showFault("", null);
    for (const exit of exits) exit.disabled = false;
  }

  const editor = codeEditor(() => {
    choice.value = "";
    slot.save(title, "", { text: editor.text });
    check(TYPING_TIME);
  });
  editor.text = body.text;
  const choice = select(
    [["", title], ...hello.games.map(([it]) => /** @type {[string, string]} */ ([it, it]))],
    name,
    { onchange: () => visit(`#boards?game=${choice.value}`), "data-focus": query.has("game") },
  );
  choice.options[0].hidden = true;
  const seats = [seatChoice(null), seatChoice(1)];
  const terms = () => ({ seats: seats.map((seat) => seat.level()), increment: null });
  const exits = [
    button("Play", () => startMatch(game.study, terms()), { class: "primary" }),
    button("Analyse", () => analyseCopy(game, false)),
  ];
  await check(0);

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
    h("div", { class: "buttons" }, exits, ...files),
  );
  return h("div", { class: "desk wide" }, preview, side);
}
