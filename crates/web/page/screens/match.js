// A game that is being played.

import { button, h, setText } from "../dom.js";
import { drive } from "../driver.js";
import { Game } from "../game.js";
import { Keeper } from "../keeper.js";
import { bindKeys, keysButton } from "../keys.js";
import { moveList } from "../panels/moves.js";
import { sharing } from "../panels/share.js";
import { table } from "../panels/table.js";
import { exit } from "../routes.js";
import { now } from "../time.js";
import { analyseCopy } from "../work.js";

/** @import { Play } from "../../generated/messages.js" */
/** @import { Shortcut } from "../keys.js" */
/** @import { Screen } from "../routes.js" */

/** @type {Screen} */
export async function match({ id }, left) {
  const keeper = await Keeper.open("match", id, left);
  const game = new Game(keeper);
  const { cross } = game.study.board;
  const play = () => /** @type {Play} */ (keeper.outcome.play);
  const latest = () => game.study.nodes[game.tree.last];
  game.seat = Math.max(0, keeper.outcome.work.terms?.seats.indexOf(null) ?? 0);

  const list = moveList(game);
  const board = table(
    game,
    {
      play: ({ id }) => keeper.act({ kind: "move", at: game.at, id }),
      mayMove: () => play().awaitsPerson && game.at === game.tree.last,
    },
    left,
  );

  /** Until the game is over, the clocks show the present, whichever turn is on the board. */
  function showClocks() {
    const [{ seats, turn, result }, { deadline }] = [latest(), play()];
    if (result !== null) return;
    seats.forEach(({ clock }, player) =>
      board.setClock(player, player === turn && deadline !== null ? deadline - now() : clock),
    );
  }
  game.watch("step", showClocks);
  const drawing = setInterval(showClocks, 100);
  left.addEventListener("abort", () => clearInterval(drawing));

  function resign() {
    const { resignation } = play();
    return resignation && keeper.act({ kind: "resign", player: resignation[0] }, resignation[1]);
  }
  const state = h("p", { class: "standing", role: "status" });
  const takeBack = button("Take back", () => keeper.act({ kind: "takeBack" }), { title: "T" });
  const undo = button("Undo take-back", () => keeper.act({ kind: "undo" }), { title: "Ctrl+Z" });
  const leave = button("Resign", resign, { title: "Q" });
  const claim = button("Claim the win", () => keeper.act({ kind: "claim", at: game.tree.last }), {
    class: "primary",
  });
  const review = button(
    cross ? "Review" : "Analyse",
    exit(() => analyseCopy(game.study, true)),
  );
  const again = h("a", { class: "button", href: cross ? "#play" : "#boards" }, "New game");

  function showState() {
    const { standing, hasPeople, resignation, canClaim, canTakeBack } = play();
    setText(state, standing);
    state.classList.toggle("over", latest().result !== null);
    review.classList.toggle("primary", latest().result !== null);
    [takeBack.disabled, leave.disabled] = [!canTakeBack, resignation === null];
    [leave.hidden, again.hidden] = [!hasPeople, hasPeople];
    [claim.hidden, undo.hidden] = [!canClaim, !keeper.outcome.work.undo];
  }
  keeper.listen(showState);
  showState();
  drive(keeper);

  const share = sharing(game);
  /** @type {Shortcut[]} */
  const shortcuts = [
    ...board.shortcuts,
    [["T"], "Take back", () => takeBack.click()],
    [["Ctrl+Z"], "Undo take-back", () => undo.click()],
    [["Q"], "Resign", resign],
    [["R"], review.textContent, () => review.click()],
    share.shortcut,
  ];
  bindKeys(shortcuts, left);
  // The buttons that come and go are last, so that none appears where another has just been.
  const buttons = [review, takeBack, leave, again, share.element, keysButton(shortcuts)];
  const side = h(
    "div",
    { class: "side panel" },
    h("h1", { class: "spoken" }, cross ? "Play" : game.study.title),
    state,
    h("div", { class: "buttons" }, buttons, undo, claim),
    list.element,
  );
  return h("div", { class: cross ? "desk" : "desk wide" }, board.element, board.controls, side);
}
