"""Somebody else's program, asked one line at a time, and leaving no process behind."""

import logging
import os
import select
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from eventcore.bots.group import Group
from eventcore.bots.pipes import Pipes
from eventcore.bots.watchdog import Watchdog
from eventcore.errors import Forfeit

MAX_OUTPUT: Final = 1024 * 1024
"""Bytes for one answer, standard error included."""
_GLANCE: Final = 0.05
"""Seconds between looks at a silent bot, whose children may keep its output open."""
_LAST_WORDS: Final = 2
"""Seconds to wait for the output of a bot that has gone, which a lost child may hold for ever."""

log = logging.getLogger(__name__)


class BotProcess:
    """Raises `Forfeit` with reasons that are fit for a log: in English, and without the command."""

    def __init__(self, command: Sequence[str]) -> None:
        if sys.platform == "win32":
            # Left to itself, Windows finds no `.cmd`, and looks beside Python before the PATH.
            command = [shutil.which(command[0]) or command[0], *command[1:]]
        environment = {k: v for k, v in os.environ.items() if not k.startswith("EVENTCORE_")}
        # It starts first, so that the bot is never without it.
        self._watchdog = Watchdog(environment)
        pipe, marked = subprocess.PIPE, environment | self._watchdog.mark
        try:
            self._group = Group(
                command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, env=marked
            )
        except OSError as error:
            self._watchdog.dismiss()
            raise Forfeit(f"it could not be started: {os.strerror(error.errno or 0)}") from None
        self._watchdog.watch(self._group.pid)
        self._pipes = Pipes(self._group)
        self._is_killed = False

    def ask(self, question: bytes, seconds: float, startup: float = 0) -> bytes:
        """Sends `question` and returns the line that answers it."""
        deadline, answer, received = time.monotonic() + startup + seconds, b"", 0
        self._pipes.send(question)
        while b"\n" not in answer.lstrip():
            if (left := deadline - time.monotonic()) <= 0:
                extra = f", after {startup:g} s to start" if startup else ""
                late = f"it gave no answer in {seconds:g} s{extra}"
                raise Forfeit(self._how_it_ended() if self._is_killed else late)
            if self._is_gone():
                self._kill()  # Its output then ends, after whatever it wrote before it went.
                deadline = min(deadline, time.monotonic() + _LAST_WORDS)
            if not (heard := self._pipes.receive(min(left, _GLANCE))):
                continue
            if (received := received + len(heard.data)) > MAX_OUTPUT:
                raise Forfeit("it flooded its output: more than 1 MiB for one move")
            if not heard.is_error:
                if not heard.data:
                    raise Forfeit(self._how_it_ended())
                answer += heard.data
            elif heard.data:
                log.info("external bot says", extra={"text": heard.data.decode(errors="replace")})
        if b"\n" in answer.strip():
            raise Forfeit("it flooded its output: more than one line for one move")
        return answer.strip()

    def _is_gone(self) -> bool:
        if (status := self._group.poll()) != 0:
            return status is not None
        # A launcher may end well and leave the game to a child, which then holds the input.
        if sys.platform == "win32":
            return False
        assert self._group.stdin
        broken = select.poll()
        broken.register(self._group.stdin, select.POLLERR | select.POLLHUP)
        return bool(broken.poll(0))

    def _how_it_ended(self) -> str:
        try:
            status = self._group.wait(1)
        except subprocess.TimeoutExpired:
            return "it closed its output"
        if status < 0:
            return f"it crashed with signal {-status}"
        return f"it crashed with exit status {status}" if status else "it exited without answering"

    def close(self) -> None:
        self._pipes.close()
        with suppress(subprocess.TimeoutExpired):
            self._group.wait(0.2)
        self._kill()

    def _kill(self) -> None:
        if not self._is_killed:
            self._group.kill_all()
            self._group.wait()
            self._watchdog.dismiss()
            self._is_killed = True
