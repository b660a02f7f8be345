"""Whole processes."""

import sys
from itertools import count
from pathlib import Path

from benchmarks.timing import EVENTCORE, Measure, compare, process, seconds

TRIVIAL_APP = """
import typer
app = typer.Typer()
@app.command()
def show(name: str) -> None:
    print(name)
app()
"""


def run(folder: Path) -> None:
    trivial = seconds(lambda: process(sys.executable, "-c", TRIVIAL_APP, "x"))
    needs = "import hashlib, msgspec, rich.text"
    least = seconds(lambda: process(sys.executable, "-c", needs + TRIVIAL_APP, "x"))
    compare("With the libraries that show needs / without", least, trivial, "s", rounds=31)
    for game in ("gardens", "ed-and-wolf"):
        log = folder / f"{game}.jsonl"
        process(EVENTCORE, "new", game, log, "-p", "bot:greedy", "-p", "bot:random", "--seed", 1)
        show = seconds(lambda log=log: process(EVENTCORE, "show", log))
        compare(f"show, {game} / a trivial Typer app", show, trivial, "s", rounds=31)

    numbers, games = count(), 3_000

    def simulate(jobs: int) -> Measure:
        options = ["--games", games, "--seed", 1, "--jobs", jobs]
        spent = seconds(
            lambda: process(EVENTCORE, "simulate", "gardens", folder / str(next(numbers)), *options)
        )
        return lambda: games / spent()

    compare("simulate --jobs 2 / --jobs 1", simulate(2), simulate(1), "games/s", rounds=3)
