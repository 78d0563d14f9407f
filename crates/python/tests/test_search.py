import numpy as np
import pytest
from numpy.typing import NDArray

import quadrille
from positions import HANGING_QUEEN
from quadrille import Game, Record, TreeSearch, VectorEnv


def even(observation: NDArray, legal: NDArray) -> tuple[NDArray, NDArray]:
    return np.ones(legal.shape), np.zeros((len(observation), 4))


def test_it_takes_a_queen_for_points() -> None:
    game = Game("ffa", HANGING_QUEEN)
    found = TreeSearch(even, 300, reward="points", exploration=20).run(game)
    assert game.action_to_move(found.action[0]) == "k2k9"
    assert (found.visits.sum(), found.policy.sum()) == (300, pytest.approx(1))
    assert found.policy.argmax() == found.action[0]
    assert found.values[0, 0] > 4 > found.values[0, 1:].max()


@pytest.mark.parametrize("mask", [True, False])
def test_it_follows_the_priors(mask: bool) -> None:
    wanted = Game().move_to_action("j1k3")

    def evaluate(observation: NDArray, legal: NDArray) -> tuple[NDArray, NDArray]:
        actions = np.arange(quadrille.ACTION_COUNT) if mask else legal
        return (actions == wanted) & (legal > 0), np.zeros((len(observation), 4))

    found = TreeSearch(evaluate, 20, mask=mask).run(Game())
    assert (found.action[0], found.sampled_action[0], found.visits.max()) == (wanted, wanted, 20)


def test_values_are_read_from_the_movers_seat() -> None:
    def evaluate(observation: NDArray, legal: NDArray) -> tuple[NDArray, NDArray]:
        # Each seat is worth the rank of its h-pawn, as that seat sees the board.
        pawns = [np.rot90(observation[:, 7 * seat], -seat, (1, 2)) for seat in range(4)]
        return np.ones(legal.shape), np.stack([it[:, 3, 7] for it in pawns], axis=1)

    game = Game("ffa")
    game.push("d2d3")
    assert game.action_to_move(TreeSearch(evaluate, 100).run(game).action[0]) == "b7d7"


def test_batches_hold_many_games_and_leaves() -> None:
    sizes = []

    def evaluate(observation: NDArray, legal: NDArray) -> tuple[NDArray, NDArray]:
        sizes.append(len(observation))
        return even(observation, legal)

    env = VectorEnv(6, "ffa", seed=0)
    env.step(env.random_actions())
    search = TreeSearch(evaluate, 32, leaves=4, noise=0.5)
    found = search.run(env, seed=1)
    assert (sizes[0], max(sizes), sum(sizes)) == (6, 24, 6 * 33)
    games = [env.game(index) for index in range(6)]
    assert np.array_equal(search.run(games, seed=1).visits, found.visits)
    assert not np.array_equal(search.run(games, seed=2).visits, found.visits)
    assert search.run([]).policy.shape == (0, quadrille.ACTION_COUNT)


@pytest.mark.parametrize(
    ("answer", "error", "message"),
    [
        (lambda priors, values: None, quadrille.EvaluatorError, "NoneType"),
        (lambda priors, values: (priors[:, :9], values), quadrille.ShapeError, r"priors.*\(2, 9\)"),
        (lambda priors, values: (priors, values[:, 0]), quadrille.ShapeError, r"values.*\(2, 4\)"),
        (lambda priors, values: (priors.astype(str), values), quadrille.DtypeError, "priors"),
        (lambda priors, values: (-priors, values), quadrille.EvaluatorError, "game 0.*logits"),
        (lambda priors, values: (priors, values + np.nan), quadrille.EvaluatorError, "NaN"),
        (lambda priors, values: 1 / 0, ZeroDivisionError, "zero"),
    ],
)
def test_bad_evaluations(answer: object, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        TreeSearch(lambda *batch: answer(*even(*batch))).run([Game(), Game()])


def test_bad_settings() -> None:
    for options in [{"simulations": 0}, {"leaves": 10**9}, {"noise": 2}, {"alpha": float("nan")}]:
        with pytest.raises(quadrille.SettingError, match=next(iter(options))):
            TreeSearch(even, **options)
    with pytest.raises(quadrille.SettingError, match="in all"):
        TreeSearch(even, 2**24).run([Game(), Game()])
    with pytest.raises(quadrille.GameOverError, match="game 1 is over") as raised:
        TreeSearch(even).run([Game(), Record("1. R").game()])
    assert raised.value.game == 1
