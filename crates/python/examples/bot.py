"""A whole bot for Teams and free-for-all, which takes what is worth most. See docs/bots.md."""

import random
import sys

from quadrille import Game

WORTH = {"P": 1, "D": 1, "N": 3, "B": 5, "R": 5, "Q": 9, "K": 20}


def choose(game: Game) -> str:
    worth = {square: WORTH[piece.kind] for square, piece in game.piece_map().items() if piece.color}
    return max(game.legal_moves, key=lambda it: worth.get(it.to_square, 0) + random.random()).uci()


game, mode = Game(), "teams"
for line in sys.stdin:
    match line.split():
        case ["uci"]:
            print("id name Taker\nuciok", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["setoption", "name", "Mode", "value", value]:
            mode = value.lower()
        case ["position", "fen", fen4, *moves]:
            game = Game(mode, fen4)
            for move in moves[1:]:
                game.push(move)
        case ["go", *_]:
            print("bestmove", choose(game), flush=True)
