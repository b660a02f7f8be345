"""The errors that a caller is expected to handle."""

from collections.abc import Sequence

from eventcore.language import Phrase


class EventcoreError(Exception):
    """Something that the user can put right. The message names the cause."""


class BadInput(EventcoreError):
    """A wrong call, or a file that cannot be used."""


class Endless(EventcoreError):
    """A game was stopped, because it went on and on with no person to move."""


class Refusal(EventcoreError):
    """A move, undo or redo that is not allowed.

    `rule` is a stable code for programs. The message is the reason, as a clause for people.
    """

    def __init__(self, rule: str, reason: str | Phrase) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return str(self.reason)


class UnknownMove(Refusal):
    """A text that is no move of this game in any position."""


class AmbiguousMove(Refusal):
    """A text that could mean several moves."""

    moves: Sequence[object] = ()


class Forfeit(Exception):
    """Raised by a bot that cannot go on. The message is recorded as the reason."""


class BrokenInvariant(Exception):
    """A position that the rules should never reach. The message names the invariant."""
