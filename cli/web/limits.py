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


class Allowance:
    """A bucket of messages that fills at a steady rate."""

    def __init__(self) -> None:
        self._left, self._then = float(BURST), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(BURST, self._left + (now - self._then) * MESSAGES_A_SECOND) - 1
        self._then = now
        return self._left >= 0
