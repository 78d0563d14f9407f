import copy
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import numpy as np
import pytest
import torch
from torch.utils.data import DataLoader

import quadrille
from quadrille.torch import ShardDataset, evaluator


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize(("workers", "shuffle"), [(0, False), (2, True)])
def test_each_row_comes_once(tmp_path: Path, workers: int, shuffle: bool) -> None:
    play = quadrille.SelfPlay("ffa", player="random", max_steps=10, seed=0)
    play.run(tmp_path, 6, games_per_shard=2)
    torch.manual_seed(0)
    dataset, rows = ShardDataset(tmp_path, 8, shuffle=shuffle, unfinished=True), []
    for batch in DataLoader(dataset, batch_size=None, num_workers=workers):
        assert torch.equal(batch["policy"].argmax(dim=1), batch["action"])
        assert batch["legal_action_mask"].gather(1, batch["action"][:, None]).all()
        rows += (10 * batch["game"] + batch["ply"]).tolist()
    assert (sorted(rows), rows != sorted(rows)) == (list(range(60)), shuffle)


@pytest.fixture
def mixed(tmp_path: Path, random_game: Callable[..., quadrille.Game]) -> list[int]:
    """Shards of unequal games, of which some are unfinished. Gives the ids of the others' rows."""
    lengths, unfinished = [9, 4, 5, 6, 23, 1, 12, 7, 2], [1, 2, 3]
    games = [random_game("teams", length) for length in lengths]
    for number, game in enumerate(games):
        if number not in unfinished:
            game.resign()
    (tmp_path / "games.pgn4").write_text("\n".join(game.pgn4() for game in games))
    quadrille.convert_pgn4(tmp_path / "games.pgn4", tmp_path, games_per_shard=2)
    finished = [number for number in range(len(games)) if number not in unfinished]
    return [100 * number + ply for number in finished for ply in range(lengths[number])]


def ids(dataset: ShardDataset) -> list[list[int]]:
    return [(100 * batch["game"] + batch["ply"]).tolist() for batch in dataset]


def test_no_value_of_an_unfinished_game_is_trained_on(tmp_path: Path, mixed: list[int]) -> None:
    assert sorted(chain(*ids(ShardDataset(tmp_path, 4)))) == mixed
    assert sum(map(len, quadrille.read_shards(tmp_path))) == len(mixed) + 15
    assert sum(map(len, ids(ShardDataset(tmp_path, 4, unfinished=True)))) == len(mixed) + 15
    quadrille.SelfPlay("ffa", player="random", max_steps=150, seed=0).run(tmp_path / "cut", 2)
    with pytest.raises(quadrille.ShardError, match="no finished game"):
        ShardDataset(tmp_path / "cut")


@pytest.mark.parametrize(("ranks", "batch_size"), [(2, 4), (3, 1), (3, 5), (7, 256), (16, 2)])
def test_ranks_get_rows_of_their_own_in_as_many_batches(
    tmp_path: Path, mixed: list[int], monkeypatch: pytest.MonkeyPatch, ranks: int, batch_size: int
) -> None:
    monkeypatch.setattr(torch.distributed, "is_initialized", lambda: True)
    monkeypatch.setattr(torch.distributed, "get_world_size", lambda: ranks)
    shares = []
    for rank in range(ranks):
        monkeypatch.setattr(torch.distributed, "get_rank", lambda rank=rank: rank)
        shares.append(ids(ShardDataset(tmp_path, batch_size)))
    assert len(set(map(len, shares))) == 1
    assert all(1 <= len(batch) <= batch_size for batch in chain(*shares))
    assert sorted(chain(*chain(*shares))) == mixed
    assert sorted(chain(*ids(ShardDataset(tmp_path, split_by_rank=False)))) == mixed


DDP = """
import json, pickle, sys, torch
from quadrille.torch import ShardDataset

folder, rank = sys.argv[1], int(sys.argv[2])
dataset, rows = ShardDataset(folder, 5), []
torch.distributed.init_process_group("gloo", f"file://{folder}/store", rank=rank, world_size=2)
network = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(4, 1))
for batch in torch.utils.data.DataLoader(dataset, batch_size=None, num_workers=2):
    network(batch["value"]).sum().backward()
    rows += (100 * batch["game"] + batch["ply"]).tolist()
for_spawned_worker = pickle.dumps(dataset)
torch.distributed.barrier()
torch.distributed.destroy_process_group()
assert sum(len(batch["ply"]) for batch in pickle.loads(for_spawned_worker)) == len(rows)
print(json.dumps(rows))
"""


def test_two_ranks_train_on_each_row_once(tmp_path: Path, mixed: list[int]) -> None:
    loopback = os.environ | {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}

    def train(rank: str) -> list[int]:
        printed = subprocess.check_output([sys.executable, "-c", DDP, tmp_path, rank], env=loopback)
        return json.loads(printed.splitlines()[-1])

    with ThreadPoolExecutor(2) as threads:
        assert sorted(chain(*threads.map(train, "01"))) == mixed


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


class Normed(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.frozen = torch.nn.BatchNorm1d(196).eval()
        self.body = torch.nn.Sequential(torch.nn.BatchNorm1d(196), torch.nn.Dropout())
        self.head = torch.nn.Linear(196, quadrille.ACTION_COUNT + 4)

    def forward(self, observation: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        out = self.head(self.body(self.frozen(observation[:, 0].flatten(1))))
        return out[:, 4:], out[:, :4]


def test_an_evaluation_is_not_in_training_mode_and_changes_nothing() -> None:
    network, state = Normed(), quadrille.VectorEnv(3).reset()
    modes, weights = [it.training for it in network.modules()], copy.deepcopy(network.state_dict())
    batch = state.observation, state.legal_action_mask
    answer = evaluator(network)(*batch)
    assert [it.training for it in network.modules()] == modes
    torch.testing.assert_close(network.state_dict(), weights)
    np.testing.assert_allclose(answer[1], evaluator(network.eval())(*batch)[1], atol=1e-5)
    np.testing.assert_allclose(
        answer[0], pickle.loads(pickle.dumps(evaluator(network)))(*batch)[0], atol=1e-5
    )


def test_play_train_play_needs_a_new_folder(tmp_path: Path) -> None:
    torch.manual_seed(0)
    network = Normed()
    optimizer = torch.optim.SGD(network.parameters(), lr=0.01)
    play = quadrille.SelfPlay(
        player=quadrille.TreeSearch(evaluator(network), 2), max_steps=4, seed=0
    )
    play.run(tmp_path, 2)
    assert len(play.run(tmp_path, 4)) == 2

    def train(*_: int) -> None:
        batch = next(iter(ShardDataset(tmp_path, unfinished=True)))
        logits, _ = network(batch["observation"].float())
        torch.nn.functional.cross_entropy(logits, batch["policy"]).backward()
        optimizer.step()

    train()
    with pytest.raises(quadrille.ShardError, match="another player"):
        play.run(tmp_path, 4)
    with pytest.raises(quadrille.ShardError, match="another player"):
        play.run(tmp_path / "midway", 2, games_per_shard=1, progress=train)
    assert len(quadrille.shard_paths(tmp_path / "midway")) == 1


def test_the_example_trains_and_plots(tmp_path: Path) -> None:
    example = Path(__file__).parents[1] / "examples/train.py"
    command = [sys.executable, example, "--minutes", "0.02", "--games", "4"]
    printed = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True)
    assert printed.stdout.endswith("of 4 games\n")
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
