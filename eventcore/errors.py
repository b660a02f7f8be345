"""The errors that a caller is expected to handle."""

import errno
from collections.abc import Sequence

from eventcore.translation import Phrase, _, speaking


class EventcoreError(Exception):
    """Something that the user can put right. The message names the cause."""


class BadInput(EventcoreError):
    """An argument or a file that cannot be used."""


class NoWorld(BadInput):
    """A search found no whole position that fits what its seat has seen."""


class Endless(EventcoreError):
    """A game was stopped, because bots and chance kept moving and it did not end."""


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
    """A text that is not a move of this game in any position."""


class AmbiguousMove(Refusal):
    """A text that could mean several moves."""

    moves: Sequence[object] = ()


class Forfeit(Exception):
    """Raised by a bot that cannot go on. The message is recorded as the reason."""

    def __str__(self) -> str:
        with speaking("en"):
            return super().__str__()


class BrokenInvariant(Exception):
    """A position that the rules should never reach. The message names the invariant."""


def reason_of(error: BaseException) -> str:
    """Why an operation failed. An unusual cause stays in the system's or the library's words."""
    match error:
        case FileNotFoundError():
            return _("there is no such file or folder")
        case PermissionError():
            return _("you do not have permission")
        case IsADirectoryError():
            return _("it is a folder, not a file")
        case NotADirectoryError():
            return _("a part of that path is a file, not a folder")
        case FileExistsError():
            return _("something with that name is already there")
        case ConnectionRefusedError():
            return _("nothing is listening at that address")
        case OSError(errno=errno.ENOSPC):
            return _("the disk is full")
        case OSError(errno=errno.EADDRINUSE):
            return _("another program is using that port")
        case OSError(strerror=str(detail)):
            return detail
    return str(error)
