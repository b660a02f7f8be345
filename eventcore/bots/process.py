"""Somebody else's program, asked one line at a time, and leaving no process behind."""

import logging
import os
import select
import selectors
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from eventcore.bots import leftovers
from eventcore.errors import Forfeit

MAX_OUTPUT: Final = 1024 * 1024
"""Bytes for one answer, standard error included."""
_GLANCE: Final = 0.05
"""Seconds between looks at a silent bot, whose children may keep its output open."""
_WATCHDOG: Final = 'read -r group; read -r _; kill -s KILL -- "-$group"; exec "$@"'
"""Learns the bot's process group, and waits for its input to end before it cleans up."""

log = logging.getLogger(__name__)


class BotProcess:
    """Raises `Forfeit` with reasons that are fit for a log: they never quote the command."""

    def __init__(self, command: Sequence[str]) -> None:
        self._mark = leftovers.new_mark()
        environment = {k: v for k, v in os.environ.items() if not k.startswith("EVENTCORE_")}
        pipe = subprocess.PIPE
        # If this process is killed outright, the pipe closes and the watchdog does the cleaning.
        # It starts first, so that the bot is never without it.
        sweep = [sys.executable, "-P", leftovers.__file__, self._mark]
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, "watchdog", *sweep],
            stdin=pipe,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,
        )
        try:
            self._process = process = subprocess.Popen(
                command,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                env={**environment, leftovers.MARK: self._mark},
                start_new_session=True,
            )
        except OSError as error:
            self._dismiss_watchdog()
            raise Forfeit(f"it could not be started: {error.strerror}") from None
        assert self._watchdog.stdin
        os.write(self._watchdog.stdin.fileno(), b"%d\n" % process.pid)
        assert process.stdin and process.stdout and process.stderr  # noqa: PT018
        self._input, self._output, self._errors = process.stdin, process.stdout, process.stderr
        os.set_blocking(self._input.fileno(), False)

    def ask(self, question: bytes, seconds: float, startup: float = 0) -> bytes:
        """Sends `question` and returns the line that answers it."""
        deadline, answer, received = time.monotonic() + startup + seconds, b"", 0
        with selectors.DefaultSelector() as waiting:
            waiting.register(self._input, selectors.EVENT_WRITE)
            waiting.register(self._output, selectors.EVENT_READ)
            waiting.register(self._errors, selectors.EVENT_READ)
            while b"\n" not in answer.lstrip():
                if (left := deadline - time.monotonic()) <= 0:
                    extra = f", after {startup:g} s to start" if startup else ""
                    raise Forfeit(f"it gave no answer in {seconds:g} s{extra}")
                # Asked first, so that what it wrote before it went is still read.
                is_gone = self._is_gone()
                streams = waiting.select(0 if is_gone else min(left, _GLANCE))
                if is_gone and not streams:
                    raise Forfeit(self._how_it_ended())
                for ready, _events in streams:
                    if ready.fileobj is self._input:
                        if not (question := self._send(question)):
                            waiting.unregister(self._input)
                        continue
                    chunk = os.read(ready.fd, 65536)
                    if (received := received + len(chunk)) > MAX_OUTPUT:
                        raise Forfeit("it flooded its output: more than 1 MiB for one move")
                    if ready.fileobj is self._output:
                        if not chunk:
                            raise Forfeit(self._how_it_ended())
                        answer += chunk
                    elif chunk:
                        log.info(
                            "external bot says", extra={"text": chunk.decode(errors="replace")}
                        )
                    else:
                        waiting.unregister(self._errors)
        if b"\n" in answer.strip():
            raise Forfeit("it flooded its output: more than one line for one move")
        return answer.strip()

    def _send(self, data: bytes) -> bytes:
        """Writes what the pipe will take, and returns the rest."""
        try:
            return data[os.write(self._input.fileno(), data) :]
        except BlockingIOError:
            return data
        except BrokenPipeError:
            return b""

    def _is_gone(self) -> bool:
        if (status := self._process.poll()) != 0:
            return status is not None
        # A launcher may end well and leave the game to a child, which then holds the input.
        broken = select.poll()
        broken.register(self._input, select.POLLERR | select.POLLHUP)
        return bool(broken.poll(0))

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(1)
        except subprocess.TimeoutExpired:
            return "it closed its output"
        if status < 0:
            return f"it crashed with signal {-status}"
        return f"it crashed with exit status {status}" if status else "it exited without answering"

    def close(self) -> None:
        self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0.2)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._output.close()
        self._errors.close()
        # A descendant that left the process group still carries the mark.
        leftovers.kill_marked(self._mark)
        self._dismiss_watchdog()

    def _dismiss_watchdog(self) -> None:
        self._watchdog.kill()
        self._watchdog.communicate()
