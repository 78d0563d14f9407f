"""The engines: one for four players, and one for any other board."""

import threading
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar, overload

from quadrille import _native
from quadrille._native import Board, Game, Move

AnyMove = TypeVar("AnyMove", Move, str)

_DEFAULT_NODES = 100_000


class Score(NamedTuple):
    """A score for the side to move. Only one of the first three fields is not None.

    Attributes:
        centipawns: The side's lead, in hundredths of a pawn.
        win_in: The number of plies to a forced win.
        loss_in: The number of plies to a forced loss.
        text: The score as it prints, such as "+0.35", or "#2" for a win in two moves.
    """

    centipawns: int | None
    win_in: int | None
    loss_in: int | None
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Line(Generic[AnyMove]):
    """A move, the play that the engine expects after it, and its score."""

    score: Score
    moves: tuple[AnyMove, ...]


@dataclass(frozen=True)
class Analysis(Generic[AnyMove]):
    """What a search has found. The best line comes first.

    Attributes:
        places: In free-for-all, each player's expected place from 1 to 4, in the order Red, Blue,
            Yellow, Green.
        first: In free-for-all, each player's chance of finishing first, in that order.
        claim: Whether the player to move is so far ahead on points that resigning wins the game.
    """

    lines: tuple[Line[AnyMove], ...]
    depth: int
    nodes: int
    places: tuple[float, ...] | None = None
    first: tuple[float, ...] | None = None
    claim: bool = False

    @property
    def best_move(self) -> AnyMove:
        return self.lines[0].moves[0]

    @property
    def score(self) -> Score:
        return self.lines[0].score


class Engine:
    """An alpha-beta engine for a `Game` or a `Board`.

    Args:
        hash_mb: The size of the hash table in megabytes. For a `Game`, the table is kept from one
            search to the next.
        threads: The threads that search a `Game`. A search is repeatable only on one thread.
        claims: Whether to assume that a player who can win on points by resigning does so.
    """

    def __init__(self, *, hash_mb: int = 16, threads: int = 1, claims: bool = False) -> None:
        self._engine = _native.Engine(hash_mb, threads, claims)
        self._lock = threading.Lock()

    @overload
    def analyze(
        self,
        game: Game,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        lines: int = 1,
    ) -> Analysis[Move]: ...

    @overload
    def analyze(
        self,
        game: Board,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        lines: int = 1,
    ) -> Analysis[str]: ...

    def analyze(
        self,
        game: Game | Board,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        lines: int = 1,
    ) -> Analysis[Move] | Analysis[str]:
        """Searches until the first limit is reached. With no limit, it searches 100,000 nodes.

        Args:
            depth: The most plies.
            nodes: The most positions to visit.
            time: The most seconds.
            lines: How many of the best moves to report, each with its own line.
        """
        if depth is None and nodes is None and time is None:
            nodes = _DEFAULT_NODES
        with self._lock:
            return self._engine.search(game, (depth, nodes, time, lines))

    def clear(self) -> None:
        """Forgets earlier searches, as before a new game."""
        with self._lock:
            self._engine.clear()
