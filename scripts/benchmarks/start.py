"""The first run in a clean copy of the last commit."""

import os
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.timing import childrens_time

ROUNDS = 3
FIRST_GAME = "play gardens -p bot:greedy -p bot:random --seed 1 --log game.jsonl"
OTHER_USES = [
    "--help",
    "rules gardens --lang es",
    "review game.jsonl",
    "verify game.jsonl -v",
    "replay game.jsonl --html game.html",
    "simulate gardens logs --games 20 --seed 1",
    "tournament examples/tournaments/round-robin.toml results",
    "stats logs",
    "ratings results",
    "export logs --to tables",
    "report results --html report.html",
]
LOADED_ON_DEMAND = (
    "import cli.web.server, prompt_toolkit, python_calamine, rustworkx, scipy.optimize"
)


class Start(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


def run(folder: Path) -> None:
    # Each first run downloads everything, and keeps the bytecode that it makes.
    os.environ["PIP_NO_CACHE_DIR"] = "1"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    copy = folder / "copy"
    starts = [_start(copy) for _round in range(ROUNDS)]
    seconds, spent, megabytes = map(median, zip(*starts, strict=True))
    print(f"first run: {seconds:.0f} s, {spent:.1f} s of the processor, {megabytes:.0f} MB")
    for command in OTHER_USES:
        _do(copy, "scripts/eventcore", *command.split())
    _do(copy, ".venv/bin/python", "-c", LOADED_ON_DEMAND)
    print(f"after the other commands: {_megabytes(copy / '.venv'):.0f} MB")


def _start(copy: Path) -> Start:
    shutil.rmtree(copy, ignore_errors=True)
    copy.mkdir()
    archive = subprocess.check_output(["git", "archive", "HEAD"])
    subprocess.run(["tar", "-x", "-C", copy], input=archive, check=True)
    began, spent = time.perf_counter(), childrens_time()
    _do(copy, "scripts/eventcore", *FIRST_GAME.split())
    seconds, spent = time.perf_counter() - began, childrens_time() - spent
    return Start(seconds, spent, _megabytes(copy / ".venv"))


def _do(copy: Path, *command: str) -> None:
    done = subprocess.run(command, cwd=copy, input="", capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")


def _megabytes(folder: Path) -> float:
    """On disk, as `du -m` counts them."""
    return sum(each.lstat().st_blocks for each in folder.rglob("*")) * 512 / 2**20
