"""Why a player forfeited.

A log keeps the reason as English text, which programs read. `read_reason` turns that text back into
one of these, so that it can be shown in any language.
"""

import re
from collections.abc import Callable
from typing import Final

from msgspec import Struct

from eventcore.translation import _, figure


class Reason(Struct, frozen=True, tag=True):
    """`str` gives it as a clause in the current language."""


class NotStarted(Reason, frozen=True):
    error: str

    def __str__(self) -> str:
        return _("it could not be started: {why}", why=self.error)


class TooSlow(Reason, frozen=True):
    seconds: float
    startup: float = 0

    def __str__(self) -> str:
        seconds, startup = figure(self.seconds, "g"), figure(self.startup, "g")
        if not self.startup:
            return _("it gave no answer in {seconds} s", seconds=seconds)
        return _(
            "it gave no answer in {seconds} s, after {startup} s to start",
            seconds=seconds,
            startup=startup,
        )


class TooMuchOutput(Reason, frozen=True):
    def __str__(self) -> str:
        return _("it flooded its output: more than 1 MiB for one move")


class TooManyLines(Reason, frozen=True):
    def __str__(self) -> str:
        return _("it flooded its output: more than one line for one move")


class ClosedOutput(Reason, frozen=True):
    def __str__(self) -> str:
        return _("it closed its output")


class Exited(Reason, frozen=True):
    status: int
    """As `subprocess` gives it: a negative one is a signal."""

    def __str__(self) -> str:
        if self.status < 0:
            return _("it crashed with signal {signal}", signal=-self.status)
        if self.status:
            return _("it crashed with exit status {status}", status=self.status)
        return _("it exited without answering")


class BadAnswer(Reason, frozen=True):
    quoted: str

    def __str__(self) -> str:
        return _('its answer was not {{"move": "..."}} but {answer}', answer=self.quoted)


class IllegalMove(Reason, frozen=True):
    quoted: str

    def __str__(self) -> str:
        return _("it chose the illegal move {move}", move=self.quoted)


class Raised(Reason, frozen=True):
    error: str

    def __str__(self) -> str:
        return _("it crashed: {error}", error=self.error)


class Away(Reason, frozen=True):
    """A tournament seated somebody who was absent, or who had withdrawn."""

    has_withdrawn: bool

    def __str__(self) -> str:
        return _("withdrew") if self.has_withdrawn else _("absent")


_NUMBER: Final = r"(\d+(?:\.\d+)?)"
# Logs hold these words for good. If a reason is reworded, add a pattern and keep the old one.
_STORED: Final[dict[str, Callable[..., Reason]]] = {
    "it could not be started: (.*)": NotStarted,
    f"it gave no answer in {_NUMBER} s(?:, after {_NUMBER} s to start)?": (
        lambda seconds, startup: TooSlow(float(seconds), float(startup or 0))
    ),
    "it flooded its output: more than 1 MiB for one move": TooMuchOutput,
    "it flooded its output: more than one line for one move": TooManyLines,
    "it closed its output": ClosedOutput,
    r"it crashed with signal ([1-9]\d{0,9})": lambda signal: Exited(-int(signal)),
    r"it crashed with exit status ([1-9]\d{0,9})": lambda status: Exited(int(status)),
    "it exited without answering": lambda: Exited(0),
    r'its answer was not \{"move": "\.\.\."\} but (.*)': BadAnswer,
    "it chose the illegal move (.*)": IllegalMove,
    "it crashed: (.*)": Raised,
    "absent": lambda: Away(has_withdrawn=False),
    "withdrew": lambda: Away(has_withdrawn=True),
}


def read_reason(stored: str) -> Reason | str:
    """An organiser's or a plug-in's own words stay as they are."""
    for pattern, reason in _STORED.items():
        if found := re.fullmatch(pattern, stored, re.DOTALL):
            return reason(*found.groups())
    return stored
