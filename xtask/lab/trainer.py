"""Fits a network to the batches on standard input. `cargo xtask train` runs it.

It writes the network's file, and prints its error on the positions that were held out.
"""

import struct
import sys
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor, nn
from torch.nn import functional

SQUARES = [
    (rank, file) for rank in range(14) for file in range(14) if 2 < rank < 11 or 2 < file < 11
]
# The network's file stores each weight as an integer, in units of 1/1024.
UNIT = 1024
# The points that an output of 1 stands for in free-for-all.
POINTS = 20
# The highest learning rate from random weights, and from an earlier network.
LEARNING_RATES = [0.003, 0.001]
DECAY = 0.02
# Weights for single squares let a network learn whole games by heart, so they learn slowly and
# decay fast. The rates are for Teams, and for free-for-all, whose games are fewer and longer.
SQUARE_PACES = [0.1, 0.03]
SQUARE_DECAY = 0.3


def receive(sent: npt.DTypeLike, wanted: npt.DTypeLike) -> Tensor:
    (length,) = struct.unpack("<I", sys.stdin.buffer.read(4))
    return torch.from_numpy(np.frombuffer(sys.stdin.buffer.read(length), sent).astype(wanted))


class Sparse:
    """A matrix in compressed sparse row (CSR) form."""

    def __init__(self) -> None:
        self.starts = receive(np.int32, np.int32)
        self.columns = receive(np.uint16, np.int32)
        self.counts = receive(np.uint8, np.float32)

    def times(self, dense: Tensor) -> Tensor:
        return functional.embedding_bag(
            self.columns,
            dense.detach().contiguous(),
            self.starts,
            mode="sum",
            per_sample_weights=self.counts,
            include_last_offset=True,
        )


class Inputs:
    """A sparse matrix, with the transposed one for the gradient."""

    def __init__(self) -> None:
        self.matrix, self.transposed = Sparse(), Sparse()

    def times(self, weights: Tensor) -> Tensor:
        product = self.matrix.times(weights)
        if weights.requires_grad and torch.is_grad_enabled():
            product.requires_grad_().register_hook(  # type: ignore[no-untyped-call]
                lambda gradient: torch.autograd.backward(weights, self.transposed.times(gradient))
            )
        return product


class Batch(NamedTuple):
    pieces: Inputs
    terms: Inputs
    # For each position and seat: three targets, the points so far, and whether it is live.
    facts: Tensor


def next_batch() -> Batch:
    return Batch(Inputs(), Inputs(), receive(np.float32, np.float32).view(-1, 5, 4))


class Layers(NamedTuple):
    """A network's weights, in the order of its file."""

    biases: Tensor
    pieces: Tensor
    terms: Tensor
    hidden: Tensor
    hidden_biases: Tensor
    outputs: Tensor
    output_biases: Tensor

    @staticmethod
    def random(
        mode: int, pieces: int, width: int, hidden: int, outputs: int, terms: int
    ) -> "Layers":
        inner, last = nn.Linear(4 * width, hidden), nn.Linear(4 * width + hidden, outputs)
        weights, biases = 0.3 * last.weight.detach(), last.bias.detach()
        firsts = weights[:, : 4 * width : width]
        if mode:
            firsts[:4], biases[:] = torch.eye(4), 0.8
        else:
            firsts[0] = torch.tensor([1, -1, 1, -1])
        planes = 0.02 * torch.randn(pieces // len(SQUARES), width)
        return Layers(
            torch.full((width,), 0.4),
            planes.repeat_interleave(len(SQUARES), 0),
            0.004 * torch.randn(terms, width),
            inner.weight.detach(),
            inner.bias.detach(),
            weights,
            biases,
        )

    def read(self, file: bytes) -> "Layers":
        """Layers of the same shapes, with the weights of a file that the engine has accepted."""
        weights = torch.from_numpy(np.frombuffer(file[8:-4], "<i2") / np.float32(UNIT))
        parts = weights.split([layer.numel() for layer in self])  # type: ignore[no-untyped-call]
        return Layers(*(part.view_as(layer) for part, layer in zip(parts, self, strict=True)))

    def rounded(self) -> "Layers":
        """The weights as the file will hold them."""
        return Layers(*((layer * UNIT).round() / UNIT for layer in self))

    def file(self, mode: int) -> bytes:
        weights = (torch.cat([layer.detach().flatten() for layer in self]) * UNIT).round()
        content = struct.pack("<4sHH", b"4PCN", 2, mode) + weights.numpy().astype("<i2").tobytes()
        return content + struct.pack("<I", zlib.crc32(content))


class Network(nn.Module):
    """It learns changes to the `start`, so weight decay pulls towards what was known already."""

    def __init__(self, views: Tensor, pace: float, start: Layers) -> None:
        super().__init__()
        self.views, self.pace, self.start = views, pace, start
        planes, self.width = len(start.pieces) // len(SQUARES), len(start.biases)
        # A piece's row changes by the sum of weights for its kind, rank, file and square.
        self.squares = nn.Parameter(torch.zeros(planes, len(SQUARES), self.width))
        self.lines = nn.Parameter(torch.zeros(planes, 28, self.width))
        self.crossing = torch.tensor(
            [[float(it in (rank, 14 + file)) for it in range(28)] for rank, file in SQUARES]
        )
        by_plane = start._replace(pieces=torch.empty(planes, 1, self.width))
        self.changes = nn.ParameterList(torch.zeros_like(layer) for layer in by_plane)

    def layers(self) -> Layers:
        changes = Layers(*self.changes)
        pieces = changes.pieces + self.pace * (self.crossing @ self.lines + self.squares)
        return Layers(*map(torch.add, self.start, changes._replace(pieces=pieces.flatten(0, 1))))

    def forward(self, batch: Batch) -> Tensor:
        layers = self.layers() if self.training else self.layers().rounded()
        by_mover = layers.pieces.index_select(0, self.views).view(-1, 4 * self.width)
        sums = batch.pieces.times(by_mover).view(-1, self.width) + batch.terms.times(layers.terms)
        sums = sums + layers.biases
        held = functional.hardtanh(sums, 0, 1)
        passes = functional.one_hot(torch.tensor(0), self.width).float()
        units = torch.lerp(held * held, sums, passes).view(-1, 4 * self.width)
        hidden = functional.linear(units, layers.hidden, layers.hidden_biases).relu()
        both = torch.cat([units, hidden], 1)
        return functional.linear(both, layers.outputs, layers.output_biases)


def teams_loss(outputs: Tensor, facts: Tensor) -> tuple[Tensor, Tensor]:
    """The loss to minimise, and the error to report. In Teams they are equal."""
    error = functional.mse_loss(outputs[:, 0].sigmoid(), facts[:, 0, 0])
    return error, error


def ffa_loss(outputs: Tensor, facts: Tensor) -> tuple[Tensor, Tensor]:
    """The loss to minimise, and the error in the places to report.

    This repeats the steps of `Prospects::from_gains`, with positions along the last axis.
    """
    places, first, final, now, live = facts.permute(1, 2, 0).contiguous()
    gains, spreads = POINTS * outputs.T.reshape(2, 4, -1) * live
    points, variances = now + functional.leaky_relu(gains, 0.05), spreads.square()
    lead = (points[:, None] - points) * (1 + variances[:, None] + variances).rsqrt()
    settled = (now[:, None] > now) * (1 - live)
    lead = (lead + 100 * (settled - settled.transpose(0, 1))).clamp(-20, 20)
    # Each sum includes the player itself, with a lead of 0.
    error = functional.mse_loss(0.5 + (-lead).sigmoid().sum(1), places)
    chances = 1 / (-lead).exp().sum(1)
    first_error = functional.mse_loss(chances / chances.sum(0), first)
    points_error = functional.smooth_l1_loss((now + gains) / POINTS, final / POINTS)
    return error + 3 * first_error + 0.5 * points_error, error


def main() -> None:
    path, earlier = sys.argv[1:3]
    mode, width, hidden, outputs, terms, epochs, training, held_out = map(int, sys.argv[3:])
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    views = receive(np.int32, np.int64)
    start = Layers.random(mode, len(views) // 4, width, hidden, outputs, terms)
    if earlier:
        start = start.read(Path(earlier).read_bytes())
    network = Network(views, SQUARE_PACES[mode], start)
    groups: list[dict[str, object]] = [
        {"params": [network.squares, network.lines], "weight_decay": SQUARE_DECAY},
        {"params": network.changes},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        LEARNING_RATES[bool(earlier)],
        epochs * training + 100,
        pct_start=0.03,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    loss_of = ffa_loss if mode else teams_loss

    for epoch in range(epochs):
        trained = 0.0
        network.train()
        for _ in range(training):
            batch = next_batch()
            loss, error = loss_of(network(batch), batch.facts)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
            trained += error.item() / training
        total, count = 0.0, 0
        network.eval()
        with torch.no_grad():
            for _ in range(held_out):
                batch = next_batch()
                total += loss_of(network(batch), batch.facts)[1].item() * len(batch.facts)
                count += len(batch.facts)
        print(f"Epoch {epoch + 1}: {trained:.6f}, held out {total / count:.6f}", file=sys.stderr)
    Path(path).write_bytes(network.layers().file(mode))
    print(total / count)


if __name__ == "__main__":
    main()
