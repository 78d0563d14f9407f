// Running a game that is being played: whose turn it is, the engine's moves, and the clocks.

import { ask, connection } from "./backend.js";
import { pause } from "./queue.js";

/** @import { Edit } from "../generated/messages.js" */
/** @import { Game } from "./game.js" */
/** @import { Terms } from "./store.js" */

/** The least time of an engine's turn, so that a person can follow it; and when none is playing. */
const [PACE, QUICK_PACE] = [350, 60];

const seed = () => crypto.getRandomValues(new Uint32Array(1))[0];

export class Referee {
  /** It ends with the turn. */
  #turn = new AbortController();
  #began = 0;
  /** No turn begins while one is being taken back. */
  #isHeld = false;
  /** @type {number | null} Since when the connection is lost. */
  #lost = null;
  /** @type {Set<number>} Players resign on their own turn, so these wait for it. */
  resigning = new Set();

  /**
   * @param {Game} game
   * @param {Terms} terms
   * @param {AbortSignal} left
   */
  constructor(game, terms, left) {
    this.game = game;
    this.terms = terms;
    this.left = left;
    left.addEventListener("abort", () => this.#turn.abort());
    // The clocks stand still while no move can be made.
    connection.addEventListener("lost", () => (this.#lost = performance.now()), { signal: left });
    const resume = () => {
      this.#began = performance.now() - this.#spent;
      this.#lost = null;
    };
    connection.addEventListener("mended", resume, { signal: left });
    game.watch("edit", () => this.#beginTurn());
  }

  /** How the game stands, whichever turn is shown. */
  get now() {
    return this.game.study.nodes[this.game.tree.last];
  }

  /** The people who are still in play, from the next to move on. */
  get people() {
    const { turn, seats } = this.now;
    const order = seats.map((_, step) => ((turn ?? 0) + step) % seats.length);
    return order.filter((player) => seats[player].playing && this.terms.seats[player] === null);
  }

  get awaitsPerson() {
    return this.people[0] === this.now.turn && !this.#turn.signal.aborted;
  }

  get #spent() {
    return Math.max(0, (this.#lost ?? performance.now()) - this.#began);
  }

  /**
   * The clock of the player to move. It runs from their second turn on.
   * @param {number} spent
   */
  timeLeft(spent = this.#spent) {
    const { turn, seats, walks } = this.now;
    const clock = turn === null || walks ? null : seats[turn].clock;
    if (clock === null || this.terms.increment === null) return null;
    return this.#hasMoved ? clock - spent : clock;
  }

  get #hasMoved() {
    return this.game.study.nodes.some(({ player }) => player === this.now.turn);
  }

  /** The last turn that a person chose. */
  get lastChoice() {
    const index = this.game.study.nodes.findLastIndex(
      ({ chosen, player }) => chosen && player !== null && this.terms.seats[player] === null,
    );
    return index < 0 ? null : index;
  }

  /**
   * Ends the turn with `edit`, unless it has ended already.
   * @param {Edit} edit
   */
  async #act(edit) {
    const { game } = this;
    if (this.#turn.signal.aborted) return;
    this.#turn.abort();
    await game.edit(edit, game.tree.last, game.at === game.tree.last);
  }

  /** @param {string[]} moves */
  play(moves, spent = this.#spent) {
    const left = this.timeLeft(spent);
    if (left !== null && left <= 0) return this.#act({ kind: "flag", seed: seed() });
    const gained = this.#hasMoved ? (this.terms.increment ?? 0) : 0;
    return this.#act({ kind: "play", moves, clock: left && Math.ceil(left) + gained });
  }

  /** @param {number} player */
  async resign(player) {
    if (player === this.now.turn && this.awaitsPerson)
      await this.#act({ kind: "resign", seed: seed() });
    else this.resigning.add(player);
  }

  async takeBack() {
    if (this.#isHeld || this.lastChoice === null) return;
    // A move may be on its way into the game.
    this.#isHeld = true;
    this.#turn.abort();
    await this.game.settled();
    this.#isHeld = false;
    this.resigning.clear();
    if (this.lastChoice === null) this.#beginTurn();
    else await this.game.edit({ kind: "delete" }, this.lastChoice);
  }

  #beginTurn() {
    this.#turn.abort();
    if (this.left.aborted || this.#isHeld) return;
    [this.#turn, this.#began] = [new AbortController(), performance.now()];
    const [{ turn, walks }, { signal }] = [this.now, this.#turn];
    if (turn === null) return;
    const level = this.terms.seats[turn];
    if (this.resigning.delete(turn) && !walks) this.resign(turn);
    else if (walks || level !== null) this.#think(level ?? 0, signal);
    else this.#watchFlag(signal);
  }

  /** @param {AbortSignal} signal */
  async #watchFlag(signal) {
    for (let left = this.timeLeft(); left !== null && !signal.aborted; left = this.timeLeft()) {
      if (left <= 0) return this.#act({ kind: "flag", seed: seed() });
      await pause(Math.min(left, 1000));
    }
  }

  /**
   * The engine pays for its search alone.
   * @param {number} level
   * @param {AbortSignal} signal
   */
  async #think(level, signal) {
    const [left, { document }] = [this.timeLeft(0), this.game.study];
    const clock = left === null ? null : { left, increment: this.terms.increment ?? 0 };
    const [{ edit, time }] = await Promise.all([
      ask("decision", { ask: "think", document, level, seed: seed(), clock }, { signal }),
      pause(this.people.length > 0 ? PACE : QUICK_PACE),
    ]);
    if (!signal.aborted)
      await (edit.kind === "play" ? this.play(edit.moves, time) : this.#act(edit));
  }
}
