"""A program's three pipes, each served by a thread, since Windows cannot wait on several."""

from contextlib import suppress
from queue import Empty, Queue, SimpleQueue
from subprocess import Popen
from threading import Thread
from typing import IO, NamedTuple


class Heard(NamedTuple):
    is_error: bool
    data: bytes
    """Empty when that stream has ended."""


class Pipes:
    """No call blocks for long, whatever the program does. Its pipes must be unbuffered."""

    def __init__(self, process: Popen[bytes]) -> None:
        self._is_closed = False
        self._to_send: SimpleQueue[bytes | None] = SimpleQueue()
        # Short, so that a program which talks out of turn fills its pipe and not our memory.
        self._heard: Queue[Heard] = Queue(2)
        Thread(target=self._write, args=(process.stdin,), daemon=True).start()
        Thread(target=self._read, args=(process.stdout, False), daemon=True).start()
        Thread(target=self._read, args=(process.stderr, True), daemon=True).start()

    def send(self, data: bytes) -> None:
        self._to_send.put(data)

    def receive(self, seconds: float) -> Heard | None:
        try:
            return self._heard.get(timeout=seconds)
        except Empty:
            return None

    def close(self) -> None:
        """Ends the program's input. Each thread closes its own pipe when it has finished."""
        self._is_closed = True
        self._to_send.put(None)
        while self.receive(0):
            pass

    def _write(self, pipe: IO[bytes]) -> None:
        with pipe:
            while (data := self._to_send.get()) is not None:
                with suppress(OSError):  # It may answer without reading.
                    while data:
                        data = data[pipe.write(data) :]

    def _read(self, pipe: IO[bytes], is_error: bool) -> None:
        with pipe:
            data = None
            while data != b"":
                data = pipe.read(65536)
                if not self._is_closed:
                    self._heard.put(Heard(is_error, data))
