// Setting up a four-player position.

import { Refusal, ask, hello } from "../backend.js";
import { sprite } from "../board/sprites.js";
import { BoardView } from "../board/view.js";
import { MODES, USUAL_ORIGIN } from "../choices.js";
import { button, field, fill, h, select, setText } from "../dom.js";
import { bindKeys } from "../keys.js";
import { tabMemory } from "../memory.js";
import { explain } from "../notices.js";
import { Queue } from "../queue.js";
import { addressOf, originOf, visit } from "../routes.js";
import { sideMark } from "../sides.js";

/** @import { Draft, Move, Origin } from "../../generated/messages.js" */
/** @import { Screen } from "../routes.js" */

/** @typedef {number | "move" | "erase"} Tool A number is a piece to put down. */

const board = hello.cross;

/** @param {(tool: Tool) => void} onChoice */
function palette(onChoice) {
  /** @type {(tool: Tool, name: string, face: Node | string) => HTMLButtonElement} */
  const choice = (tool, name, face) => {
    const choose = () => {
      for (const it of [...tools, ...pieces]) it.ariaPressed = String(it === made);
      onChoice(tool);
    };
    const pressed = String(tool === "move");
    const made = button(face, choose, { "aria-label": name, title: name, "aria-pressed": pressed });
    return made;
  };
  const tools = [choice("move", "Move", "Move"), choice("erase", "Erase", "Erase")];
  // A grey piece's former owner changes nothing that can be set here.
  const pieces = board.pieces.flatMap(({ name, grey, side, letter }, piece) => {
    const isOffered = !grey || (side === null && letter !== "K");
    return isOffered ? [choice(piece, name, sprite(board, piece, 96))] : [];
  });
  return [h("div", { class: "buttons" }, tools), h("div", { class: "palette" }, pieces)];
}

/**
 * Castling, points and resignations.
 * @param {Draft} draft
 * @param {() => void} onChange
 */
function playerRows({ players, mode }, onChange) {
  const heads = ["", "O-O", "O-O-O", ...(mode === "ffa" ? ["Points", "Resigned"] : [])];
  const rows = players.map((player, index) => {
    /** @type {(what: string, checked: boolean, set: (checked: boolean) => void) => HTMLElement} */
    const tick = (what, checked, set) => {
      const label = `${board.sides[index]} ${what}`;
      const box = h("input", { type: "checkbox", checked, "aria-label": label });
      box.addEventListener("change", () => {
        set(box.checked);
        onChange();
      });
      return box;
    };
    const label = `${board.sides[index]}'s points`;
    const points = h("input", {
      type: "number",
      min: 0,
      value: player.points,
      "aria-label": label,
    });
    points.addEventListener("input", () => {
      player.points = Math.min(2 ** 31, Math.max(0, Math.floor(points.valueAsNumber) || 0));
      onChange();
    });
    const controls = [
      tick("may castle short", player.castling[0], (it) => (player.castling[0] = it)),
      tick("may castle long", player.castling[1], (it) => (player.castling[1] = it)),
      points,
      tick("has resigned", player.resigned, (it) => (player.resigned = it)),
    ];
    const cells = controls.slice(0, heads.length - 1).map((control) => h("td", {}, control));
    return h("tr", {}, h("th", {}, sideMark(board, index), board.sides[index]), cells);
  });
  return [h("tr", {}, ...heads.map((head) => h("th", {}, head))), ...rows];
}

/** @type {Screen} */
export async function setup(route, left) {
  const first = originOf(route) ?? USUAL_ORIGIN;
  // A position that is not valid yet has no address, so the tab remembers it for this visit.
  if (history.state === null) history.replaceState(Date.now(), "");
  const memo = `setup.${history.state}`;
  const kept = tabMemory.get(memo, /** @type {Draft | null} */ (null));
  let draft = kept ?? (await ask("draft", { ask: "draft", origin: first }));
  /** @type {Origin | null} */
  let origin = null;
  /** @type {Tool} */
  let tool = "move";
  let seat = 0;
  const checks = new Queue();

  /** @param {(pieces: Map<number, number>) => unknown} change */
  function changePieces(change) {
    const pieces = new Map(draft.pieces);
    change(pieces);
    draft.pieces = [...pieces];
    showPieces();
    check();
  }
  const owner = {
    hidesTargets: true,
    /** @param {number} from */
    movesFrom: async (from) => board.cells.map((_, to) => ({ id: "", from, to, promotion: null })),
    /** @param {Move} move */
    play: ({ from, to }) =>
      changePieces((pieces) => pieces.set(to, pieces.get(from) ?? 0).delete(from)),
    /** @param {number} cell */
    press(cell) {
      const piece = tool;
      if (piece === "move") return false;
      changePieces((it) =>
        piece === "erase" || it.get(cell) === piece ? it.delete(cell) : it.set(cell, piece),
      );
      return true;
    },
  };
  const view = new BoardView(board, owner, left);

  function showPieces() {
    const placed = new Map(draft.pieces);
    const pieces = board.cells.map((_, cell) => placed.get(cell) ?? null);
    view.show({ pieces, checks: [], lastMoves: [] }, seat);
  }

  /** @param {() => Promise<Origin>} make */
  const judge = (make) =>
    checks.add(async () => {
      origin = await make().catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        setText(fault, explain(error));
        return null;
      });
      if (origin) setText(fault, "");
      if (origin && document.activeElement !== fen) fen.value = origin.fen;
      for (const exit of exits) exit.disabled = !origin;
      tabMemory.set(memo, draft);
    });
  const check = () => judge(() => ask("origin", { ask: "arrange", draft }));

  /**
   * It is kept as it came, with what the controls cannot show, such as en passant.
   * @param {Origin} given
   */
  const take = (given) =>
    judge(async () => {
      draft = await ask("draft", { ask: "draft", origin: given });
      showDraft();
      return given;
    });

  const mode = select(MODES, draft.mode);
  mode.addEventListener("change", () => {
    Object.assign(draft, { mode: mode.value, rules: null });
    showDraft();
    check();
  });
  const turn = select(
    board.sides.map((side) => [side, side]),
    "",
  );
  turn.addEventListener("change", () => {
    draft.turn = turn.selectedIndex;
    check();
  });
  const fen = h("textarea", { class: "code", rows: 3, spellcheck: "false" });
  fen.addEventListener("input", () => take({ fen: fen.value, mode: null, rules: null }));
  const fault = h("p", { class: "fault", role: "status" });
  const players = h("table", { class: "summary" });

  function showDraft() {
    [mode.value, turn.selectedIndex] = [draft.mode, draft.turn];
    fill(players, playerRows(draft, check));
    showPieces();
  }
  /** @param {Tool} chosen */
  function pickUp(chosen) {
    tool = chosen;
    showPieces();
  }
  function clear() {
    for (const player of draft.players) player.castling = [false, false];
    changePieces((pieces) => pieces.clear());
    showDraft();
  }
  function turnBoard() {
    seat = (seat + 1) % board.sides.length;
    showPieces();
  }
  /** @param {string} screen */
  const leaveFor = (screen) => checks.add(() => origin && visit(addressOf(screen, origin)));
  const exits = [
    button("Analyse", () => leaveFor("analyse"), { class: "primary" }),
    button("Play from here", () => leaveFor("play")),
  ];
  const starts = hello.starts.map(([name, fen]) =>
    button(name, () => take({ fen, mode: draft.mode, rules: draft.rules })),
  );
  bindKeys(
    [
      [["B"], "Go to the board", () => view.cells.focus()],
      [["F"], "Turn the board", turnBoard],
    ],
    left,
  );
  showDraft();
  await (kept ? check() : take(first));

  const side = h(
    "div",
    { class: "side panel form" },
    h("h1", {}, "Set up a position"),
    h("div", { class: "buttons" }, exits),
    fault,
    palette(pickUp),
    h("div", { class: "buttons" }, starts, button("Clear", clear), button("Turn", turnBoard)),
    h("div", { class: "fields" }, field("Mode", mode), field("To move", turn)),
    players,
    field("FEN4", fen),
  );
  const table = h("section", { class: "table" }, h("div", { class: "scroller" }, view.element));
  return h("div", { class: "desk" }, table, side);
}
