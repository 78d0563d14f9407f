"""Whole games of the built-ins that Fairy-Stockfish knows, judged by its package pyffish too.

`REFEREE_GAMES=300 pytest -s tests/test_referee.py` plays more of them, and prints their endings.
"""

import os
import random
import re
from collections import Counter
from collections.abc import Iterator

import pyffish
import pytest

from quadrille import Board

GAMES = int(os.environ.get("REFEREE_GAMES", "6"))
USUAL = {"repetition", "move limit", "insufficient material"}
# The endings that the games of each must reach.
ENDINGS = {
    "berolina": USUAL,
    "capablanca": USUAL,
    "chess": USUAL,
    "chess960": USUAL,
    "gardner": USUAL,
    "grasshopper": USUAL,
    "losalamos": USUAL,
    "nightrider": USUAL,
    "makruk": {"repetition", "counting", "insufficient material"},
    "shatranj": {"repetition", "move limit", "bare king"},
    "xiangqi": USUAL | {"perpetual check", "perpetual chase"},
}
CHESS960 = "nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w GBgb - 0 1"


def cells(move: str) -> list[str]:
    return re.findall(r"[a-z]\d+", move)


def back(move: str) -> str:
    return "".join(reversed(cells(move)))


class Match:
    """One game, played here and shown to pyffish."""

    def __init__(self, name: str, seed: int, seen: Counter[str]) -> None:
        self.name, self.rng, self.seen = name, random.Random(seed), seen
        self.board = Board(name, CHESS960 if name == "chess960" else None)
        self.start = self.board.fen()
        self.moves: list[str] = []

    def push(self, move: str) -> None:
        castles = self.name == "chess960" and self.board.san(move).startswith("O")
        if castles:
            # There, pyffish has the king take its rook.
            rights = [it for it in self.board.fen().split()[2] if it.isupper() == (move[1] == "1")]
            rook = (min if "O-O-O" in self.board.san(move) else max)(rights)
            move = move[:2] + rook.lower() + move[1]
        self.board.push(move)
        self.moves.append(move)

    def pop(self) -> None:
        self.board.pop()
        self.moves.pop()

    def game(self) -> tuple[str, str, list[str], bool]:
        """As pyffish's functions take it."""
        return self.name.replace("960", ""), self.start, self.moves, self.name == "chess960"

    def their_result(self) -> str:
        game = self.game()
        moves = pyffish.legal_moves(*game)
        if not moves:
            value = pyffish.game_result(*game)
        elif all(pyffish.has_insufficient_material(*game)) or len(self.board.piece_map()) == 2:
            value = 0
        else:
            assert sorted(map(self.board.parse_san, moves)) == sorted(self.board.legal_moves)
            is_over, value = pyffish.is_optional_game_end(*game)
            if not is_over:
                return "*"
        if value == 0:
            return "1/2-1/2"
        return "1-0" if (value > 0) == (self.board.turn == "white") else "0-1"

    def compare(self) -> None:
        outcome = self.board.outcome()
        ours = outcome.result if outcome else "*"
        assert ours == self.their_result(), f"{outcome} after {' '.join(self.moves)}"
        self.seen[outcome.reason if outcome else "going on"] += 1

    def compare_texts(self, move: str) -> None:
        """The FEN's pieces and counters, and `move` in SAN."""
        name, _, _, is_960 = self.game()
        fen = pyffish.get_fen(*self.game())
        theirs, ours = fen.replace("~", "").split(), self.board.fen().split()
        first = 3 if name == "makruk" else 4
        assert (ours[0], ours[first:]) == (theirs[0], theirs[first:])
        self.push(move)
        san = pyffish.get_san(name, fen, self.moves[-1], is_960)
        self.pop()
        assert self.board.parse_san(san) == move
        # pyffish gives these games' pieces other letters.
        if name not in ("xiangqi", "berolina"):
            assert self.board.san(move).rstrip("+#") == san.rstrip("+#")

    def choose(self, greed: float) -> str:
        """A capture with the odds `greed`, and otherwise mostly a check or a quiet move."""
        moves, pieces = self.board.legal_moves, self.board.piece_map()
        self.rng.shuffle(moves)
        takes = self.rng.random() < greed
        moves = [move for move in moves if (cells(move)[1] in pieces) == takes] or moves
        return next((it for it in moves[:12] if self.board.san(it).endswith("+")), moves[0])

    def threatened(self) -> set[str]:
        """About the cells that the side which has just moved attacks."""
        self.push(self.rng.choice(self.board.legal_moves))
        targets = {cells(move)[1] for move in self.board.legal_moves}
        self.pop()
        return targets

    def cycles(self) -> Iterator[list[str]]:
        """Two moves and their reverses, of which the second flees from a check or a threat."""
        for first in self.rng.sample(moves := self.board.legal_moves, min(len(moves), 12)):
            self.push(first)
            replies = self.board.legal_moves
            if replies and not self.board.is_check():
                targets = self.threatened()
                replies = [it for it in replies if cells(it)[0] in targets]
            self.pop()
            for reply in self.rng.sample(replies, min(len(replies), 3)):
                yield [first, reply, back(first), back(reply)]

    def try_repetitions(self) -> None:
        """Plays cycles to a third repetition and past it, and takes them back."""
        # pyffish counts an en passant cell toward a repetition even if no legal move takes there.
        if cells(pyffish.get_fen(*self.game()).split()[3]):
            return
        plies, endings = len(self.moves), set[str]()
        for cycle in self.cycles():
            for move in (cycle * 3)[:9]:
                if move not in self.board.legal_moves:
                    break
                self.push(move)
            else:
                # pyffish is slow, so it is shown each chase, but only some of the other cycles.
                ending = str(self.board.outcome())
                if ending not in endings or "chase" in ending or self.rng.random() < GAMES / 100:
                    endings.add(ending)
                    for _ in range(3):
                        self.compare()
                        self.pop()
            while len(self.moves) > plies:
                self.pop()

    def play(self, pieces_kept: int) -> None:
        """Trades down to some number of pieces, and goes on to an end that is no repetition."""
        while moves := self.board.legal_moves:
            outcome = self.board.outcome()
            if outcome and outcome.reason in ("move limit", "counting"):
                break
            if outcome and "repetition" not in outcome.reason:
                self.compare()
            if self.rng.random() < (0.15 if self.name == "xiangqi" else 0.02):
                self.compare_texts(self.rng.choice(moves))
                self.try_repetitions()
            is_late = len(self.moves) > 500
            self.push(self.choose(0.7 * (is_late or len(self.board.piece_map()) > pieces_kept)))
        self.compare()
        self.pop()
        self.compare()
        self.compare_texts(self.board.legal_moves[0])


@pytest.mark.parametrize("name", ENDINGS)
def test_games_end_as_fairy_stockfish_says(name: str) -> None:
    seen = Counter[str]()
    for seed in range(GAMES):
        Match(name, seed, seen).play(pieces_kept=[2, 4, 2, 7, 3, 12][seed % 6])
    print(name, dict(seen))
    assert ENDINGS[name] <= set(seen)
