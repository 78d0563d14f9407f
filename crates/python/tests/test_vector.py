import copy
import hashlib
import multiprocessing
import pickle
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import quadrille
from positions import HANGING_QUEEN, HEAD
from quadrille import Game, Record, State, VectorEnv

FIELDS = ["observation", "legal_action_mask", "legal_actions", "current_player", "rewards"]


def digest(state: State) -> bytes:
    names = [*FIELDS, "terminated", "truncated", "final_observation"]
    return hashlib.sha256(b"".join(getattr(state, name).tobytes() for name in names)).digest()


def history(env: VectorEnv, steps: int = 60) -> list[bytes]:
    return [digest(env.step(env.random_actions())) for _ in range(steps)]


def test_the_arrays_show_the_games(mode: str) -> None:
    env = VectorEnv(5, mode, seed=1)
    state = env.reset()
    assert [getattr(state, name).dtype.str[1:] for name in FIELDS] == ["u1", "b1", "i2", "i8", "f4"]
    for _ in range(200):
        state = env.step(env.random_actions())
        for index in range(len(env)):
            game, row = env.game(index), state.legal_actions[index]
            assert np.array_equal(state.observation[index], game.observation())
            assert np.array_equal(state.legal_action_mask[index], game.legal_action_mask())
            assert np.array_equal(row[row >= 0], game.legal_actions())
            assert state.current_player[index] == game.turn


@pytest.mark.parametrize("reward", ["place", "points", "win"])
def test_rewards_add_up_to_the_result_of_a_finished_game(reward: str) -> None:
    env, sums, checked = VectorEnv(16, "ffa", reward=reward, seed=2), np.zeros((16, 4)), 0
    while checked < 16:
        state = env.step(env.random_actions())
        sums += state.rewards
        assert list(state.final_games) == list(state.terminated.nonzero()[0])
        for index, game in state.final_games.items():
            places = np.array(game.ranking())
            expected = {
                "place": np.sign(places[None] - places[:, None]).sum(axis=1) / 3,
                "points": game.points,
                "win": (places == 1) / (places == 1).sum(),
            }
            assert game.is_game_over()
            assert sums[index] == pytest.approx(expected[reward])
            assert np.array_equal(state.final_observation[index], game.observation())
            assert state.final_player[index] == game.turn
            assert np.array_equal(state.observation[index], Game("ffa").observation())
            sums[index], checked = 0, checked + 1


def test_games_are_cut_off() -> None:
    env = VectorEnv(3, "teams", max_steps=4, seed=0)
    states = [env.step(env.random_actions()) for _ in range(8)]
    assert [state.truncated.all() for state in states] == 2 * [False, False, False, True]
    assert not any(state.terminated.any() for state in states)
    assert len(states[3].final_games[2].move_stack) == 4


def test_walking_kings_move_by_themselves() -> None:
    start = Game("ffa", HANGING_QUEEN)
    start.resign()
    env = VectorEnv(8, start=start, seed=3, max_steps=6)
    state = env.reset()
    for _ in range(20):
        assert (state.current_player != quadrille.Color.RED).all()
        state = env.step(env.random_actions())
    assert env.game(0).move_stack[0].from_square == "h1"


def test_each_game_draws_one_of_the_starts() -> None:
    env = VectorEnv(64, "ffa", start=["4PC", Game("ffa", "4PCo")], seed=0)
    expected = {Game("ffa", start).fen4() for start in ["4PC", "4PCo"]}
    assert {env.game(index).fen4() for index in range(64)} == expected


def test_a_seed_gives_the_same_games_however_they_run(mode: str) -> None:
    expected = history(VectorEnv(50, mode, seed=4, max_steps=25))
    for options in [{"threads": 3}, {"threads": 0}, {"mask": False}, {"reuse_buffers": True}]:
        assert history(VectorEnv(50, mode, seed=4, max_steps=25, **options)) == expected, options
    env = VectorEnv(50, mode, seed=5, max_steps=25)
    assert history(env) != expected
    env.reset(4)
    assert history(env) == expected
    env.reset()
    assert env.game(-1).move_stack == []


def test_arrays_that_are_held_never_change() -> None:
    env, held = VectorEnv(4, "ffa", seed=0), []
    for step in range(30):
        state = env.step(env.random_actions())
        if step % 3 == 0:
            views = [state.observation[1:, 0].T, memoryview(state.legal_action_mask), state.rewards]
            held += [(view, np.array(view)) for view in views]
    assert all(np.array_equal(view, before) for view, before in held)


@pytest.mark.parametrize(("reuse", "buffers"), [(False, 2), (True, 1)])
def test_memory_is_used_again(reuse: bool, buffers: int) -> None:
    env, addresses = VectorEnv(4, reuse_buffers=reuse), set()
    for _ in range(20):
        state = env.step(env.random_actions())
        addresses.add(state.observation.ctypes.data)
    assert len(addresses) == buffers


def test_a_position_with_more_moves_than_a_row_holds() -> None:
    ranks = ["3,yK,yP,9", "3,yP,yP,9", "14", "12,gP,gK", "12,gP,gP"]
    ranks += [f"{2 + file},rQ,{11 - file}" for file in (0, 2, 4, 6)]
    ranks += ["bP,bP,1,rQ,10", "bK,bP,3,rQ,8", "7,rQ,6", "9,rQ,4", "7,rK,2,rQ,3"]
    game = Game("ffa", HEAD + "/".join(ranks))
    state = VectorEnv(2, start=game).reset()
    assert state.legal_actions.shape[1] == len(game.legal_moves) > 256
    assert np.array_equal(state.legal_actions[1], game.legal_actions())


def test_any_integer_array_will_do() -> None:
    actions = VectorEnv(4).random_actions()
    spread = np.repeat(actions, 2)[::2]
    forms = [list(actions), actions.astype(">u2"), actions.astype(np.uint64), spread]
    assert len({digest(VectorEnv(4).step(form)) for form in [actions, *forms]}) == 1


@pytest.mark.parametrize(
    ("wrong", "error", "message"),
    [
        (lambda legal: [*legal[:2], 0], quadrille.IllegalMoveError, "game 2: action 0 is d1e1"),
        (lambda legal: [legal[0], -1, 9], quadrille.IllegalMoveError, "game 1: .* no action -1"),
        (lambda legal: [*legal[:2], 7111], quadrille.IllegalMoveError, "game 2: action 7111"),
        (lambda _: np.full(3, 2**64 - 1), quadrille.IllegalMoveError, "game 0: .* 18446744"),
        (lambda legal: legal[:2], quadrille.ShapeError, r"\(3,\), not \(2,\)"),
        (lambda legal: legal[:, None], quadrille.ShapeError, r"not \(3, 1\)"),
        (lambda _: [1, [2, 3], 4], quadrille.ShapeError, "no array"),
        (lambda _: None, quadrille.ShapeError, r"not \(\)"),
        (lambda legal: legal.astype(float), quadrille.DtypeError, "integers, not float64"),
        (lambda legal: legal > 0, quadrille.DtypeError, "not bool"),
    ],
)
def test_bad_actions_change_no_game(wrong: object, error: type[Exception], message: str) -> None:
    env = VectorEnv(3, "ffa", seed=0)
    with pytest.raises(error, match=message) as raised:
        env.step(wrong(env.random_actions()))
    if error is quadrille.IllegalMoveError:
        assert message.startswith(f"game {raised.value.game}")
    assert [env.game(index).move_stack for index in range(3)] == [[], [], []]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 0}, "games must be from 1 to 1048576, not 0"),
        ({"n": 10**15}, "games"),
        ({"threads": -1}, "threads"),
        ({"seed": -1}, "seed"),
        ({"max_steps": 0}, "max_steps"),
        ({"reward": "elo"}, "'elo'"),
        ({"reward": "points", "mode": "teams"}, "no points"),
        ({"start": []}, "no start"),
        ({"start": Game("teams"), "mode": "ffa"}, "another mode"),
        ({"start": Game(), "rules": "Prom=9"}, "other rules"),
        ({"start": ["4PC", Record("1. R").game()]}, "start 1 is over already, by resignation"),
    ],
)
def test_bad_settings(options: dict[str, object], message: str) -> None:
    with pytest.raises(quadrille.SettingError, match=message):
        VectorEnv(**{"n": 2, **options})


COPIERS = [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("options", [{"threads": 2}, {"mask": False, "reuse_buffers": True}])
def test_a_copy_goes_on_as_the_original(copier: Callable, options: dict[str, object]) -> None:
    walking = Game("ffa", HANGING_QUEEN)
    walking.resign()
    env = VectorEnv(9, "ffa", start=["4PC", walking], reward="points", max_steps=50, **options)
    env.reset(6)
    for steps in [1, 40, 49]:
        history(env, steps - 1)
        state = env.step(env.random_actions())
        other, other_state = copier((env, state))
        assert (digest(other_state), repr(other_state)) == (digest(state), repr(state))
        assert other_state.final_games == state.final_games
        assert other.game(8).move_stack == env.game(8).move_stack
        assert history(other, 50) == history(env, 50)
    other = copier(env)
    assert digest(other.reset()) == digest(env.reset())
    assert history(copier(VectorEnv(2, seed=7))) == history(VectorEnv(2, seed=7))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('{"version":1,"starts"', '{"version":2,"starts"', "has version 2, not 1"),
        ('"h2h3"', '"h2h9"', "game 0: h2h9 is illegal"),
        ('"start":0', '"start":1', "no start 1"),
        ('"max_steps":7', '"max_steps":1', "game 0 has ended"),
    ],
)
def test_a_damaged_pickle_is_refused(old: str, new: str, message: str) -> None:
    env = VectorEnv(1, max_steps=7)
    env.step([Game().move_to_action("h2h3")])
    with pytest.raises(quadrille.ParseError, match=message):
        pickle.loads(pickle.dumps(env).replace(old.encode(), new.encode()))
    with pytest.raises(quadrille.ParseError, match="has version 2, not 1"):
        env.__setstate__((2, {}))


def test_threads_of_the_caller_take_turns() -> None:
    env = VectorEnv(200, seed=0)
    with ThreadPoolExecutor(4) as threads:
        states = list(threads.map(lambda _: env.reset(0), range(40)))
    assert len(set(map(digest, states))) == 1


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_fork_steps_without_the_threads_of_its_parent() -> None:
    env = VectorEnv(50, seed=0, threads=3)
    env.reset()
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(target=lambda: theirs.send(history(env, 5)))
    child.start()
    theirs.close()
    assert ours.recv() == history(env, 5)
    child.join()
