"""The moves of a whole game, some of them guessed, and where they stand among the seen ones."""

from collections.abc import Sequence
from typing import Any, Final

from msgspec import Struct

from eventcore.rules.values import Event, Move, Odds

SEEN: Final = 10**6
"""It is more than the length of any run of unseen moves."""

Place = tuple[int, int]
"""The index of a seen move, then `SEEN` for that move, or less for an unseen one before it."""


class Step(Struct, frozen=True, gc=False):
    """One move of a whole game. A draw has its `odds`, unless they were not asked for."""

    place: Place
    by: int
    move: Move
    events: Sequence[Event]
    after: Any
    is_guess: bool
    odds: Odds | None = None
