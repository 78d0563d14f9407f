// A card for each player: name, points, clock and state.

import { h, setText } from "../dom.js";
import { sideMark } from "../sides.js";

/** @import { Game } from "../game.js" */

/** @param {number} milliseconds */
function clockText(milliseconds) {
  const tenths = Math.max(0, Math.floor(milliseconds / 100));
  const seconds = String(Math.floor(tenths / 10) % 60).padStart(2, "0");
  return `${Math.floor(tenths / 600)}:${seconds}${tenths < 100 ? `.${tenths % 10}` : ""}`;
}

/** @param {Game} game */
export function playerCards(game) {
  const { board, players } = game.study;
  const cards = players.map(({ name, rating }, player) => {
    const [points, clock, status] = ["points", "clock", "status"].map((it) =>
      h("span", { class: it }),
    );
    const shown = name ?? board.sides[player];
    const card = h(
      "div",
      { class: "card", role: "group", "aria-label": board.sides[player] },
      h("span", { class: "name", title: shown }, sideMark(board, player), h("bdi", {}, shown)),
      rating && h("span", { class: "rating" }, rating),
      [points, clock, status],
    );
    return { card, points, clock, status };
  });

  /**
   * @param {number} player
   * @param {number | null} milliseconds
   */
  const setClock = (player, milliseconds) =>
    setText(cards[player].clock, milliseconds === null ? "" : clockText(milliseconds));

  game.watch("step", () => {
    const { seats, walks, result } = game.node;
    const turn = result === null ? game.node.turn : null;
    cards.forEach(({ card, points, status }, player) => {
      const seat = seats[player];
      const toMove = turn === player && (walks ? "king walks" : "to move");
      setText(points, seat.points === null ? "" : `${seat.points} pt`);
      setText(status, [seat.status, toMove].filter(Boolean).join(", "));
      setClock(player, seat.clock);
      const place = (player - game.seat + cards.length) % cards.length;
      const classes = `card place-${place}${turn === player ? " to-move" : ""}`;
      if (card.className !== classes) card.className = classes;
    });
  });
  const all = cards.map(({ card }) => card);
  return { element: h("div", { class: board.cross ? "cards corners" : "cards" }, all), setClock };
}
