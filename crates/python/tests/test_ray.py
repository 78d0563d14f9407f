import functools
import importlib.metadata
import json
import ntpath
import os
import posixpath
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
import ray
from numpy.typing import NDArray

import quadrille
import quadrille.ray
from quadrille import Game, SelfPlay, TreeSearch
from quadrille._cluster import cluster
from test_shards import contents, network

# Ray would replace a loopback address with the network's, where these clusters are not.
LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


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


def test_a_local_cluster_is_guarded_on_every_system(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    def init(*_: object, runtime_env: dict, **__: object) -> None:
        for paths in [ntpath, posixpath]:
            assert Path(paths.expanduser("~/ray_bootstrap_config.yaml")).exists()
        assert runtime_env["env_vars"] == homes

    homes, token = {"HOME": str(tmp_path), "USERPROFILE": "profile"}, tmp_path / ".ray/auth_token"
    monkeypatch.setattr(ray, "init", init)
    monkeypatch.setattr(ray, "cluster_resources", lambda: {"CPU": 2})
    for name in ["RAY_AUTH_TOKEN", "RAY_AUTH_TOKEN_PATH"]:
        monkeypatch.delenv(name, raising=False)
    with patch.dict(os.environ, homes):
        with cluster(None, 2):
            secret = token.read_text()
        for num_gpus, message in [(1, "this machine has 0"), (-1, "not -1"), (1.5, "whole number")]:
            with pytest.raises(quadrille.SettingError, match=message):
                quadrille.ray.selfplay(SelfPlay(), tmp_path / "out", 1, num_gpus=num_gpus)
    assert (len(secret), token.read_text(), token.stat().st_mode & 0o777) == (64, secret, 0o600)


def test_a_failed_write_leaves_no_token(tmp_path: Path) -> None:
    code = """
import pathlib, resource, sys, quadrille._cluster
for size in range(0, 64, 7):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, 64))
    try:
        sys.exit(quadrille._cluster._token(pathlib.Path()))
    except OSError:
        pass
"""
    subprocess.run(
        [sys.executable, "-B", "-c", code], cwd=tmp_path, check=True, capture_output=True
    )
    assert list((tmp_path / ".ray").iterdir()) == []


class TestOnOneCluster:
    @pytest.fixture(autouse=True, scope="class")
    @staticmethod
    def _cluster() -> Iterator[None]:
        # Ray only counts GPUs, so it can be told of one that is not there.
        with patch("ray.init", functools.partial(ray.init, num_gpus=1)), cluster(None, 2):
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
        seed = json.loads((tmp_path / "spread/run.json").read_text())["seed"]
        local = replace(play, seed=seed).run(tmp_path / "local", 9, games_per_shard=2)
        assert contents(paths) == contents(local)
        assert (len(told), told[-1]) == (4, (9, 9))

    def test_another_network_is_refused(self, tmp_path: Path) -> None:
        first, second = (SelfPlay(player=TreeSearch(network(it), 4), max_steps=4) for it in (0, 1))
        quadrille.ray.selfplay(first, tmp_path, 1)
        run = json.loads((tmp_path / "run.json").read_text())
        # The second time as in version 0.1.0, which kept no fingerprint.
        for games, fingerprint in [(2, run["fingerprint"]), (3, {})]:
            (tmp_path / "run.json").write_text(json.dumps(run | {"fingerprint": fingerprint}))
            with pytest.raises(quadrille.ShardError, match="another player"):
                quadrille.ray.selfplay(second, tmp_path, games)
            assert len(quadrille.ray.selfplay(first, tmp_path, games)) == games

    def test_a_shard_from_a_worker_with_another_network_is_refused(self, tmp_path: Path) -> None:
        networks = [network(0), network(1)]

        def evaluate(observation: NDArray, legal: NDArray) -> tuple[NDArray, NDArray]:
            return networks[(tmp_path / "run.json").exists()](observation, legal)

        with pytest.raises(quadrille.ShardError, match="another player"):
            quadrille.ray.selfplay(
                SelfPlay(player=TreeSearch(evaluate, 2), max_steps=2), tmp_path, 1
            )
        assert quadrille.shard_paths(tmp_path) == []

    def test_every_task_gets_its_gpu(self, tmp_path: Path) -> None:
        def evaluate(observation: NDArray, legal: NDArray) -> tuple[NDArray, NDArray]:
            assert len(ray.get_gpu_ids()) == 1
            return legal, np.zeros((len(observation), 4))

        play = SelfPlay(player=TreeSearch(evaluate, 2), max_steps=2)
        assert len(quadrille.ray.selfplay(play, tmp_path, 1, num_gpus=0.5)) == 1

    def test_selfplay_survives_a_killed_worker(self, tmp_path: Path) -> None:
        alive = tmp_path / "alive"

        def evaluate(observation: NDArray, legal: NDArray) -> tuple[NDArray, NDArray]:
            # Only in a game, and not while the fingerprint is taken.
            if len(observation) == 1:
                with suppress(FileNotFoundError):
                    alive.unlink()
                    os.kill(os.getpid(), signal.SIGKILL)
            return legal, np.zeros((len(observation), 4))

        play = SelfPlay("ffa", player=TreeSearch(evaluate, 4), max_steps=6, seed=0)
        expected = contents(play.run(tmp_path / "local", 4, games_per_shard=1))
        alive.touch()
        paths = quadrille.ray.selfplay(play, tmp_path / "spread", 4, games_per_shard=1)
        assert (contents(paths), alive.exists()) == (expected, False)

    def test_perft_survives_a_killed_worker(self, tmp_path: Path) -> None:
        alive = tmp_path / "alive"

        def count_or_die(*task: object) -> int:
            with suppress(FileNotFoundError):
                alive.unlink()
                os.kill(os.getpid(), signal.SIGKILL)
            return quadrille.ray._count(*task)

        alive.touch()
        with patch("quadrille.ray._count", count_or_die):
            assert quadrille.ray.perft(Game(), 3, split=1) == 7800
        assert not alive.exists()

    def test_the_error_of_a_task_keeps_its_type(self, tmp_path: Path) -> None:
        play = SelfPlay(player=TreeSearch(lambda *_: None))
        with pytest.raises(quadrille.EvaluatorError, match=r"^the evaluator"):
            quadrille.ray.selfplay(play, tmp_path, 8, games_per_shard=1)

    def test_an_address_picks_a_cluster(self) -> None:
        address = ray.get_runtime_context().gcs_address
        code = f"print(quadrille.ray.perft(quadrille.Game(), 3, split=1, address={address!r}))"
        command = [sys.executable, "-c", f"import quadrille.ray; {code}"]
        printed = subprocess.check_output(command, text=True, env=os.environ | LOOPBACK)
        assert printed.split()[-1] == "7800"

    def test_a_ray_address_goes_through_the_client(self, tmp_path: Path) -> None:
        assert "ray[client]" in " ".join(importlib.metadata.requires("quadrille-chess"))
        play, spread = SelfPlay("ffa", nodes=50, max_steps=12, seed=1), tmp_path / "spread"
        with client_server() as address:
            call = f"selfplay({play!r}, {str(spread)!r}, 4, games_per_shard=2, address={address!r})"
            code = f"from quadrille import SelfPlay; from quadrille.ray import selfplay; {call}"
            subprocess.run([sys.executable, "-c", code], env=os.environ | LOOPBACK, check=True)
        local = play.run(tmp_path / "local", 4, games_per_shard=2)
        assert contents(quadrille.shard_paths(spread)) == contents(local)


@contextmanager
def client_server() -> Iterator[str]:
    """Ray's server for `ray://`, in front of the running cluster."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        host, port = probe.getsockname()
    cluster = ray.get_runtime_context().gcs_address
    options = f"--mode=legacy --host={host} --port={port} --address={cluster}".split()
    command = [sys.executable, "-m", "ray.util.client.server", *options]
    with subprocess.Popen(command, env=os.environ | LOOPBACK) as server:
        try:
            while not is_listening(host, port):
                assert server.poll() is None
                time.sleep(0.1)
            yield f"ray://{host}:{port}"
        finally:
            server.kill()


def is_listening(host: str, port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0
