"""Each call here would run for hours. A second thread can only end it if the GIL is free."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest

import quadrille
from quadrille import Board, Engine, Game, SelfPlay, TreeSearch
from test_search import even


@pytest.fixture(autouse=True)
def ctrl_c_is_heard() -> Iterator[None]:
    """A shell starts its background jobs with the signal ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@contextmanager
def ctrl_c_once_busy() -> Iterator[None]:
    """Sends it after some work, not after some time, so that no load can make it come early."""
    busy, ended = time.process_time() + 0.2, threading.Event()

    def press() -> None:
        while not ended.wait(0.01):
            if time.process_time() > busy:
                os.kill(os.getpid(), signal.SIGINT)
                return

    thread = threading.Thread(target=press)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


@pytest.mark.parametrize(
    "call",
    [
        lambda _: Game().perft(12),
        lambda _: Game().perft(12, threads=2),
        lambda _: Board().perft(14),
        lambda _: Engine().analyze(Game(), time=1e8),
        lambda _: Engine().analyze(Game("ffa"), time=1e8),
        lambda _: Engine().analyze(Board(), time=1e8),
        lambda _: TreeSearch(even, 2**24).run(Game()),
        lambda out: SelfPlay(nodes=10**15).run(out, 9),
        lambda out: SelfPlay(player=TreeSearch(even, 2**20)).run(out, 9),
    ],
)
def test_ctrl_c_ends_a_long_call(tmp_path: Path, call: Callable[[Path], object]) -> None:
    with pytest.raises(KeyboardInterrupt), ctrl_c_once_busy():
        call(tmp_path)


def test_ctrl_c_ends_the_program_and_the_run_goes_on(tmp_path: Path) -> None:
    options = "selfplay --player random --max-steps 9 --games-per-shard 2 --games 999999999 --out"
    with subprocess.Popen(
        [sys.executable, "-m", "quadrille", *options.split(), tmp_path]
    ) as program:
        while program.poll() is None and not any(tmp_path.glob("*.npz")):
            time.sleep(0.01)
        program.send_signal(signal.SIGINT)
    assert program.returncode == -signal.SIGINT
    games = 2 * len(quadrille.shard_paths(tmp_path)) + 10
    SelfPlay(player="random", max_steps=9).run(tmp_path, games, games_per_shard=2)
    numbers = np.concatenate([np.unique(shard.game) for shard in quadrille.read_shards(tmp_path)])
    assert list(numbers[:games]) == list(range(games))


def test_the_program_serves_the_page_until_ctrl_c(tmp_path: Path) -> None:
    options = "serve --port 0 --no-open --data"
    command = [sys.executable, "-m", "quadrille", *options.split(), tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        try:
            assert program.stdout is not None
            page = HTTPConnection(urlsplit(program.stdout.readline()).netloc)
            page.request("GET", "/")
            assert b"<title>Quadrille</title>" in page.getresponse().read()
            page.close()
        finally:
            program.send_signal(signal.SIGINT)
    assert program.returncode == -signal.SIGINT
