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
LEARNING_RATE = 0.003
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


class Network(nn.Module):
    def __init__(
        self, views: Tensor, pace: float, width: int, hidden: int, outputs: int, terms: int
    ) -> None:
        super().__init__()
        self.views, self.pace, self.width = views, pace, width
        planes = len(views) // 4 // len(SQUARES)
        # A piece's row is the sum of weights for its kind, its rank, its file and its square.
        self.planes = nn.Parameter(0.02 * torch.randn(planes, 1, width))
        self.squares = nn.Parameter(torch.zeros(planes, len(SQUARES), width))
        self.lines = nn.Parameter(torch.zeros(planes, 28, width))
        self.crossing = torch.tensor(
            [[float(it in (rank, 14 + file)) for it in range(28)] for rank, file in SQUARES]
        )
        self.terms = nn.Parameter(0.004 * torch.randn(terms, width))
        self.biases = nn.Parameter(torch.full((width,), 0.4))
        self.hidden = nn.Linear(4 * width, hidden)
        self.outputs = nn.Linear(4 * width + hidden, outputs)

    def pieces(self) -> Tensor:
        return (self.planes + self.pace * (self.crossing @ self.lines + self.squares)).flatten(0, 1)

    def forward(self, batch: Batch) -> Tensor:
        by_mover = self.pieces().index_select(0, self.views).view(-1, 4 * self.width)
        sums = batch.pieces.times(by_mover).view(-1, self.width) + batch.terms.times(self.terms)
        sums = sums + self.biases
        held = functional.hardtanh(sums, 0, 1)
        passes = functional.one_hot(torch.tensor(0), self.width).float()
        units = torch.lerp(held * held, sums, passes).view(-1, 4 * self.width)
        outputs: Tensor = self.outputs(torch.cat([units, self.hidden(units).relu()], 1))
        return outputs

    def file(self, mode: int) -> bytes:
        layers = [self.hidden.weight, self.hidden.bias, self.outputs.weight, self.outputs.bias]
        parts = [self.biases, self.pieces(), self.terms, *layers]
        weights = (torch.cat([part.detach().flatten() for part in parts]) * UNIT).round()
        content = struct.pack("<4sHH", b"4PCN", 2, mode) + weights.numpy().astype("<i2").tobytes()
        return content + struct.pack("<I", zlib.crc32(content))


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
    mode, width, hidden, outputs, terms, epochs, training, held_out = map(int, sys.argv[2:])
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    network = Network(
        receive(np.int32, np.int64), SQUARE_PACES[mode], width, hidden, outputs, terms
    )
    with torch.no_grad():
        network.outputs.weight *= 0.3
        firsts = network.outputs.weight[:, : 4 * width : width]
        if mode:
            firsts[:4], network.outputs.bias[:] = torch.eye(4), 0.8
        else:
            firsts[0] = torch.tensor([1, -1, 1, -1])
    slow = [network.squares, network.lines]
    others = [weights for weights in network.parameters() if all(weights is not it for it in slow)]
    groups: list[dict[str, object]] = [
        {"params": slow, "weight_decay": SQUARE_DECAY},
        {"params": others},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        LEARNING_RATE,
        epochs * training + 100,
        pct_start=0.03,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    loss_of = ffa_loss if mode else teams_loss

    for epoch in range(epochs):
        trained = 0.0
        for _ in range(training):
            batch = next_batch()
            loss, error = loss_of(network(batch), batch.facts)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
            trained += error.item() / training
        total, count = 0.0, 0
        with torch.no_grad():
            for _ in range(held_out):
                batch = next_batch()
                total += loss_of(network(batch), batch.facts)[1].item() * len(batch.facts)
                count += len(batch.facts)
        print(f"Epoch {epoch + 1}: {trained:.6f}, held out {total / count:.6f}", file=sys.stderr)
    Path(sys.argv[1]).write_bytes(network.file(mode))
    print(total / count)


if __name__ == "__main__":
    main()
