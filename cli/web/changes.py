"""Most of a picture stays from one move to the next, so a viewer is sent only what is new."""

from functools import lru_cache
from typing import Final

JOINT: Final = "<g "
"""Where a panel is cut into parts, here and in `connection.js`."""


@lru_cache(maxsize=64)  # A table's viewers ask one after another.
def changes(before: str, after: str) -> list[str | int] | None:
    """The parts of a panel, each as its text or as its number in `before`. None if it is alike."""
    if before == after:
        return None
    known = {part: n for n, part in enumerate(before.split(JOINT))}
    return [known.get(part, part) for part in after.split(JOINT)]
