"""Tree search on many games at once, with the caller's network."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quadrille import _native
from quadrille._errors import EvaluatorError
from quadrille._native import ACTION_COUNT, Game
from quadrille._settings import Reward, seed_or_entropy
from quadrille._tensors import checked, spread
from quadrille._vector import VectorEnv

Evaluator: TypeAlias = Callable[[NDArray[np.uint8], NDArray[Any]], tuple[ArrayLike, ArrayLike]]
"""`evaluate(observation, legal)` gives `(priors, values)` for a batch of B positions.

`legal` is the mask, [B, 7112], or with `mask=False` the padded actions, [B, 256]. The priors have
either shape. They are probabilities, and are scaled to sum to 1 over the legal actions. The values,
[B, 4], are the rewards still to come: the mover's first, and the others' in the order of play.
"""


@dataclass(eq=False, repr=False)
class SearchResult:
    """What a search has found, with one row for each game."""

    legal_actions: NDArray[np.int16]
    """[N, 256], padded with -1."""
    visits: NDArray[np.int64]
    """[N, 256]: how many simulations began with each of `legal_actions`."""
    action: NDArray[np.int64]
    """[N]: the most visited action."""
    sampled_action: NDArray[np.int64]
    """[N]: an action drawn in proportion to its visits."""
    values: NDArray[np.float32]
    """[N, 4]: the mean rewards still to come, the mover's first."""

    @cached_property
    def policy(self) -> NDArray[np.float32]:
        """[N, 7112]: each action's share of the visits."""
        shares = self.visits / self.visits.sum(axis=1, keepdims=True)
        return spread(self.legal_actions, shares.astype(np.float32))

    def __repr__(self) -> str:
        return f"<SearchResult of {len(self.action)} games>"


@dataclass(frozen=True)
class TreeSearch:
    """Monte Carlo tree search (PUCT) in which each player seeks their own value.

    Args:
        evaluate: An `Evaluator`. A batch holds leaves of many games, 16,384 at most.
        simulations: For each game. All games together may take 16,777,216.
        leaves: How many leaves of one game a batch may hold. Raise it when the games are few.
        exploration: The constant of PUCT, in the units of the reward.
        noise: The share of the root's priors that Dirichlet noise replaces.
        alpha: The concentration of that noise.
        reward: What the values stand for, and so how finished games count.
        mask: False gives `evaluate` padded actions in place of the mask.
    """

    evaluate: Evaluator
    simulations: int = 100
    _: KW_ONLY
    leaves: int = 1
    exploration: float = 1.5
    noise: float = 0.0
    alpha: float = 0.3
    reward: Reward = "place"
    mask: bool = True

    def __post_init__(self) -> None:
        self._checked()

    def run(
        self, games: Game | Iterable[Game] | VectorEnv, *, seed: int | None = None
    ) -> SearchResult:
        """Searches each game, and changes none. The seed drives the noise and walking kings."""
        if isinstance(games, VectorEnv):
            roots = games._forks()
        else:
            roots = _native.Roots([games] if isinstance(games, Game) else list(games))
        return SearchResult(*self._checked().run(roots, seed_or_entropy(seed), self._ask))

    def _checked(self) -> _native.TreeSearch:
        return _native.TreeSearch(
            self.simulations, self.leaves, self.exploration, self.noise, self.alpha, self.reward
        )

    def _ask(
        self, observation: NDArray[np.uint8], actions: NDArray[np.int16]
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        legal = spread(actions, actions >= 0) if self.mask else actions.copy()
        answer: object = self.evaluate(observation, legal)
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            found = type(answer).__name__
            raise EvaluatorError(f"the evaluator must give (priors, values), not this {found}")
        batch = len(actions)
        priors = checked("priors", answer[0], "biuf", (batch, ACTION_COUNT), actions.shape)
        values = checked("values", answer[1], "biuf", (batch, 4))
        if priors.shape != actions.shape:
            priors = np.take_along_axis(priors, actions, axis=1)
        return np.array(priors, np.float32), np.array(values, np.float32)
