"""Reading shards."""

import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from quadrille._errors import ShardError
from quadrille._native import SHARD_VERSION, shard_paths
from quadrille._pgn4 import FilePath
from quadrille._tensors import spread


@dataclass(eq=False, repr=False)
class Shard:
    """The positions of some games, with one row for each move of a live player."""

    observation: NDArray[np.uint8]
    """[N, 45, 14, 14], from the mover's seat."""
    legal_actions: NDArray[np.int16]
    """[N, 256], padded with -1."""
    policy: NDArray[np.float32]
    """[N, 256], for `legal_actions`: a search's shares of the visits, or 1 for the move played."""
    value: NDArray[np.float32]
    """[N, 4]: the rewards that were still to come, the mover's first."""
    action: NDArray[np.int16]
    """[N]: the move played."""
    score: NDArray[np.float32]
    """[N]: the engine's centipawns or the search's value for the mover, or NaN."""
    current_player: NDArray[np.int8]
    """[N], from 0 for Red to 3 for Green."""
    finished: NDArray[np.bool_]
    """[N], false where the game was cut off or broke off, so that `value` lacks its end."""
    game: NDArray[np.int64]
    """[N]: the game's number in its run, from 0."""
    ply: NDArray[np.int32]
    """[N]: how many turns came before."""
    position: NDArray[np.uint8]
    """Each row is a packed position, for `Game.from_packed(row.tobytes())`."""

    def legal_action_mask(self) -> NDArray[np.bool_]:
        """A new dense mask, [N, 7112]."""
        return spread(self.legal_actions, self.legal_actions >= 0)

    def __len__(self) -> int:
        return len(self.action)

    def __repr__(self) -> str:
        return f"<Shard of {len(self)} positions>"


def read_shard(path: FilePath) -> Shard:
    """One shard, whole. It takes some 10 KB of memory for each position."""
    with Path(path).open("rb") as file:
        try:
            with np.lib.npyio.NpzFile(file) as arrays:
                version = arrays["version"].item()
                if version != SHARD_VERSION:
                    raise ShardError(f"{path} has version {version!r}, not {SHARD_VERSION}")
                return Shard(**{it.name: arrays[it.name] for it in fields(Shard)})
        except (EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error) as cause:
            raise ShardError(f"{path} is damaged, or is no shard: {cause}") from cause


def read_shards(folder: FilePath) -> Iterator[Shard]:
    """The finished shards in a folder, one at a time, in the order of their games."""
    return map(read_shard, shard_paths(folder))
