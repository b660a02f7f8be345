"""What the server refuses, so that no visitor can exhaust it. docs/browser.md lists these."""

import time
from typing import Final

MAX_MESSAGE_BYTES: Final = 64 * 1024
MAX_TABLES: Final = 500
"""How many tables may be open at once. One with no viewers is closed to make room."""
MAX_CONNECTIONS: Final = 2_000
MAX_VIEWERS: Final = 50
"""How many connections one link may have."""
MESSAGES_A_SECOND: Final = 50
BURST: Final = 200
"""For one link, however many connections it has. A request for a page counts as a message."""
MAX_NOTES: Final = 100
"""How many notes a game may have. Without a limit, notes could leave no room for moves."""
REMATCHES_AT_ONCE: Final = 10
REMATCHES_A_SECOND: Final = 1 / 10
"""The limit is for each table, because every rematch makes a new file."""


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
