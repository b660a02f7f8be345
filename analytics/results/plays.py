"""What somebody else's results file holds, whatever its kind."""

from datetime import datetime
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import asdict

from analytics.results.outcomes import Outcome
from eventcore.translation import Phrase

if TYPE_CHECKING:
    from analytics.results.coded import Bools, Coded, Floats, Ints


class Play(Struct, frozen=True, gc=False):
    """A game that was really played: how it ended, and what else the file says of it."""

    line: int
    """Where it starts in the file: a line, a workbook's row, or a place in a list."""
    outcome: Outcome
    in_seat_order: bool = True
    """False if the order of the players says nothing of who began, as with winner and loser."""
    game: str | None = None
    """The title, if the file says it."""
    date: datetime | None = None
    event: str | None = None
    id: str | None = None
    """The file's own id, if it is unique anywhere. Two exports then count the game once."""
    is_swiss: bool | None = None
    """Whether its event was a Swiss or a round robin, if the file says so."""
    extra: dict[str, str] = {}
    """What else the file says of the game, by lower-case name."""
    seat_extras: tuple[dict[str, str], ...] = ()
    """Likewise of each player, or nothing."""


class Plays(Struct, frozen=True):
    """Many plays, as columns. A text that is not known is empty, and extras are JSON."""

    lines: "Ints"
    sizes: "Ints"
    """How many players each has."""
    ending: "Coded[Outcome]"
    """Its names, scores and round mean nothing here, since they have columns of their own."""
    in_seat_order: "Bools"
    game: "Coded[str]"
    date: "Coded[datetime | None]"
    event: "Coded[str]"
    round: "Coded[int | None]"
    id: "Coded[str]"
    is_swiss: "Coded[bool | None]"
    extra: "Coded[str]"
    players: "Coded[str]"
    """Those of the first play in order, then those of the second. So are the next two."""
    scores: "Floats"
    seat_extras: "Coded[str]"
    checksums: "Ints | None" = None
    """Of the moves. It tells two games apart when all else is the same."""

    def where(self, is_wanted: "Bools") -> "Plays":
        if is_wanted.all():
            return self
        seats = dict.fromkeys(("players", "scores", "seat_extras"), is_wanted.repeat(self.sizes))
        columns = {name: each for name, each in asdict(self).items() if each is not None}
        return Plays(**{name: each[seats.get(name, is_wanted)] for name, each in columns.items()})


class Unplayed(Struct, frozen=True, gc=False):
    """A round in which somebody played no game, and the points that they got for it."""

    name: str
    round: int | None
    points: float
    why: Literal["bye", "absent", "won by forfeit", "lost by forfeit", "unknown", "adjustment"]
    """A `bye` was given by the pairing, or gives a whole point. One for less that was asked for is
    `absent`. An `unknown` game was played, but its result is missing. An `adjustment` is an
    arbiter's bonus or penalty, and stands for no round."""
    games: int = 1
    """How many games the round had for the others: bots play one from each seat."""
    opponent: str | None = None
    """Whom they were to meet, in a forfeit."""


class LeftOut(Struct, frozen=True, gc=False):
    """A row that is no played game. `reason` is a fixed word or two, to count by."""

    line: int
    reason: str
    detail: str = ""
    unplayed: tuple[Unplayed, ...] = ()
    game: str | None = None
    date: datetime | None = None
    event: str | None = None
    sheet: str | None = None
    """The workbook's sheet, if several are read, since a line alone does not find the row then."""


class Remark(Struct, frozen=True):
    """A sentence for the user: how the file was read, or with `is_warning` what looks wrong."""

    wording: Phrase
    is_warning: bool = False

    @property
    def text(self) -> str:
        return str(self.wording)

    def about(self, place: str | Phrase) -> "Remark":
        """The same, after the name of a file or a sheet."""
        return Remark(Phrase(lambda: f"{place}: {self.wording}"), self.is_warning)


Row = Play | Plays | LeftOut | Remark
