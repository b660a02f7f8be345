"""What a game says about the logs that its earlier versions wrote."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic

from eventcore.rules.values import Event, Move, S


class Versions(Generic[S]):
    """docs/writing-games.md takes one game through three versions."""

    rules_version: ClassVar[int] = 1
    """Raise it when a fix changes what is legal, what follows from a move, or a move's text."""

    def read_older(self, event: dict[str, Any], rules: int, state: S) -> Sequence[Event] | None:
        """What a stored event means today, or None if it is unchanged.

        It is asked about each event that is none of today's, and about all that a lower
        `rules_version` wrote. `state` is the position before the event.
        """
        return None

    def older_text(self, move: Move, rules: int) -> str | None:
        """How a lower `rules_version` wrote one of today's moves, or None if it is unchanged.

        Old logs are read by it, and their seeded draws keep the order that those texts had.
        """
        return None

    @classmethod
    def read_older_set_up(cls, options: dict[str, Any], components: dict[str, Any]) -> None:
        """Brings a stored set-up up to date, in place. A new field with a default needs nothing."""
        return
