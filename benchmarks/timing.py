"""A run's options, and the two ways in which it takes times. Times are in milliseconds."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import TypeVar

K = TypeVar("K", bound=Hashable)
Timer = Callable[[], float]
"""Does something once, and says how long that took."""


@dataclass(frozen=True)
class Run:
    seed: int
    quick: bool
    peer: Path | None

    def rounds(self, quick: int) -> int:
        return quick if self.quick else quick * 5


def timer(work: Callable[..., object], *arguments: object) -> Timer:
    def timed() -> float:
        start = perf_counter()
        work(*arguments)
        return (perf_counter() - start) * 1000

    return timed


def interleaved(timers: Mapping[K, Timer], rounds: int) -> dict[K, float]:
    """Each one's median. They take turns, so that noise falls on all alike. The first round only warms up."""
    times: dict[K, list[float]] = {key: [] for key in timers}
    for _ in range(rounds + 1):
        for key, timed in timers.items():
            times[key].append(timed())
    return {key: median(each[1:]) for key, each in times.items()}


def percentile(times: Iterable[float], percent: int) -> float:
    ordered = sorted(times)
    return ordered[ceil(len(ordered) * percent / 100) - 1]
