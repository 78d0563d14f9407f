import subprocess
import sys
from pathlib import Path

import pytest
import torch
from torch.utils.data import DataLoader

import quadrille
from quadrille.torch import ShardDataset, evaluator


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize(("workers", "shuffle"), [(0, False), (2, True)])
def test_each_row_comes_once(tmp_path: Path, workers: int, shuffle: bool) -> None:
    quadrille.SelfPlay("ffa", player="random", max_steps=10).run(tmp_path, 6, games_per_shard=2)
    dataset, rows = ShardDataset(tmp_path, 8, shuffle=shuffle), []
    for batch in DataLoader(dataset, batch_size=None, num_workers=workers):
        assert torch.equal(batch["policy"].argmax(dim=1), batch["action"])
        assert batch["legal_action_mask"].gather(1, batch["action"][:, None]).all()
        rows += (10 * batch["game"] + batch["ply"]).tolist()
    assert (sorted(rows), rows != sorted(rows)) == (list(range(60)), shuffle)


def test_bad_datasets(tmp_path: Path) -> None:
    with pytest.raises(quadrille.ShardError, match="no shard"):
        ShardDataset(tmp_path)
    with pytest.raises(quadrille.SettingError, match="batch_size"):
        ShardDataset(tmp_path, 0)


def test_a_network_guides_a_search() -> None:
    wanted = quadrille.Game().move_to_action("j1k3")

    class Network(torch.nn.Module):
        def forward(self, observation: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
            logits = torch.zeros(len(observation), quadrille.ACTION_COUNT)
            logits[:, 0], logits[:, wanted] = 1000, 10
            return logits, observation.flatten(1)[:, :4]

    assert quadrille.TreeSearch(evaluator(Network()), 9).run(quadrille.Game()).action[0] == wanted


def test_the_example_trains_and_plots(tmp_path: Path) -> None:
    example = Path(__file__).parents[1] / "examples/train.py"
    command = [sys.executable, example, "--minutes", "0.02", "--games", "4"]
    printed = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True)
    assert printed.stdout.endswith("of 4 games\n")
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
