"""What the server refuses, so that no visitor can exhaust it. docs/serving.md lists these."""

import time
from typing import Final

MAX_MESSAGE_BYTES: Final = 64 * 1024
MAX_TABLES: Final = 500
"""Open at once. One that nobody is looking at is closed to make room."""
MAX_CONNECTIONS: Final = 2_000
MAX_VIEWERS: Final = 50
"""For one link."""
MESSAGES_A_SECOND: Final = 50
BURST: Final = 200
"""For one link, however many connections it has. A request for a page counts as a message."""
MAX_NOTES: Final = 100
"""In one game. A full log could take no more moves."""
REMATCHES_AT_ONCE: Final = 10
REMATCHES_A_SECOND: Final = 1 / 10
"""For one table. Each is a new file."""


class Allowance:
    """A bucket that fills at a steady rate."""

    def __init__(self, burst: int = BURST, a_second: float = MESSAGES_A_SECOND) -> None:
        self._burst, self._a_second = burst, a_second
        self._left, self._then = float(burst), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._then) * self._a_second)
        self._then = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
