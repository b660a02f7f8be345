"""The whole of `ratings` on 1,000,000 games, beside a process that only loads them into DuckDB."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from benchmarks.timing import EVENTCORE, say_ratios

GAMES = 1_000_000
PLAYERS = 2_000
ROUNDS = 9
LOAD = "import duckdb, sys; duckdb.execute('CREATE TABLE games AS FROM read_csv(?)', [sys.argv[1]])"
SQUARES = [f"{file}{rank}" for file in "abcdefgh" for rank in range(1, 9)]
MOVES = [f"{piece}{square}" for piece in ("", "", "N", "B", "R", "Qx") for square in SQUARES]
MOVES += ["O-O"] * 30
MOVETEXT = (
    "1. {} {} 2. {} {} 3. {} {} 4. {} {} 5. {} {} 6. {} {} 7. {} {} 8. {} {}\n9. {} {} 10. {} {}"
)


def write_games(csv: Path, pgn: Path) -> None:
    """The same games in both: random pairs, a sixth of them drawn, 500 to a day and an event.

    No two have the same moves. Those need not be legal, since only the result is read.
    """
    random = np.random.default_rng(0)
    words = ["".join(each).title() for each in random.choice([*ascii_lowercase], (2 * PLAYERS, 7))]
    names = [f"{given} {family}" for given, family in zip(words[::2], words[1::2], strict=True)]
    strengths, white = random.normal(size=PLAYERS), random.integers(PLAYERS, size=GAMES)
    black = (white + random.integers(1, PLAYERS, GAMES)) % PLAYERS
    lead = strengths[white] - strengths[black] + random.logistic(size=GAMES)
    results, days = np.digitize(lead, [-0.45, 0.45]), np.arange(GAMES // 500 + 1)
    dates = (np.datetime64("2020-01-01") + days).astype(str).tolist()
    moves = random.integers(len(MOVES), size=(GAMES, MOVETEXT.count("{}")), dtype=np.int16)
    with csv.open("w") as sheet, pgn.open("w") as games:
        sheet.write("Date,White,Black,Result\n")
        for n, (one, other, code) in enumerate(zip(white, black, results, strict=True)):
            day, result = n // 500, ("0-1", "1/2-1/2", "1-0")[code]
            sheet.write(f"{dates[day]},{names[one]},{names[other]},{result}\n")
            movetext = MOVETEXT.format(*map(MOVES.__getitem__, moves[n].tolist()))
            games.write(
                f'[Event "Open {day}"]\n[Site "Club"]\n[Date "{dates[day].replace("-", ".")}"]\n'
                f'[Round "{n % 500 // 100 + 1}"]\n[White "{names[one]}"]\n'
                f'[Black "{names[other]}"]\n[Result "{result}"]\n\n{movetext} {result}\n\n'
            )


def measured(*command: object) -> tuple[float, float]:
    """Its seconds on the clock, and the most megabytes that it held."""
    began, quiet = time.perf_counter(), subprocess.DEVNULL
    with subprocess.Popen([*map(str, command)], stdout=quiet, stderr=quiet) as running:
        _id, status, usage = os.wait4(running.pid, 0)
    assert status == 0, command
    return time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 977)


def run(folder: Path) -> None:
    csv, pgn = folder / "games.csv", folder / "games.pgn"
    write_games(csv, pgn)
    rounds: dict[Path, list[list[tuple[float, float]]]] = {csv: [], pgn: []}
    for _round in range(ROUNDS):
        for file, runs in rounds.items():
            shutil.rmtree(folder / "cache", ignore_errors=True)
            load, ours = (sys.executable, "-c", LOAD, csv), (EVENTCORE, "ratings", file)
            runs.append([measured(*load), measured(*ours), measured(*ours)])
    for file, runs in rounds.items():
        times = [[seconds for seconds, _memory in each] for each in runs]
        print(f"{file.name}, of {file.stat().st_size / 1e6:,.0f} MB")
        say_ratios(
            "  first run / loading the CSV", [(first, load) for load, first, _ in times], "s"
        )
        say_ratios("  second run / first", [(second, first) for _, first, second in times], "s")
        print(f"  peak memory: {max(memory for each in runs for _, memory in each[1:]):,.0f} MB")
