"""Self-play and perft as Ray tasks. It needs `pip install quadrille-chess[ray]`.

Workers need the package, but no shared file system: the caller's process writes the shards. A task
whose worker dies is run again, and gives the same result.

With no `address`, and no `ray.init` before, a call starts a cluster of `workers` processes on this
machine, and stops it at the end. It has one for each core unless told.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

import ray

from quadrille import _native
from quadrille._cluster import cluster
from quadrille._errors import Error, SettingError
from quadrille._native import Game
from quadrille._pgn4 import FilePath
from quadrille._selfplay import Progress, SelfPlay

__all__ = ["perft", "selfplay"]

_Part = TypeVar("_Part")
_Result = TypeVar("_Result")

_RETRIES = 10
_PERFT_TASKS = 256


def selfplay(
    play: SelfPlay,
    out: FilePath,
    games: int,
    *,
    games_per_shard: int = 32,
    address: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> list[Path]:
    """The same as `play.run`, with a task for each shard. Either can take up the other's run."""
    folder = play._checked().open(out, games, games_per_shard)
    with closing(folder), cluster(address, workers):
        for numbers, shard in _map(_play, play, iter(folder.next_missing, None)):
            folder.add(numbers, shard)
            if progress:
                progress(folder.count_finished(), games)
    return _native.shard_paths(out)


def perft(
    game: Game,
    depth: int,
    *,
    split: int | None = None,
    address: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> int:
    """The same as `game.perft`. Tasks share the distinct positions `split` plies on; 3 unless told.

    `progress(done, total)` counts those positions.
    """
    _native.perft_parts([], depth)
    split = min(3, depth) if split is None else split
    if not 0 <= split <= depth:
        raise SettingError(f"split must be from 0 to the depth, {depth}, not {split}")
    parts = _native.perft_split(game, split)
    tasks = [parts[first::_PERFT_TASKS] for first in range(min(_PERFT_TASKS, len(parts)))]
    total = done = 0
    with cluster(address, workers):
        for task, count in _map(_count, depth - split, tasks):
            total, done = total + count, done + len(task)
            if progress:
                progress(done, len(parts))
    return total


def _play(play: SelfPlay, numbers: tuple[int, int]) -> bytes:
    return play._checked().shard(numbers)


def _count(depth: int, parts: list[tuple[bytes, int]]) -> int:
    counts = _native.perft_parts([position for position, _ in parts], depth)
    return sum(weight * count for (_, weight), count in zip(parts, counts, strict=True))


def _map(
    work: Callable[[Any, _Part], _Result], shared: object, parts: Iterable[_Part]
) -> Iterator[tuple[_Part, _Result]]:
    """Each part with its result, as they end. Few are under way at once, so memory stays flat."""
    remote, stored = ray.remote(max_retries=_RETRIES)(work), ray.put(shared)
    waiting = iter(parts)
    running: dict[ray.ObjectRef[_Result], _Part] = {}
    try:
        while True:
            # A cluster may grow or shrink.
            room = 2 * max(1, int(ray.cluster_resources().get("CPU", 1))) - len(running)
            for part in itertools.islice(waiting, max(0, room)):
                running[remote.remote(stored, part)] = part
            if not running:
                return
            for task in ray.wait(list(running))[0]:
                yield running.pop(task), ray.get(task)
    except ray.exceptions.RayTaskError as error:
        if isinstance(error.cause, Error):
            raise error.cause from None
        raise
    finally:
        if ray.is_initialized():
            for task in running:
                ray.cancel(task)
