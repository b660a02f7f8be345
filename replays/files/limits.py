"""What a reader refuses, so that a stranger's file cannot exhaust the machine."""

from typing import Final

MIB: Final = 1024 * 1024

MAX_LINE_BYTES: Final = MIB
MAX_GAME_LINES: Final = 1_000_000
MAX_GAME_BYTES: Final = 128 * MIB
MAX_UNPACKED_BYTES: Final = 1024 * MIB

MAX_PACKING_RATIO: Final = 100
"""Real logs pack about 8 to 1. This is what refuses a gzip bomb before it is unpacked."""
