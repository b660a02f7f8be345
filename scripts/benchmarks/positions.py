"""Every row of the table `positions`, beside the first load of the same games."""

import shutil
from functools import partial
from pathlib import Path

from benchmarks.timing import EVENTCORE, childrens_time, compare, process

GAMES = 2_000
EVERY_POSITION = "SELECT count(*), sum(strlen(position)) FROM positions"
ONE_POSITION = "FROM positions WHERE n = 40 AND game_id = (SELECT max(game_id) FROM games)"


def processor_time(query: str, logs: Path) -> float:
    began = childrens_time()
    process(EVENTCORE, "sql", query, logs, "--strict")
    return childrens_time() - began


def first_load(logs: Path) -> float:
    shutil.rmtree(logs.parent / "cache", ignore_errors=True)
    return processor_time("SELECT count(*) FROM games", logs)


def run(folder: Path) -> None:
    for game in ("gardens", "ed-and-wolf"):
        logs = folder / game
        process(EVENTCORE, "simulate", game, logs, "--games", GAMES, "--seed", 1)
        load = partial(first_load, logs)
        load()
        for title, query in (("every position", EVERY_POSITION), ("one position", ONE_POSITION)):
            asked = partial(processor_time, query, logs)
            compare(f"{game}: {title} / first load", asked, load, "s", rounds=3)
