"""Triage beside `verify` on one core, and how its time and memory grow with the logs."""

import os
import subprocess
import sys
from contextlib import suppress
from itertools import count, cycle, islice
from pathlib import Path
from random import Random

from benchmarks.shrinking import install
from benchmarks.timing import say_ratios
from eventcore import Crashed, Match
from replays.files.writer import as_bytes
from tests import planted

LOGS = 2_000
MOVES = 60
ROUNDS = 3


def run(folder: Path) -> None:
    install(folder, planted.ENTRY_POINTS)
    logs = [*islice(map(_report, count()), 200)]
    few, many = (_inbox(folder / str(n), logs, n) for n in (LOGS, 10 * LOGS))
    crashes, notes = (sum(kind in log for log in logs) / 2 for kind in (b'"crash"', b'"note"'))
    print(f"{crashes:.0f}% of the logs have a crash, and {notes:.0f}% a note.")
    pairs = [(_measure("repro", few), _measure("verify", few)) for _round in range(ROUNDS)]
    times = [(ours[0], theirs[0]) for ours, theirs in pairs]
    say_ratios(f"Triage of {LOGS:,} logs against verify", times, "s of CPU time")
    large, small = _measure("repro", many), sorted(ours for ours, _theirs in pairs)[ROUNDS // 2]
    say_ratios("Ten times the logs", [(large[0], small[0])], "s of CPU time")
    say_ratios("Their memory", [(large[1], small[1])], "MiB")


def _report(n: int) -> bytes:
    """A short random game that ends in a crash or, failing that, in a note."""
    bug, random = planted.MID_GAME[n % len(planted.MID_GAME)], Random(n)
    match = Match.start(bug.name, ["Ana", "Leo"], seed=str(n))
    with suppress(Crashed):
        while not match.result and len(match.history.moves) < MOVES:
            if not match.step():
                match.play(random.choice(match.legal))
        match.note("that looks wrong")
    return as_bytes(match.history)


def _inbox(folder: Path, logs: list[bytes], size: int) -> Path:
    folder.mkdir()
    for n, log in zip(range(size), cycle(logs)):
        (folder / f"{n}.jsonl").write_bytes(log)
    return folder


def _measure(command: str, inbox: Path) -> tuple[float, float]:
    """The processor's seconds, and the most memory in MiB."""
    path = os.pathsep.join([str(inbox.parent), str(Path(__file__).parents[2])])
    with subprocess.Popen(
        [sys.executable, "-m", "cli", command, inbox, "--jobs", "1"],
        stdout=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": path},
    ) as process:
        _pid, status, used = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) == (command == "repro")
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
