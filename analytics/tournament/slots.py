"""A game's place in a tournament, and what its log says."""

import re
from hashlib import sha256
from typing import Final, Self

import msgspec
from msgspec import Struct

from analytics.results.outcomes import Outcome
from eventcore import History
from eventcore.log.records import Crash, Played

_LOG: Final = re.compile(
    r"round-([0-9]{3,9})(?:-([0-9]{1,9}))?/table-([0-9]{2,9})(?:-replay-([0-9]{1,3}))?"
    r"(?:-([0-9]{1,3}))?\.jsonl"
)


class Place(Struct, frozen=True, gc=False):
    """`attempt` counts how often the round was paired before. A table of bots numbers its games."""

    round: int
    attempt: int
    table: int
    replay: int = 0
    number: int = 0

    @classmethod
    def of(cls, log: str) -> Self | None:
        """None if no table's log could have that name."""
        if not (found := _LOG.fullmatch(log)):
            return None
        round, pairing, table, replay, number = (int(part or 0) for part in found.groups())
        place = cls(round, max(0, pairing - 1), table, replay, number)
        return place if place.log == log else None

    @property
    def log(self) -> str:
        """Where the game is kept, within the tournament's folder."""
        replay = f"-replay-{self.replay}" * bool(self.replay)
        number = f"-{self.number}" * bool(self.number)
        return (
            f"{round_folder(self.round, self.attempt)}/table-{self.table:02}{replay}{number}.jsonl"
        )


def round_folder(round: int, attempt: int) -> str:
    return f"round-{round:03}" + f"-{attempt + 1}" * bool(attempt)


class Slot(Struct, frozen=True, gc=False):
    """A game that is due, with its players in seat order."""

    place: Place
    names: tuple[str, ...]
    log: str

    @classmethod
    def at(cls, place: Place, names: tuple[str, ...]) -> Self:
        return cls(place, names, place.log)

    @property
    def has_person(self) -> bool:
        return not self.place.number


class Found(Struct, frozen=True):
    """What a game's log says, under the names that it was written with."""

    names: tuple[str, ...]
    round: int | None
    rules: int
    outcome: Outcome | None
    reason: str = ""
    has_crashed: bool = False
    is_declared: bool = False
    """Its result was entered, and so can be taken back."""
    is_touched: bool = False
    """Somebody has typed a move in it, or entered a result."""

    @classmethod
    def of(cls, history: History) -> Self:
        header, records, declared = history.header, history.records, history.declared
        is_typed = any(isinstance(each, Played) and each.how == "typed" for each in records)
        # The log of somebody who is known to be away is written with their no-show in it.
        is_as_written = bool(
            declared
            and records == [declared]
            and (declared.cause, declared.reason)
            in (("no-show", "absent"), ("no-show", "withdrew"))
        )
        return cls(
            tuple(player.name for player in header.players),
            header.tournament.round if header.tournament else None,
            header.rules,
            Outcome.of(history),
            declared.reason if declared else "",
            has_crashed=any(isinstance(record, Crash) for record in records[-1:]),
            is_declared=bool(declared),
            is_touched=is_typed or (bool(declared) and not is_as_written),
        )

    @property
    def stamp(self) -> str:
        """Stands for the result in a request to change it. It is empty while there is none."""
        return sha256(msgspec.json.encode(self.outcome)).hexdigest()[:12] if self.outcome else ""
