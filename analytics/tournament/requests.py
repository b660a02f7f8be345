"""What an organiser may ask of a tournament, from its file, the desk, a command or a page."""

from msgspec import Struct

from analytics.tournament.pairing.rounds import Table
from analytics.tournament.plan import Plan
from analytics.tournament.terms import Adjustable
from eventcore import BadInput
from eventcore.play.reported import Said
from eventcore.translation import Phrase


class Refused(BadInput):
    """A request that is not granted, and changed nothing. `rule` is a code for programs."""

    def __init__(self, rule: str, reason: str | Phrase) -> None:
        super().__init__(rule, reason)
        self.rule, self.reason = rule, reason

    def __str__(self) -> str:
        return str(self.reason)


class _Request(Struct, frozen=True, kw_only=True):
    seen: str | None = None
    """The `stamp` of what its sender saw: the game's for a result, and else the tournament's.

    It is None only for a request that is made and judged in one step, as on the command line.
    """


class Enter(_Request, frozen=True):
    """Enters a person. Bots can only be entered in the file."""

    name: str


class TakeOut(_Request, frozen=True):
    name: str


class Rename(_Request, frozen=True):
    name: str
    to: str


class Withdraw(_Request, frozen=True):
    name: str


class ComeBack(_Request, frozen=True):
    name: str


class SitOut(_Request, frozen=True):
    name: str
    round: int
    is_absent: bool = True


class Adjust(_Request, frozen=True):
    """Changes the keys that differ between `before`, which is what the sender saw, and `after`."""

    before: Adjustable
    after: Adjustable


class EditFile(_Request, frozen=True):
    """Applies whatever has changed in the file since it was last read."""

    plan: Plan


Change = Enter | TakeOut | Rename | Withdraw | ComeBack | SitOut | Adjust | EditFile


class Pair(_Request, frozen=True):
    """Does what `TakeStock` does, and pairs the next round if the results that it needs are in."""


class PairAgain(_Request, frozen=True):
    """Pairs the current round again, after making `changes`, and with the tables in `by_hand`.

    If the current round is complete, the tables in `by_hand` are for the next round.
    """

    changes: tuple[Change, ...] = ()
    by_hand: tuple[Table, ...] = ()
    round: int | None = None
    """The round that the sender meant: the current one or the next."""


class TakeStock(_Request, frozen=True):
    """Notes which logs have been written, and which are lost. Only the runner asks for this."""


class Record(_Request, frozen=True):
    """`log` is a game's name within the folder, which says its round, pairing and table."""

    log: str
    said: Said
    reason: str = ""


class RecordAll(_Request, frozen=True):
    """Records several results. If one is refused, none is recorded."""

    records: tuple[Record, ...]


Request = Change | Pair | PairAgain | TakeStock | Record | RecordAll
