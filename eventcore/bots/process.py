"""Runs an external bot's program, asks it one line at a time, and leaves no process behind."""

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
from eventcore.log import forfeits

MAX_OUTPUT: Final = 1024 * 1024
"""The most bytes that one answer may take, standard error included."""
_GLANCE: Final = 0.05
"""Seconds between looks at a silent bot, whose children may keep its output open."""
_LAST_WORDS: Final = 2
"""Seconds to wait for the last output of a bot that has ended. Its children may never close it."""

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
            raise Forfeit(forfeits.NotStarted(os.strerror(error.errno or 0))) from None
        self._watchdog.watch(self._group.pid)
        self._pipes = Pipes(self._group)
        self._is_killed = False

    def ask(self, question: bytes, seconds: float, startup: float = 0) -> bytes:
        """Sends `question` and returns the line that answers it."""
        deadline, answer, received = time.monotonic() + startup + seconds, b"", 0
        self._pipes.send(question)
        while b"\n" not in answer.lstrip():
            if (left := deadline - time.monotonic()) <= 0:
                late = forfeits.TooSlow(seconds, startup)
                raise Forfeit(self._how_it_ended() if self._is_killed else late)
            if self._is_gone():
                self._kill()  # Its output then ends, after whatever it wrote before it went.
                deadline = min(deadline, time.monotonic() + _LAST_WORDS)
            if not (heard := self._pipes.receive(min(left, _GLANCE))):
                continue
            if (received := received + len(heard.data)) > MAX_OUTPUT:
                raise Forfeit(forfeits.TooMuchOutput())
            if not heard.is_error:
                if not heard.data:
                    raise Forfeit(self._how_it_ended())
                answer += heard.data
            elif heard.data:
                log.info("external bot says", extra={"text": heard.data.decode(errors="replace")})
        if b"\n" in answer.strip():
            raise Forfeit(forfeits.TooManyLines())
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

    def _how_it_ended(self) -> forfeits.Reason:
        try:
            return forfeits.Exited(self._group.wait(1))
        except subprocess.TimeoutExpired:
            return forfeits.ClosedOutput()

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
