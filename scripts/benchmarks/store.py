"""The store on 20,000 files of one game each, beside DuckDB's own `read_json`."""

import re
import shutil
import sys
from itertools import count
from pathlib import Path

from benchmarks.timing import EVENTCORE, compare, process, seconds

GAMES = 20_000
READ_JSON = """
import sys, duckdb
duckdb.execute("CREATE TABLE lines AS FROM read_json(?)", [sys.argv[1]])
"""


def one_game_a_file(folder: Path) -> Path:
    logs, numbers = folder / "logs", count()
    logs.mkdir()
    process(EVENTCORE, "simulate", "gardens", folder / "many", "--games", GAMES, "--seed", 1)
    for path in (folder / "many").glob("*.jsonl"):
        for game in re.split(rb'(?={"_type":"header")', path.read_bytes())[1:]:
            (logs / f"{next(numbers)}.jsonl").write_bytes(game)
        path.unlink()
    return logs


def run(folder: Path) -> None:
    logs = one_game_a_file(folder)

    def first_load() -> None:
        shutil.rmtree(folder / "cache", ignore_errors=True)
        process(EVENTCORE, "sql", "SELECT count(*) FROM games", logs, "--strict")

    read_json = seconds(lambda: process(sys.executable, "-c", READ_JSON, logs / "*.jsonl"))
    compare("First load / read_json", seconds(first_load), read_json, "s", rounds=3)
    again = seconds(lambda: process(EVENTCORE, "stats", logs))
    compare("stats on an unchanged folder / first load", again, seconds(first_load), "s", rounds=3)
