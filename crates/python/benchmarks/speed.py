"""The package against OpenSpiel and python-chess, and on more threads and more games.

Each ratio is the median over pairs of runs that take turns. `python speed.py [ROUNDS]`
"""

import multiprocessing
import random
import resource
import sys
from typing import Any

import chess
import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation
from timing import Work, row

import quadrille


def vector_env(games: int, threads: int = 1, *, reuse: bool = False) -> Work:
    env = quadrille.VectorEnv(games, "ffa", seed=0, threads=threads, reuse_buffers=reuse)
    state = env.reset()

    def work() -> int:
        nonlocal state
        steps = 200_000 // games
        for _ in range(steps):
            state = env.step(env.random_actions())
        return steps * games

    return work


def open_spiel(*, arrays: bool) -> Work:
    """Random chess games. OpenSpiel returns lists, or with `arrays` writes into reused arrays."""
    game = pyspiel.load_game("chess")
    state, draw = game.new_initial_state(), random.Random(0)
    observer, mask = make_observation(game), np.zeros(game.num_distinct_actions(), bool)

    def work() -> int:
        nonlocal state
        for _ in range(5000):
            legal = state.legal_actions()
            if arrays:
                observer.set_from(state, state.current_player())
                mask.fill(False)
                mask[legal] = True
            else:
                state.observation_tensor()
                state.legal_actions_mask()
            state.apply_action(draw.choice(legal))
            if state.is_terminal():
                state = game.new_initial_state()
        return 5000

    return work


def visit(board: Any, depth: int) -> int:  # noqa: ANN401
    """The same loop serves both libraries. Every node is pushed and popped."""
    nodes = 0
    for move in board.legal_moves:
        board.push(move)
        nodes += 1 + (visit(board, depth - 1) if depth > 1 else 0)
        board.pop()
    return nodes


def peak_kilobytes(games: int) -> int:
    """What an environment adds to a new process in 1,000 steps."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    env = quadrille.VectorEnv(games, "ffa", seed=0)
    state = env.reset()
    for _ in range(1000):
        state = env.step(env.random_actions())
    del state
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 21
    # Memory is measured first, since a new process inherits the peak of this one.
    for games in (1000, 10_000):
        with multiprocessing.get_context("spawn").Pool(1) as process:
            kilobytes = process.apply(peak_kilobytes, (games,))
        print(f"Memory of {games:,} games: {kilobytes / games:.1f} KB each")
    row("256 games, against OpenSpiel's chess", vector_env(256), open_spiel(arrays=False), rounds)
    row(
        "256 games reusing buffers, against OpenSpiel",
        vector_env(256, reuse=True),
        open_spiel(arrays=False),
        rounds,
    )
    row("256 games, against OpenSpiel's arrays", vector_env(256), open_spiel(arrays=True), rounds)
    for games in (256, 4096):
        row(
            f"{games} games, two threads against one",
            vector_env(games, 2),
            vector_env(games),
            rounds,
        )
    row("10,000 games against 1,000, by game steps", vector_env(10_000), vector_env(1000), rounds)
    game, board = quadrille.Game("ffa"), chess.Board()
    row(
        "push and pop, against python-chess",
        lambda: visit(game, 4),
        lambda: visit(board, 4),
        rounds,
    )


if __name__ == "__main__":
    main()
