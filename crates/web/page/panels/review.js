// A review: its graph, the verdict on the turn that is shown, and each player's summary.

import { button, fill, h, setText } from "../dom.js";
import { sideMark } from "../sides.js";
import { graph } from "./graph.js";
import { plyButtons } from "./plies.js";

/** @import { Judgement, Ply } from "../../generated/messages.js" */
/** @import { Game } from "../game.js" */
/** @import { Reviewer } from "../reviewer.js" */

const MARKS = [
  ["inaccuracy", "?!", "Inaccuracies"],
  ["mistake", "?", "Mistakes"],
  ["blunder", "??", "Blunders"],
];

/**
 * @param {Game} game
 * @param {Reviewer} reviewer
 */
export function reviewPanel(game, reviewer) {
  const { board, players } = game.study;
  const toggle = () => (reviewer.isRunning ? reviewer.stop() : reviewer.run());
  const start = button("", toggle, { title: "R" });
  const state = h("span", { class: "state" });
  const chart = graph(game);
  const caption = h("p", { class: "legend" });
  const verdict = h("div", { class: "verdict" });
  const summary = h("table", { class: "summary" });
  const turningPoints = h("div", { class: "turning-points" });
  const findings = h("div", {}, chart.element, caption, verdict, summary, turningPoints);

  /**
   * Goes to the next turn that `test` accepts. After the last such turn it goes to the first.
   * @param {(judgement: Judgement) => unknown} test
   */
  function goToNext(test) {
    const nodes = reviewer.shown.judgements.filter(test).map(({ node }) => node);
    game.go(nodes.find((node) => node > game.at) ?? nodes[0]);
  }

  /** @param {number} node */
  const heading = (node) => {
    const { player, round, text } = game.study.nodes[node];
    return h("span", {}, sideMark(board, player ?? 0), `${round}. ${text}`);
  };

  /** @type {unknown} */
  let shownJudgement;
  function showVerdict() {
    const judgement = reviewer.shown.judgements[game.at - 1];
    if (judgement === shownJudgement) return;
    shownJudgement = judgement;
    if (!judgement) return fill(verdict);
    const { node, mark, reason, change, better, line, best } = judgement;
    /** @param {Ply[]} plies */
    const buttons = (plies) => plyButtons(board, plies, (moves) => game.play(moves, node - 1));
    const mates = better.some(({ text }) => text.includes("#"));
    const shown = mates ? better : better.slice(0, players.length);
    const equals = (best ?? []).filter(({ action }) => action.id !== better[0]?.action.id);
    fill(
      verdict,
      h("p", {}, heading(node), " ", h("b", { class: mark }, judgement.verdict)),
      !!reason && h("p", { class: "reason" }, `${reason}. `, buttons(line ?? [])),
      h("p", { class: "state" }, change),
      shown.length > 0 && h("p", { class: "better" }, "Better: ", buttons(shown)),
      equals.length > 0 &&
        h(
          "p",
          {},
          shown.length > 0 ? "As good: " : "Best: ",
          equals.flatMap((ply) => buttons([ply])),
        ),
    );
  }

  // The rows stay while their numbers change, so that they can be clicked during the review.
  const rows = players.map(({ name }, player) => {
    const counts = MARKS.map(([mark, , meaning]) => {
      /** @param {Judgement} it */
      const test = (it) => it.mark === mark && game.study.nodes[it.node].player === player;
      const title = `${meaning} of ${board.sides[player]}: go to the next`;
      return { test, count: button("", () => goToNext(test), { class: `plain ${mark}`, title }) };
    });
    const accuracy = h("td");
    const who = h("th", {}, sideMark(board, player), h("bdi", {}, name ?? board.sides[player]));
    const cells = counts.map(({ count }) => h("td", {}, count));
    return { counts, accuracy, row: h("tr", {}, who, accuracy, cells) };
  });
  const heads = MARKS.map(([mark, sign, title]) => h("th", { class: mark, title }, sign));
  const head = h("tr", {}, h("td"), h("th", {}, "Accuracy"), heads);
  fill(summary, head, ...rows.map(({ row }) => row));

  function show() {
    const { judgements, summaries } = reviewer.shown;
    const [{ isRunning }, { last }] = [reviewer, game.tree];
    const isDone = summaries.length > 0;
    setText(start, isRunning ? "Stop" : "Review the game");
    [start.hidden, start.disabled] = [isDone, last === 0];
    const progress = isRunning || judgements.length > 0 ? `${judgements.length} of ${last}` : "";
    setText(state, isDone ? "Complete" : progress);
    findings.hidden = judgements.length === 0;
    const isPlaces = judgements[0]?.places;
    setText(caption, isPlaces ? "Expected places, first at the top" : "Red and Yellow's chances");
    chart.show(judgements);
    rows.forEach(({ counts, accuracy }, player) => {
      const share = summaries[player]?.accuracy;
      setText(accuracy, share == null ? "–" : `${Math.round(share)}%`);
      for (const { test, count } of counts) setText(count, `${judgements.filter(test).length}`);
    });
    const nodes = summaries.flatMap((it) => it.turningPoints).sort((one, other) => one - other);
    const points = nodes.map((it) => button(heading(it), () => game.go(it), { class: "turn" }));
    fill(turningPoints, points.length > 0 && h("h3", {}, "Turning points"), points);
    showVerdict();
  }

  game.watch("step", showVerdict);
  const title = h("div", { class: "heading" }, h("h2", {}, "Review"), state, start);
  return {
    element: h("section", { class: "review panel" }, title, findings),
    show,
    toggle,
    nextMarked: () => goToNext((it) => it.verdict && !it.onlyMove),
  };
}
