"""The first run in a clean copy of the last commit, beside that of the first release."""

import os
import resource
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import release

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
    ours, theirs = folder / "ours", folder / "theirs"
    pairs = [(_start("HEAD", ours), _start(release.COMMIT, theirs)) for _round in range(ROUNDS)]
    for n, what in enumerate(Start._fields):
        ratios = [a[n] / b[n] for a, b in pairs]
        a, b = (median(start[n] for start in side) for side in zip(*pairs, strict=True))
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"first run, {what}: {median(ratios):.2f}× ({spread}); {a:.1f} against {b:.1f}")
    for command in OTHER_USES:
        _do(ours, "scripts/eventcore", *command.split())
    _do(ours, ".venv/bin/python", "-c", LOADED_ON_DEMAND)
    print(f"after the other commands: {_megabytes(ours / '.venv'):.0f} MB")


def _start(commit: str, copy: Path) -> Start:
    shutil.rmtree(copy, ignore_errors=True)
    release.export(commit, copy)
    began, spent = time.perf_counter(), _processor_time()
    _do(copy, "scripts/eventcore", *FIRST_GAME.split())
    seconds, spent = time.perf_counter() - began, _processor_time() - spent
    start = Start(seconds, spent, _megabytes(copy / ".venv"))
    print(f"{commit}: {seconds:.0f} s, {spent:.1f} s of the processor, {start.megabytes:.0f} MB")
    return start


def _do(copy: Path, *command: str) -> None:
    done = subprocess.run(command, cwd=copy, input="", capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")


def _processor_time() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _megabytes(folder: Path) -> float:
    """On disk, as `du -m` counts them."""
    return sum(each.lstat().st_blocks for each in folder.rglob("*")) * 512 / 2**20
