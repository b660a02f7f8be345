"""What can happen in a tournament. docs/log-format.md describes the journal."""

from msgspec import Struct

from analytics.results.outcomes import Outcome
from analytics.tournament.pairing.rounds import Round, Table
from analytics.tournament.slots import Found, Slot
from analytics.tournament.terms import Adjustable, Entry, Terms
from eventcore.play.reported import Said


class _Event(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Entered(_Event, frozen=True, tag="entered"):
    entry: Entry


class TakenOut(_Event, frozen=True, tag="taken-out"):
    """An entrant was removed before being paired, and leaves no trace in the standings."""

    name: str


class Reordered(_Event, frozen=True, tag="reordered"):
    names: tuple[str, ...]


class Renamed(_Event, frozen=True, tag="renamed"):
    name: str
    to: str


class Withdrew(_Event, frozen=True, tag="withdrew"):
    name: str


class CameBack(_Event, frozen=True, tag="came-back"):
    name: str


class AbsenceSet(_Event, frozen=True, tag="absence"):
    name: str
    round: int
    is_absent: bool


class Adjusted(_Event, frozen=True, tag="adjusted"):
    keys: Adjustable


class FileRead(_Event, frozen=True, tag="file-read"):
    """The file as it was last read. The next edit is whatever differs from this."""

    terms: Terms
    renamed: dict[str, str]


class SeatedByHand(_Event, frozen=True, tag="seated"):
    round: int
    tables: tuple[Table, ...]


class RoundPaired(_Event, frozen=True, tag="round-paired"):
    round: Round


class RoundVoided(_Event, frozen=True, tag="round-voided"):
    """The last round is no longer paired. Its logs stay where they are, and do not count."""


class GamesBegun(_Event, frozen=True, tag="games-begun"):
    """These logs have been written. The journal says so in order to notice if one is lost."""

    logs: tuple[str, ...]


class GamesLost(_Event, frozen=True, tag="games-lost"):
    """These logs are gone. Their games begin again with new seeds."""

    logs: tuple[str, ...]


Event = (
    Entered
    | TakenOut
    | Reordered
    | Renamed
    | Withdrew
    | CameBack
    | AbsenceSet
    | Adjusted
    | FileRead
    | SeatedByHand
    | RoundPaired
    | RoundVoided
    | GamesBegun
    | GamesLost
)
"""The events that the journal keeps. Results are kept in the games' own logs."""


class Declared(Struct, frozen=True):
    """A result to write in a game's log.

    It reaches the state as a `LogRead`, when the log is read.
    """

    slot: Slot
    said: Said
    reason: str
    replaces: Outcome | None


class LogRead(Struct, frozen=True):
    slot: Slot
    found: Found | None
