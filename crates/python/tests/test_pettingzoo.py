import gzip
import pickle
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from pettingzoo import AECEnv
from pettingzoo.test import api_test, seed_test

import quadrille
import quadrille.pettingzoo
from test_vector import COPIERS


# Its advice is for other games: agents named player_0, boxes for observations, no empty masks.
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_passes_pettingzoos_own_tests(mode: str) -> None:
    api_test(quadrille.pettingzoo.env(mode=mode), num_cycles=2000)
    api_test(quadrille.pettingzoo.env(mode=mode, max_steps=30), num_cycles=100)
    seed_test(lambda: quadrille.pettingzoo.env(mode=mode), num_cycles=500)


def test_every_agent_gets_its_points() -> None:
    env, draw = quadrille.pettingzoo.env("ffa", reward="points"), np.random.default_rng(0)
    env.reset(seed=0)
    sums = dict.fromkeys(env.possible_agents, 0)
    for agent in env.agent_iter():
        observation, reward, terminated, _, _ = env.last()
        sums[agent] += reward
        env.step(None if terminated else draw.choice(observation["action_mask"].nonzero()[0]))
    game = env.unwrapped.game()
    assert game.is_game_over()
    assert tuple(sums.values()) == game.points


def test_bad_actions_change_nothing() -> None:
    env = quadrille.pettingzoo.env("teams", render_mode="ansi")
    env.reset()
    assert env.observe("blue")["action_mask"].sum() == 0
    with pytest.raises(quadrille.IllegalMoveError, match="action 0 is d1e1"):
        env.step(0)
    with pytest.raises(quadrille.DtypeError, match=r"red's action .* NoneType"):
        env.step(None)
    assert (env.agent_selection, env.render()) == ("red", str(quadrille.Game()))
    with pytest.raises(quadrille.SettingError, match="rgb"):
        quadrille.pettingzoo.env(render_mode="rgb")


def test_a_person_sees_each_move(capsys: pytest.CaptureFixture[str]) -> None:
    env = quadrille.pettingzoo.env(render_mode="human")
    env.reset()
    env.step(quadrille.Game().move_to_action("h2h3"))
    assert capsys.readouterr().out == f"{env.unwrapped.game()}\n"


def play(env: AECEnv, steps: int) -> list[object]:
    seen = []
    for agent in env.agent_iter(steps):
        observation, *told = env.last()
        mask, (_, terminated, truncated, _) = observation["action_mask"], told
        seen.append((agent, observation["observation"].tobytes(), mask.tobytes(), told))
        env.step(None if terminated or truncated else env.action_space(agent).sample(mask))
    return seen


def seeded(env: AECEnv) -> AECEnv:
    env.reset(seed=1)
    for seed, agent in enumerate(env.agents):
        env.action_space(agent).seed(seed)
    return env


def test_the_mover_keeps_its_mask_when_the_game_is_cut_off() -> None:
    env = seeded(quadrille.pettingzoo.env("ffa", max_steps=5))
    play(env, 5)
    observation, _, _, truncated, _ = env.last()
    assert (env.agent_selection, truncated) == ("blue", True)
    assert observation["action_mask"].sum() > 0
    assert np.array_equal(observation["action_mask"], env.unwrapped.game().legal_action_mask())


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("steps", [0, 7, 22])
def test_a_copy_goes_on_as_the_original(copier: Callable, steps: int) -> None:
    unused = quadrille.pettingzoo.env("ffa", start=["4PC", "4PCo", "4PCb"], max_steps=20)
    env = seeded(copier(unused))
    play(env, steps)
    other = copier(env)
    for _ in range(4):
        assert play(other, 99) == play(env, 99) != []
        other.reset()
        env.reset()


def test_environments_pickled_in_version_1_open() -> None:
    stored = gzip.decompress(Path(__file__).with_name("environments-1.pickle.gz").read_bytes())
    env, vector, state = pickle.loads(stored)
    assert env.unwrapped.game().move_stack == vector.game(0).move_stack == ["h2h3"]
    assert np.array_equal(state.observation[0], vector.game(0).observation())
    assert np.array_equal(state.legal_action_mask[0], env.last()[0]["action_mask"])
    # Both were pickled one step short of their limit.
    action = state.legal_actions[0, 0]
    env.step(action)
    assert (env.truncations["red"], vector.step([action]).truncated[0]) == (True, True)
