"""Measuring in turns, so that a change in the machine's speed touches both sides alike."""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

Measure = Callable[[], float]


def compare(title: str, ours: Measure, theirs: Measure, unit: str, rounds: int = 9) -> None:
    say_ratios(title, [(ours(), theirs()) for _round in range(rounds)], unit)


def say_ratios(title: str, pairs: list[tuple[float, float]], unit: str) -> None:
    """Prints the median and the range of `ours / theirs`, then the median of each."""
    ratios = [a / b for a, b in pairs]
    a, b = (median(side) for side in zip(*pairs, strict=True))
    figures = " against ".join(f"{x:,.0f}" if x > 999 else f"{x:.3g}" for x in (a, b))
    spread = f"{min(ratios):.3g} to {max(ratios):.3g}"
    print(f"{title}: {median(ratios):.3g}× ({spread}); {figures} {unit}", flush=True)


def seconds(work: Callable[[], object]) -> Measure:
    def measure() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return measure


def rate(
    work: Callable[[], int], for_seconds: float = 0.3, clock: Measure = time.perf_counter
) -> Measure:
    """How much is done a second, if `work` returns how much it did."""

    def measure() -> float:
        began, done = clock(), 0
        while (spent := clock() - began) < for_seconds:
            done += work()
        return done / spent

    return measure


def childrens_time() -> float:
    """The processor's seconds that the processes started from here have used, once they end."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def process(*arguments: object) -> None:
    quiet = subprocess.DEVNULL
    subprocess.run([*map(str, arguments)], stdout=quiet, stderr=quiet, check=True)


EVENTCORE = Path(sys.executable).with_name("eventcore")
