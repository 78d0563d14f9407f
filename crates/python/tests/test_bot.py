"""The example bot, under the package's own `quadrille match`."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

BOT = Path(__file__).parents[1] / "examples/bot.py"


@pytest.mark.parametrize("mode", ["teams", "ffa"])
def test_the_bot_beats_random_players(mode: str) -> None:
    seeded = f"import random, runpy; random.seed(0); runpy.run_path({str(BOT)!r})"
    engines = ["--engine", f"bot={shlex.join([sys.executable, '-c', seeded])}", "--engine=random"]
    terms = f"--mode {mode} --gauntlet --games 8 --jobs 1 --nodes 1 --margin 600000 --json"
    command = [sys.executable, "-m", "quadrille", "match", *engines, *terms.split()]
    best = json.loads(subprocess.check_output(command).splitlines()[-1])["players"][0]
    assert (best["name"], best["games"], best["faults"]) == ("bot", 8, 0)


def test_the_docs_show_the_whole_bot_in_thirty_lines() -> None:
    source = BOT.read_text()
    assert len(source.splitlines()) <= 30
    assert source.split("\n\n", 1)[1] in (BOT.parents[3] / "docs/bots.md").read_text()
