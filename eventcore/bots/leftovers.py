"""Finds what external bots left running, by a mark that their descendants inherit.

A watchdog runs this file as a program, so it imports nothing of eventcore.
"""

import os
import sys
from contextlib import suppress
from typing import Final

MARK: Final = "EVENTCORE_CHILD"


def new_mark() -> str:
    """A new mark extends this process's own, so whoever started us can find our bots too."""
    return os.environ.get(MARK, "") + os.urandom(8).hex()


def kill_marked(mark: str) -> None:
    import psutil

    killed: set[int] = set()
    # One of them may start another while we look.
    while True:
        before = len(killed)
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if process.environ().get(MARK, "").startswith(mark):
                    process.kill()
                    killed.add(process.pid)
        if len(killed) == before:
            return


if __name__ == "__main__":
    kill_marked(sys.argv[1])
