"""Times two pieces of work against each other, in pairs of runs that take turns."""

import statistics
import time
from collections.abc import Callable

Work = Callable[[], int]
"""Does some work, and returns the number of steps or positions."""


def rate(work: Work) -> float:
    started = time.perf_counter()
    return work() / (time.perf_counter() - started)


def row(name: str, ours: Work, theirs: Work, rounds: int) -> None:
    ours(), theirs()
    pairs = [
        (rate(ours), rate(theirs)) if number % 2 else (rate(theirs), rate(ours))[::-1]
        for number in range(rounds)
    ]
    low, median, high = statistics.quantiles(a / b for a, b in pairs)
    rates = " and ".join(f"{statistics.median(each):,.0f}" for each in zip(*pairs, strict=True))
    print(f"{name:48}{median:7.2f}  {low:.2f} to {high:.2f}  {rates} a second", flush=True)
