"""The whole of `simulate` on one core, from its start to the last log."""

import shutil
from pathlib import Path
from statistics import median

from benchmarks.timing import EVENTCORE, childrens_time, process

RUNS = [("gardens", "greedy", 1_000), ("gardens", "random", 1_000), ("ed-and-wolf", "random", 500)]
ROUNDS = 5


def games_a_second(logs: Path, game: str, bot: str, games: int) -> float:
    shutil.rmtree(logs, ignore_errors=True)
    players, began = ["-p", f"bot:{bot}"] * 2, childrens_time()
    process(EVENTCORE, "simulate", game, logs, *players, "--games", games, "--seed", 1, "--jobs", 1)
    return games / (childrens_time() - began)


def run(folder: Path) -> None:
    for game, bot, games in RUNS:
        speeds = [games_a_second(folder / "logs", game, bot, games) for _round in range(ROUNDS)]
        print(f"simulate {game}, {bot}: {median(speeds):,.0f} games/s", flush=True)
