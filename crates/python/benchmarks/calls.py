"""Each everyday call of `Board` and `Game` against its like in python-chess.

A small input is a seeded game of 10 plies, and a large one has 200. Each ratio is the median over
pairs of runs that take turns. `python calls.py [ROUNDS]`
"""

import io
import pickle
import random
import sys
import time
from collections.abc import Callable
from typing import Any

import chess
import chess.pgn
import chess.svg
from timing import Work, row

import quadrille

Calls = dict[str, Callable[[], object]]


def repeated(call: Callable[[], object]) -> Work:
    def work() -> int:
        count, end = 0, time.perf_counter() + 0.01
        while time.perf_counter() < end:
            for _ in range(10):
                call()
            count += 10
        return count

    return work


def played(new: Callable[[], Any], plies: int) -> Any:  # noqa: ANN401
    """The first seeded random game that is not over after `plies`."""
    draw = random.Random(0)
    while True:
        game = new()
        while len(game.move_stack) < plies and not game.is_game_over():
            game.push(draw.choice(list(game.legal_moves)))
        if not game.is_game_over():
            return game


def shared_calls(game: Any) -> Calls:  # noqa: ANN401
    """The calls that all three classes spell alike."""
    move, twin = next(iter(game.legal_moves)), game.copy()
    return {
        "legal_moves": lambda: list(game.legal_moves),
        "push and pop": lambda: (game.push(move), game.pop()),
        "san": lambda: game.san(move),
        "is_check": game.is_check,
        "outcome": game.outcome,
        "piece_map": game.piece_map,
        "==": lambda: game == twin,
        "copy": game.copy,
        "a pickle and back": lambda: pickle.loads(pickle.dumps(game)),
    }


def python_chess(board: chess.Board) -> Calls:
    fen, pgn = board.fen(), str(chess.pgn.Game.from_board(board))
    return shared_calls(board) | {
        "a new game": chess.Board,
        "write a position": board.fen,
        "read a position": lambda: chess.Board(fen),
        "write a game": lambda: str(chess.pgn.Game.from_board(board)),
        "read a game": lambda: chess.pgn.read_game(io.StringIO(pgn)),
        "svg": lambda: chess.svg.board(board),
    }


def any_board(board: quadrille.Board) -> Calls:
    fen, saved = board.fen(), board.saved()
    return shared_calls(board) | {
        "a new game": quadrille.Board,
        "write a position": board.fen,
        "read a position": lambda: quadrille.Board("chess", fen),
        "write a game": board.saved,
        "read a game": lambda: quadrille.Board.from_saved(saved),
        "svg": board.svg,
    }


def four_players(game: quadrille.Game) -> Calls:
    fen4, pgn4 = game.fen4(), game.pgn4()
    return shared_calls(game) | {
        "a new game": quadrille.Game,
        "write a position": game.fen4,
        "read a position": lambda: quadrille.Game("ffa", fen4),
        "write a game": game.pgn4,
        "read a game": lambda: quadrille.Game.from_pgn4(pgn4),
        "svg": game.svg,
    }


def short_search(game: Any) -> Work:  # noqa: ANN401
    engine = quadrille.Engine()
    return repeated(lambda: engine.analyze(game, nodes=100))


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 11
    for size, plies in [("small", 10), ("large", 200)]:
        board, twin = played(quadrille.Board, plies), chess.Board()
        for move in board.move_stack:
            twin.push_uci(move)
        theirs, game = python_chess(twin), played(lambda: quadrille.Game("ffa"), plies)
        for owner, calls in [("Board", any_board(board)), ("Game", four_players(game))]:
            for name, call in calls.items():
                row(f"{owner}: {name}, {size}", repeated(call), repeated(theirs[name]), rounds)
    for name in ["chess", "tiger"]:
        ours = short_search(quadrille.Board(name))
        row(f"100 nodes of {name}, against a Game", ours, short_search(quadrille.Game()), rounds)


if __name__ == "__main__":
    main()
