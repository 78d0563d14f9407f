"""The engines: one for four players, and one for any other board."""

import threading
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar, overload

from quadrille import _native
from quadrille._native import Board, Game, Move

AnyMove = TypeVar("AnyMove", Move, str)

_DEFAULT_NODES = 100_000


class Score(NamedTuple):
    """For the side to move: a lead in centipawns, or the plies to a forced win or loss."""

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
        places: In free-for-all, the four expected places, Red's first.
        first: In free-for-all, the four chances of finishing first.
        claim: Whether the player to move wins by resigning.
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
        hash_mb: The size of the table, which is kept from one search of a `Game` to the next.
        threads: For a `Game`. Only one thread gives the same result every time.
        strategy: What free-for-all's opponents are taken to do.
        claims: Whether a player who can win by resigning is taken to do so.
    """

    def __init__(
        self,
        *,
        hash_mb: int = 16,
        threads: int = 1,
        strategy: Literal["best-reply", "paranoid", "max-n"] = "best-reply",
        claims: bool = False,
    ) -> None:
        self._engine = _native.Engine(hash_mb, threads, strategy, claims)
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
        """Searches up to the first limit: plies, nodes or seconds. With none, 100,000 nodes."""
        if depth is None and nodes is None and time is None:
            nodes = _DEFAULT_NODES
        request = (depth, nodes, time, lines)
        if isinstance(game, Board):
            return _analysis(_native.search_board(game, request), str)
        with self._lock:
            return _analysis(self._engine.search(game, request), Move)

    def clear(self) -> None:
        """Forgets earlier searches, as before a new game."""
        with self._lock:
            self._engine.clear()


def _analysis(report: "_native._Report", move: type[AnyMove]) -> Analysis[AnyMove]:
    found, depth, nodes, outlook = report
    lines = tuple(Line(Score(*score), tuple(map(move, moves))) for score, moves in found)
    if outlook is None:
        return Analysis(lines, depth, nodes)
    places, first, claim = outlook
    return Analysis(lines, depth, nodes, tuple(places), tuple(first), claim)
