"""The whole of `simulate` on one core, beside the first release playing the same games."""

import resource
import shutil
from functools import partial
from pathlib import Path

from benchmarks import release
from benchmarks.timing import compare
from replays import read_logs

# Only bots that play as they did then give the same games.
RUNS = [("gardens", "greedy", 1_000), ("gardens", "random", 1_000), ("ed-and-wolf", "random", 500)]


def processor_time() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def games_a_second(source: Path, logs: Path, game: str, bot: str, games: int) -> float:
    shutil.rmtree(logs, ignore_errors=True)
    options = ["-p", f"bot:{bot}"] * 2 + ["--games", str(games), "--seed", "1", "--jobs", "1"]
    began = processor_time()
    status = release.start(source, "simulate", game, logs, *options).wait()
    assert status == 0
    return games / (processor_time() - began)


def moves(logs: Path) -> list[list[str]]:
    return [[each.move for each in history.moves] for history in read_logs(logs)]


def run(folder: Path) -> None:
    today, then = release.compiled(folder)
    for game, bot, games in RUNS:
        ours = partial(games_a_second, today, folder / "ours", game, bot, games)
        theirs = partial(games_a_second, then, folder / "theirs", game, bot, games)
        compare(f"simulate {game}, {bot} / the first release", ours, theirs, "games/s", rounds=15)
        assert moves(folder / "ours") == moves(folder / "theirs")
