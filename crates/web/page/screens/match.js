// A game that is being played.

import { ask } from "../backend.js";
import { seatTitle } from "../choices.js";
import { confirmed } from "../dialogs.js";
import { button, h, setText } from "../dom.js";
import { Game } from "../game.js";
import { bindKeys, keysButton } from "../keys.js";
import { moveList } from "../panels/moves.js";
import { sharing } from "../panels/share.js";
import { table } from "../panels/table.js";
import { Referee } from "../referee.js";
import { load } from "../store.js";
import { analyseCopy } from "../work.js";

/** @import { Shortcut } from "../keys.js" */
/** @import { Screen } from "../routes.js" */

/** @type {Screen} */
export async function match({ id }, left) {
  const { slot, body } = await load("match", id);
  const { terms } = body;
  const study = await ask("study", { ask: "show", document: body.document });
  const { sides, cross } = study.board;
  /** @type {Game} */
  const game = new Game(study, () =>
    slot.save(study.title, game.tree.facts, { document: game.study.document, terms }),
  );
  slot.holdAddress(left);
  [game.at, game.seat] = [game.tree.last, Math.max(0, terms.seats.indexOf(null))];

  const list = moveList(game);
  const referee = new Referee(game, terms, left);
  const board = table(
    game,
    {
      play: (move) => referee.play([move.id]),
      mayMove: () => referee.awaitsPerson && game.at === game.tree.last,
      nameOf: (player) => seatTitle(terms.seats, player) ?? sides[player],
    },
    left,
  );
  const ticking = setInterval(() => {
    const [{ turn }, time] = [referee.now, referee.timeLeft()];
    if (time !== null && turn !== null && game.at === game.tree.last) board.setClock(turn, time);
  }, 100);
  left.addEventListener("abort", () => clearInterval(ticking));

  async function resign() {
    const [player] = referee.people;
    if (player === undefined || !(await confirmed(`Resign for ${sides[player]}?`, "Resign")))
      return;
    if (referee.people.includes(player)) await referee.resign(player);
    showState();
  }
  const state = h("p", { class: "standing", role: "status" });
  const takeBack = button("Take back", () => referee.takeBack(), { title: "T" });
  const leave = button("Resign", resign, { title: "Q" });
  const claim = button("Claim the win", () => referee.resign(referee.people[0]), {
    class: "primary",
  });
  const review = button(cross ? "Review" : "Analyse", () => analyseCopy(game, true));
  const again = h("a", { class: "button", href: cross ? "#play" : "#boards" }, "New game");

  function showState() {
    const [{ turn, result, walks, canClaim }, { people }] = [referee.now, referee];
    const isPersons = people[0] === turn;
    const doing = walks ? "'s king walks." : isPersons ? " to move." : " is thinking…";
    const waiting = [...referee.resigning].map((it) => ` ${sides[it]} resigns on their turn.`);
    setText(state, result ?? `${sides[turn ?? 0]}${doing}${waiting.join("")}`);
    state.classList.toggle("over", result !== null);
    review.classList.toggle("primary", result !== null);
    takeBack.disabled = referee.lastChoice === null;
    [leave.hidden, again.hidden] = [people.length === 0, people.length > 0];
    claim.hidden = !(canClaim && isPersons);
  }
  game.watch("edit", showState);

  const share = sharing(game);
  /** @type {Shortcut[]} */
  const shortcuts = [
    ...board.shortcuts,
    [["T"], "Take back", () => referee.takeBack()],
    [["Q"], "Resign", resign],
    [["R"], review.textContent, () => review.click()],
    share.shortcut,
  ];
  bindKeys(shortcuts, left);
  const actions = [share.element, keysButton(shortcuts)];
  const side = h(
    "div",
    { class: "side panel" },
    h("h1", { class: "spoken" }, cross ? "Play" : study.title),
    state,
    h("div", { class: "buttons" }, claim, review, takeBack, leave, again, actions),
    list.element,
  );
  return h("div", { class: cross ? "desk" : "desk wide" }, board.element, board.controls, side);
}
