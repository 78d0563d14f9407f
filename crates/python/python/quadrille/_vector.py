"""Many games that step together."""

import threading
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quadrille import _native
from quadrille._errors import IllegalMoveError
from quadrille._native import ACTION_COUNT, Game
from quadrille._pickling import fields_of, versioned
from quadrille._settings import Reward, Starts, seed_or_entropy, settings
from quadrille._tensors import OBSERVATION_SHAPE, Pool, checked, spread


@dataclass(eq=False, repr=False)
class State:
    """The games of a `VectorEnv`, with one row for each.

    Where a step ended a game or cut it off, `rewards`, `terminated`, `truncated` and the `final_`
    fields tell of that game, and the other fields show the next one.
    """

    observation: NDArray[np.uint8]
    """[N, 45, 14, 14], from the mover's seat."""
    current_player: NDArray[np.int64]
    """[N], from 0 for Red to 3 for Green."""
    rewards: NDArray[np.float32]
    """[N, 4], of the last step, for Red, Blue, Yellow and Green."""
    terminated: NDArray[np.bool_]
    """[N], true where the last step ended a game."""
    truncated: NDArray[np.bool_]
    """[N], true where it reached `max_steps`."""
    _legal: _native.LegalActions
    _finished: list[tuple[int, _native.Episode]]

    @cached_property
    def legal_actions(self) -> NDArray[np.int16]:
        """[N, 256], padded with -1. It is wider only if a composed position has more moves."""
        return self._legal.padded()

    @cached_property
    def legal_action_mask(self) -> NDArray[np.bool_]:
        """[N, 7112]. With `mask=False`, it is only made if it is read."""
        return spread(self.legal_actions, self.legal_actions >= 0)

    @cached_property
    def final_observation(self) -> NDArray[np.uint8]:
        """`observation`, but with the last position of each game that has just finished."""
        final = self.observation.copy()
        for index, episode in self._finished:
            final[index] = episode.observation()
        return final

    @cached_property
    def final_player(self) -> NDArray[np.int64]:
        """Whose seat each row of `final_observation` is seen from."""
        final = self.current_player.copy()
        for index, episode in self._finished:
            final[index] = episode.player()
        return final

    @cached_property
    def final_games(self) -> dict[int, Game]:
        """The games that have just finished, whole, by their index."""
        return {index: episode.game() for index, episode in self._finished}

    def __repr__(self) -> str:
        finished = np.count_nonzero(self.terminated | self.truncated)
        return f"<State of {len(self.observation)} games, {finished} just finished>"

    def __getstate__(self) -> object:
        # The native fields stay behind, so whatever is made from them is made now.
        made = ["legal_actions", "final_observation", "final_player", "final_games"]
        given = [name for name in vars(self) if name not in ("_legal", "_finished")]
        return versioned({name: getattr(self, name) for name in given + made})

    def __setstate__(self, stored: tuple[int, dict[str, Any]]) -> None:
        vars(self).update(fields_of(stored))


class VectorEnv:
    """`n` games that step together, and restart as they end. Walking kings move by themselves.

    A copy or a pickle keeps the games and the random numbers, and goes on as the original does.

    Args:
        n: How many games, up to 1,048,576.
        mode: "teams" or "ffa", as for `Game`.
        start: An alias, a FEN4 or a `Game`, or several, of which each new game draws one.
        rules: As for `Game`.
        reward: "place" pays from 1 to -1 at the end, "win" pays the winners 1, and "points" pays
            free-for-all's points as they are scored.
        max_steps: Cuts a game off after this many actions.
        seed: The same seed and actions give the same games, on any number of threads.
        threads: 0 is one for each core.
        mask: False saves writing the dense mask, for those who use `legal_actions`.
        reuse_buffers: Lets each step write over the observation and the mask of the last.
    """

    def __init__(
        self,
        n: int,
        mode: str | None = None,
        *,
        start: Starts = "4PC",
        rules: str | None = None,
        reward: Reward = "place",
        max_steps: int | None = None,
        seed: int | None = None,
        threads: int = 1,
        mask: bool = True,
        reuse_buffers: bool = False,
    ) -> None:
        games = settings(mode, start, rules, reward, max_steps)
        self._options = threads, mask, reuse_buffers
        self._wrap(_native.VectorEnv(n, games, seed_or_entropy(seed), threads))

    def _wrap(self, games: _native.VectorEnv) -> None:
        n, (_, mask, reuse) = len(games), self._options
        self._games, self._n, self._lock = games, n, threading.Lock()
        self._observations = Pool((n, *OBSERVATION_SHAPE), np.uint8, always_reuse=reuse)
        self._masks = Pool((n, ACTION_COUNT), np.bool_, always_reuse=reuse) if mask else None

    def __getstate__(self) -> object:
        remade = ("_n", "_lock", "_observations", "_masks")
        kept = {name: value for name, value in vars(self).items() if name not in remade}
        with self._lock:
            return versioned(kept | {"_games": self._games.json()})

    def __setstate__(self, stored: tuple[int, dict[str, Any]]) -> None:
        fields = fields_of(stored)
        vars(self).update(fields)
        threads, _, _ = self._options
        self._wrap(_native.VectorEnv.from_json(fields["_games"], threads))

    def __len__(self) -> int:
        return self._n

    def __repr__(self) -> str:
        return f"<VectorEnv of {self._n} games>"

    def reset(self, seed: int | None = None) -> State:
        """Begins new games. With a seed, they are those of a new environment with that seed."""
        with self._lock:
            self._games.reset(seed)
            return self._advance(None)

    def step(self, actions: ArrayLike) -> State:
        """Takes one action in each game. If any is not legal, no game changes."""
        given = checked("actions", actions, "iu", (self._n,))
        if given.dtype == np.uint64 and given.max() > np.iinfo(np.int64).max:
            game = int(given.argmax())
            raise IllegalMoveError(f"game {game}: there is no action {given[game]}", game)
        with self._lock:
            return self._advance(np.require(given, np.int64, ["C", "A"]))

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, drawn evenly with the environment's seed."""
        with self._lock:
            return self._games.random_actions()

    def game(self, index: int) -> Game:
        """A copy of one of the games, with its history."""
        with self._lock:
            return self._games.game(range(self._n)[index])

    def _forks(self) -> _native.Roots:
        with self._lock:
            return _native.Roots.of_env(self._games)

    def _advance(self, actions: NDArray[np.int64] | None) -> State:
        observation = self._observations.take()
        mask = self._masks.take() if self._masks else None
        state = State(observation, *self._games.advance(actions, observation, mask))
        if mask is not None:
            state.legal_action_mask = mask
        return state
