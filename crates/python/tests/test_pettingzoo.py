import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import quadrille
import quadrille.pettingzoo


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
