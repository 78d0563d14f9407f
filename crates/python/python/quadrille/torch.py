"""Shards and networks for PyTorch. It needs `pip install quadrille-chess[torch]`."""

from collections.abc import Iterator
from dataclasses import fields

import numpy as np
import torch
from numpy.typing import NDArray
from torch.utils.data import IterableDataset, get_worker_info

from quadrille._errors import SettingError, ShardError
from quadrille._native import shard_paths
from quadrille._pgn4 import FilePath
from quadrille._search import Evaluator
from quadrille._shards import Shard, read_shard
from quadrille._tensors import spread

__all__ = ["ShardDataset", "evaluator"]


class ShardDataset(IterableDataset[dict[str, torch.Tensor]]):
    """Batches from a folder of shards, with one shard in memory at a time.

    A batch is a dictionary of a `Shard`'s fields, all from one shard, and of `legal_action_mask`.
    Its `policy` is dense like that mask. `DataLoader(dataset, batch_size=None, num_workers=2)`
    shares the shards out. The order is drawn from PyTorch's generator, which a seed fixes.
    """

    def __init__(self, folder: FilePath, batch_size: int = 256, *, shuffle: bool = True) -> None:
        if batch_size < 1:
            raise SettingError(f"batch_size must be 1 or more, not {batch_size}")
        self._paths, self._batch_size, self._shuffle = shard_paths(folder), batch_size, shuffle
        if not self._paths:
            raise ShardError(f"{folder} holds no shard")

    def __iter__(self) -> Iterator[dict[str, torch.Tensor]]:
        worker = get_worker_info()
        paths = self._paths[worker.id :: worker.num_workers] if worker else self._paths
        for index in self._order(len(paths)):
            shard = read_shard(paths[index])
            order = self._order(len(shard))
            for first in range(0, len(order), self._batch_size):
                yield _batch(shard, order[first : first + self._batch_size])

    def _order(self, count: int) -> NDArray[np.int64]:
        return (torch.randperm(count) if self._shuffle else torch.arange(count)).numpy()


def _batch(shard: Shard, rows: NDArray[np.int64]) -> dict[str, torch.Tensor]:
    arrays = {it.name: getattr(shard, it.name)[rows] for it in fields(Shard)}
    actions = arrays["legal_actions"]
    arrays["legal_action_mask"] = spread(actions, actions >= 0)
    arrays["policy"] = spread(actions, arrays["policy"])
    arrays["action"] = arrays["action"].astype(np.int64)
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def evaluator(network: torch.nn.Module) -> Evaluator:
    """An evaluator for a `TreeSearch` with masks, on the device that holds the network.

    The network takes observations as floats, and gives logits, [B, 7112], and values, [B, 4].
    """

    def evaluate(
        observation: NDArray[np.uint8], mask: NDArray[np.bool_]
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        like = next(network.parameters(), torch.empty(0))
        with torch.inference_mode():
            logits, values = network(torch.from_numpy(observation).to(like))
            illegal = torch.from_numpy(~mask).to(logits.device)
            priors = logits.float().masked_fill(illegal, -torch.inf).softmax(dim=1)
            return priors.cpu().numpy(), values.float().cpu().numpy()

    return evaluate
