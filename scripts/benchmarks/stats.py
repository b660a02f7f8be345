"""`stats` from nothing on 20,000 games, beside the first release on the same files."""

import shutil
from collections import defaultdict
from functools import partial
from pathlib import Path

from benchmarks import release, scale
from benchmarks.timing import EVENTCORE, compare, process

GAMES = 20_000
ROUNDS = 7


def run(folder: Path) -> None:
    logs, sources = folder / "logs", release.compiled(folder)
    process(EVENTCORE, "simulate", "gardens", logs, "--games", GAMES, "--seed", 1, "--gzip")
    peaks: dict[Path, list[float]] = defaultdict(list)

    def games_a_second(source: Path) -> float:
        shutil.rmtree(folder / "cache", ignore_errors=True)
        took, memory = scale.stats(logs, source)
        peaks[source].append(memory)
        return GAMES / took

    ours, theirs = (partial(games_a_second, source) for source in sources)
    compare("First stats / the first release", ours, theirs, "games/s", ROUNDS)
    ours_peak, theirs_peak = (peaks[source].pop for source in sources)
    compare("  its memory", ours_peak, theirs_peak, "MB", ROUNDS)
