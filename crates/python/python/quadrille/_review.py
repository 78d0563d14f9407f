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
    """The engine's view of a position, for Red, Blue, Yellow and Green in that order.

    Attributes:
        chances: From 0 to 1. In Teams, the team's expected score, where a draw counts 0.5. In
            free-for-all, the chance of finishing first.
        places: In free-for-all, the expected places from 1 to 4. None in Teams.
    """

    chances: tuple[float, ...]
    places: tuple[float, ...] | None


@dataclass(frozen=True)
class Reason:
    """Why a move is bad.

    Attributes:
        kind: Such as "allows_mate" or "hangs_piece". The docs of reviews list all kinds.
        text: The fault in a player's words.
        line: The moves that show it, from the position before the turn.
    """

    kind: str
    text: str
    line: tuple[Move, ...]


@dataclass(frozen=True)
class TurnReview:
    """The review of one turn. `turn` and `round` count from 1.

    Attributes:
        before: The forecast before the turn, which is the `after` of the turn before.
        trend: The standing to draw in a graph, which is `after`.
        loss: What the move cost against the engine's best. In Teams it is expected score. In
            free-for-all it is expected places, plus 1.8 times the chance of first. None if the
            player had no choice.
        mate_in: If a mate was missed, its length in moves.
        better: The engine's line, if the engine prefers another move.
        reason: Why the move is bad. Every mistake and blunder has one, and so has every move that
            allows an avoidable mate.
        best: The best move and those that are as good, up to 4 in all.
        only_move: Whether the player has found the one move that is no mistake.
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
    reason: Reason | None = None
    best: tuple[Move, ...] = ()
    only_move: bool = False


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
    """A game's review, which prints as text.

    `json` and `html` hold the review as `quadrille review` writes it in those formats.
    """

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
    threads: int | None = None,
    player: str | Color | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> GameReview:
    """Has the engine judge every move of a game.

    Args:
        nodes: The positions to search for each turn, in place of the default. A move that seems
            bad is searched further.
        threads: The threads that search, in place of all cores. Any number gives the same review.
        player: A name or a colour. The review then has only that player's turns.
        progress: Called after each turn as `progress(turns_done, total_turns)`.
    """
    record = Record(game.pgn4()) if isinstance(game, Game) else game
    name = player.name if isinstance(player, Color) else player
    data, text, html = _native.review(record, nodes, threads, name, progress)
    found = json.loads(data)
    turns = tuple(map(_turn, found["turns"]))
    players = tuple(_player(player, turns) for player in found["players"])
    return GameReview(players, turns, data, html, text)


def _standing(found: dict[str, Any]) -> Standing:
    return Standing(tuple(found["chances"]), found["places"] and tuple(found["places"]))


def _turn(found: dict[str, Any]) -> TurnReview:
    missed, reason = found["missed"] or {}, found["reason"]
    return TurnReview(
        **{key: found[key] for key in ("turn", "round", "played", "loss", "mark", "only_move")},
        player=Color[found["player"].upper()],
        before=_standing(found["before"]),
        after=_standing(found["after"]),
        trend=_standing(found["trend"]),
        missed=missed.get("kind"),
        mate_in=missed.get("moves"),
        better=tuple(map(Move, found["better_moves"])),
        reason=reason
        and Reason(reason["kind"], reason["text"], tuple(map(Move, reason["line_moves"]))),
        best=tuple(map(Move, found["best_moves"])),
    )


def _player(found: dict[str, Any], turns: tuple[TurnReview, ...]) -> PlayerReview:
    return PlayerReview(
        **{key: found[key] for key in ("name", "accuracy", "inaccuracies", "mistakes", "blunders")},
        turning_points=tuple(turn for turn in turns if turn.turn in found["turning_points"]),
    )
