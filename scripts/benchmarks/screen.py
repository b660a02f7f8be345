"""What a key costs the terminal's screen at move 1,000, beside move 10."""

import ctypes
import os
import select
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import pexpect

from benchmarks.timing import EVENTCORE, Measure, compare
from eventcore import Match
from replays import write_log

DOWN, LEFT, RIGHT = "\x1b[B", "\x1b[D", "\x1b[C"
SILENCE = 0.1
"""The answer is whole once nothing has been drawn for this many seconds."""


class Player:
    """`eventcore play` in a window of 80 by 24, at a spin of Gardens that is to be typed in."""

    def __init__(self, folder: Path, moves: int) -> None:
        match = Match.start("gardens", ["Ana", "Leo"], chance="manual")
        for move in islice(cycle(["spin", "arrow drop", "end"]), moves):
            match.play(move)
        write_log(log := folder / f"{moves}.jsonl", match.history)
        variables = os.environ | {"TERM": "xterm-256color", "EVENTCORE_LANG": "en"}
        variables |= {"EVENTCORE_HOME": str(folder / f"home-{moves}")}
        self.child = pexpect.spawn(str(EVENTCORE), ["play", str(log)], env=variables)
        self.child.expect("choose")
        self._clock = ctypes.c_int()
        if error := ctypes.CDLL(None).clock_getcpuclockid(
            self.child.pid, ctypes.byref(self._clock)
        ):
            raise OSError(error, os.strerror(error))

    def press(self, keys: str) -> float:
        """The processor's milliseconds that all its threads use until the answer is drawn."""
        began, patience = time.clock_gettime(self._clock.value), 30.0
        os.write(self.child.child_fd, keys.encode())
        while select.select([self.child.child_fd], [], [], patience)[0]:
            os.read(self.child.child_fd, 1 << 16)
            patience = SILENCE
        return (time.clock_gettime(self._clock.value) - began) * 1000

    def timing(self, keys: list[str], timed: int) -> Measure:
        """The keys end where they began, and only one of them is timed."""
        return lambda: median([*map(self.press, keys)][timed] for _time in range(3))


def run(folder: Path) -> None:
    late, early = Player(folder, 1000), Player(folder, 10)
    move, undo = ["arrow drop", "\r"], ["undo", "\r"]
    work = {
        "Choosing a move": ([DOWN], 0),
        "Stepping back": ([LEFT, RIGHT], 0),
        "Playing a move": ([*move, *undo], 1),
        "The first step back after a move": ([*move, LEFT, RIGHT, *undo], 2),
    }
    for title, keys in work.items():
        compare(title, late.timing(*keys), early.timing(*keys), "ms", rounds=5)
    for player in (late, early):
        player.child.close(force=True)
