import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest
import ray
from numpy.typing import NDArray

import quadrille
import quadrille.ray
from quadrille import Game, SelfPlay, TreeSearch
from quadrille._cluster import cluster
from test_shards import contents


def test_a_local_cluster_starts_and_stops_by_itself() -> None:
    before = dict(os.environ)
    assert quadrille.ray.perft(Game("teams"), 5, workers=2) == 3_452_310
    assert (ray.is_initialized(), os.environ.get("HOME")) == (False, before.get("HOME"))


@pytest.mark.parametrize(
    "options", [{"workers": 0}, {"workers": 2, "address": "auto"}, {"split": 9}, {"depth": 999}]
)
def test_bad_settings_start_nothing(options: dict[str, object]) -> None:
    with pytest.raises(quadrille.SettingError, match=next(iter(options))):
        quadrille.ray.perft(Game(), **{"depth": 4, **options})


class TestOnOneCluster:
    @pytest.fixture(autouse=True, scope="class")
    @staticmethod
    def _cluster() -> Iterator[None]:
        with cluster(None, 2):
            yield

    def test_perft_is_that_of_one_process(self, mode: str) -> None:
        game, told = Game(mode), []
        game.push("h2h3")
        for depth, split in [(0, None), (2, None), (4, 2)]:
            count = quadrille.ray.perft(
                game, depth, split=split, progress=lambda *it: told.append(it)
            )
            assert count == game.perft(depth)
            assert told[-1][0] == told[-1][1]
        with pytest.raises(quadrille.SettingError, match="connected already"):
            quadrille.ray.perft(game, 1, workers=1)

    def test_selfplay_is_that_of_one_process(self, tmp_path: Path) -> None:
        play, told = SelfPlay("ffa", nodes=100, max_steps=20, start=[Game("ffa"), "4PCo"]), []
        play.run(tmp_path / "spread", 2, games_per_shard=2)
        paths = quadrille.ray.selfplay(
            play, tmp_path / "spread", 9, games_per_shard=2, progress=lambda *it: told.append(it)
        )
        assert contents(paths) == contents(play.run(tmp_path / "local", 9, games_per_shard=2))
        assert (len(told), told[-1]) == (4, (9, 9))

    def test_selfplay_survives_a_killed_worker(self, tmp_path: Path) -> None:
        alive = tmp_path / "alive"

        def evaluate(observation: NDArray, legal: NDArray) -> tuple[NDArray, NDArray]:
            try:
                alive.unlink()
            except FileNotFoundError:
                return legal, np.zeros((len(observation), 4))
            os.kill(os.getpid(), signal.SIGKILL)
            raise AssertionError

        play = SelfPlay("ffa", player=TreeSearch(evaluate, 4), max_steps=6)
        expected = contents(play.run(tmp_path / "local", 4, games_per_shard=1))
        alive.touch()
        paths = quadrille.ray.selfplay(play, tmp_path / "spread", 4, games_per_shard=1)
        assert (contents(paths), alive.exists()) == (expected, False)

    def test_perft_survives_killed_workers(self) -> None:
        pid = ray.remote(lambda: os.getpid())
        victims = set(ray.get([pid.remote() for _ in range(20)]))

        def kill(done: int, total: int) -> None:
            while victims:
                os.kill(victims.pop(), signal.SIGKILL)

        assert quadrille.ray.perft(Game(), 6, split=1, progress=kill) == 77_430_383
        assert not victims

    def test_the_error_of_a_task_keeps_its_type(self, tmp_path: Path) -> None:
        play = SelfPlay(player=TreeSearch(lambda *_: None))
        with pytest.raises(quadrille.EvaluatorError, match=r"^the evaluator"):
            quadrille.ray.selfplay(play, tmp_path, 8, games_per_shard=1)

    def test_an_address_picks_a_cluster(self) -> None:
        address = ray.get_runtime_context().gcs_address
        code = f"print(quadrille.ray.perft(quadrille.Game(), 3, split=1, address={address!r}))"
        command = [sys.executable, "-c", f"import quadrille.ray; {code}"]
        # Ray would replace a loopback address with the network's, where this cluster is not.
        loopback = os.environ | {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
        printed = subprocess.check_output(command, text=True, env=loopback, timeout=120)
        assert printed.split()[-1] == "7800"
