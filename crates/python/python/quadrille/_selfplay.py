"""Self-play into shards."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import Literal, TypeAlias

from quadrille import _native
from quadrille._errors import SettingError
from quadrille._pgn4 import FilePath
from quadrille._search import TreeSearch
from quadrille._settings import Reward, Starts, settings

Progress: TypeAlias = Callable[[int, int], object]

_DEFAULT_NODES = 5000


@dataclass(frozen=True)
class SelfPlay:
    """A run of self-play. Each game depends only on these settings and on its number.

    Args:
        mode: "teams" or "ffa", as for `Game`.
        player: Who plays all four sides: "engine", "random", or a `TreeSearch`.
        nodes: The engine's nodes for each move; 5,000 unless given.
        opening: How many first moves vary. The engine's are random, and are not stored. A search's
            are drawn by their visits, where later ones are the most visited.
        seed: The same seed gives the same shards, on any number of threads or machines. Unless
            it is given, a new folder draws one, and keeps it in its `run.json` to go on with.
        start, rules: As for `VectorEnv`.
        max_steps: Cuts a game off after this many moves. Such a game has no result, so its rows
            are not `finished`, and `ShardDataset` leaves them out.
        reward: What the shards' values count; that of the search, or "place", unless given.
    """

    mode: str | None = None
    _: KW_ONLY
    player: Literal["engine", "random"] | TreeSearch = "engine"
    nodes: int | None = None
    opening: int = 8
    seed: int | None = None
    start: Starts = "4PC"
    rules: str | None = None
    max_steps: int | None = None
    reward: Reward | None = None

    def __post_init__(self) -> None:
        self._checked()

    def run(
        self,
        out: FilePath,
        games: int,
        *,
        games_per_shard: int = 32,
        threads: int = 0,
        progress: Progress | None = None,
    ) -> list[Path]:
        """Plays until the folder `out` holds so many games, and gives the paths of its shards.

        A run that was stopped there goes on. Other settings, another network or another build of
        the engine raise `ShardError`: each generation needs a folder of its own.

        `threads=0` is one for each core; a search uses one, and plays a shard's games side by side.
        `progress(done, games)` is called as games end.
        """
        play = self._checked()
        folder = play.open(out, games, games_per_shard, play.fingerprint, self._shard)
        with closing(folder):
            play.fill(folder, threads, lambda done: progress and progress(done, games))
        return _native.shard_paths(out)

    def _shard(self, seed: int, numbers: tuple[int, int]) -> bytes:
        return replace(self, seed=seed)._checked().shard(numbers)

    def _checked(self) -> _native.SelfPlay:
        player, reward = self.player, self.reward or "place"
        who: tuple[_native.TreeSearch, _native._Ask] | int | None
        if isinstance(player, TreeSearch):
            if self.reward not in (None, player.reward):
                raise SettingError(f"reward is {reward!r:.60}, but the search's is {player.reward}")
            who, reward = (player._checked(), player._ask), player.reward
        elif player == "engine":
            who = _DEFAULT_NODES if self.nodes is None else self.nodes
        elif player == "random":
            who = None
        else:
            raise SettingError(f"player {player!r:.60}: expected engine, random or a TreeSearch")
        if self.nodes is not None and player != "engine":
            raise SettingError("nodes is for the engine; leave it out with another player")
        games = settings(self.mode, self.start, self.rules, reward, self.max_steps)
        return _native.SelfPlay(games, who, self.seed, self.opening)
