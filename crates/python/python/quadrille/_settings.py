"""The arguments that environments and self-play share."""

import secrets
from collections.abc import Sequence
from typing import Literal, TypeAlias

from quadrille import _native
from quadrille._errors import SettingError
from quadrille._native import Game

Reward: TypeAlias = Literal["place", "points", "win"]
Starts: TypeAlias = str | Game | Sequence[str | Game]


def settings(
    mode: str | None, start: Starts, rules: str | None, reward: Reward, max_steps: int | None
) -> _native.Settings:
    starts = [start] if isinstance(start, str | Game) else start
    return _native.Settings([_game(it, mode, rules) for it in starts], reward, max_steps)


def _game(start: str | Game, mode: str | None, rules: str | None) -> Game:
    if not isinstance(start, Game):
        return Game(mode, start, rules=rules)
    wanted = Game(mode or start.mode, rules=rules or start.rules)
    if (wanted.mode, wanted.rules) != (start.mode, start.rules):
        raise SettingError(f"the start {start!r} has another mode or other rules than were given")
    return start


def seed_or_entropy(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else seed
