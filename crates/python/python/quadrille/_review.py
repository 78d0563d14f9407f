"""What each move of a game changed, and who played how well."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from quadrille import _native
from quadrille._native import Game, Move, Record
from quadrille._types import Color


@dataclass(frozen=True)
class Standing:
    """How a game stands for the four players, Red first.

    Attributes:
        chances: The team's share of the game in Teams, and the chance of first in free-for-all.
        places: The expected places, in free-for-all.
    """

    chances: tuple[float, ...]
    places: tuple[float, ...] | None


@dataclass(frozen=True)
class TurnReview:
    """One turn, counted from 1.

    Attributes:
        trend: What a graph should show. In free-for-all, the mean of `after` over the last round.
        loss: A share of the win in Teams, or places in free-for-all. None if there was no choice.
        mate_in: The moves of a mate that was missed.
        better: The engine's line, where it finds its own move better.
    """

    turn: int
    round: int
    player: Color
    played: str
    before: Standing
    after: Standing
    trend: Standing
    loss: float | None
    mark: Literal["inaccuracy", "mistake", "blunder"] | None
    missed: Literal["mate", "claim"] | None
    mate_in: int | None
    better: tuple[Move, ...]


@dataclass(frozen=True)
class PlayerReview:
    """How one player has played. The accuracy is from 0 to 100."""

    name: str | None
    accuracy: float | None
    inaccuracies: int
    mistakes: int
    blunders: int
    turning_points: tuple[TurnReview, ...]


@dataclass(frozen=True, repr=False)
class GameReview:
    """A game's review. It prints as text, and `json` and `html` are what the program writes."""

    players: tuple[PlayerReview, ...]
    turns: tuple[TurnReview, ...]
    json: str
    html: str
    _text: str = field(compare=False)

    def __repr__(self) -> str:
        return self._text


def review(
    game: Record | Game,
    *,
    nodes: int | None = None,
    threads: int = 1,
    progress: Callable[[int, int], object] | None = None,
) -> GameReview:
    """Goes through a game with the engine.

    Args:
        nodes: For each turn, where the default is not wanted. A move that seems bad gets more.
        progress: Is called for each turn, with the turns that are done and all that there are.
    """
    record = Record(game.pgn4()) if isinstance(game, Game) else game
    data, text, html = _native.review(record, nodes, threads, progress)
    found = json.loads(data)
    turns = tuple(map(_turn, found["turns"]))
    players = tuple(_player(player, turns) for player in found["players"])
    return GameReview(players, turns, data, html, text)


def _standing(found: dict[str, Any]) -> Standing:
    return Standing(tuple(found["chances"]), found["places"] and tuple(found["places"]))


def _turn(found: dict[str, Any]) -> TurnReview:
    missed = found["missed"] or {}
    return TurnReview(
        **{key: found[key] for key in ("turn", "round", "played", "loss", "mark")},
        player=Color[found["player"].upper()],
        before=_standing(found["before"]),
        after=_standing(found["after"]),
        trend=_standing(found["trend"]),
        missed=missed.get("kind"),
        mate_in=missed.get("moves"),
        better=tuple(map(Move, found["better_moves"])),
    )


def _player(found: dict[str, Any], turns: tuple[TurnReview, ...]) -> PlayerReview:
    return PlayerReview(
        **{key: found[key] for key in ("name", "accuracy", "inaccuracies", "mistakes", "blunders")},
        turning_points=tuple(turns[turn - 1] for turn in found["turning_points"]),
    )
