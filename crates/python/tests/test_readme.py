"""The README's examples, each in a process and a folder of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

README = (Path(__file__).parents[1] / "README.md").read_text()
EXAMPLES = [
    it for it in re.findall(r"```(\w+)\n(.*?)```", README, re.DOTALL) if "pip " not in it[1]
]


@pytest.mark.parametrize(("language", "code"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_runs(tmp_path: Path, language: str, code: str) -> None:
    runner = {"python": sys.executable, "sh": "sh"}[language]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    ran = subprocess.run([runner, "-c", code], cwd=tmp_path, env=os.environ | {"PATH": path})
    assert ran.returncode == 0


def test_only_numpy_is_imported() -> None:
    code = "import sys, quadrille; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "pettingzoo", "ray", "torch"} & set(imported) == {"numpy"}
