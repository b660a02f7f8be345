"""`stats` from nothing on 200,000 games, beside 20,000."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.timing import EVENTCORE, process


def stats(logs: Path) -> tuple[float, float]:
    """The seconds that it takes, and the most megabytes that its processes hold together."""
    began, most = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    running = subprocess.Popen([EVENTCORE, "stats", logs, "--strict"], stdout=quiet, stderr=quiet)
    parent = psutil.Process(running.pid)
    while running.poll() is None:
        with suppress(psutil.Error):
            family = [parent, *parent.children(recursive=True)]
            most = max(most, sum(each.memory_info().rss for each in family))
        time.sleep(0.05)
    assert running.returncode == 0
    return time.perf_counter() - began, most / 1e6


def run(folder: Path) -> None:
    spent = []
    for games in (20_000, 200_000):
        logs = folder / str(games)
        process(EVENTCORE, "simulate", "gardens", logs, "--games", games, "--seed", 1, "--gzip")
        took, memory = stats(logs)
        spent.append(took)
        print(f"First stats on {games:,} games: {took:.1f} s, {memory:.0f} MB", flush=True)
    print(f"Ten times the games: {spent[1] / spent[0]:.3g}× the time")
