"""What the organiser should know of where a tournament stands. `str` puts one into words."""

from msgspec import Struct

from analytics.catalogue import _
from analytics.tournament.pairing.notes import Rematch, UndueBye
from eventcore.translation import all_of


class _Note(Struct, frozen=True, tag=True):
    pass


class LeftEarly(_Note, frozen=True):
    names: list[str]

    def __str__(self) -> str:
        return _.plural(
            "{who} left with under half of their games played, so those games give nobody points.",
            "{who} left with under half of their games played, so those games give nobody points.",
            len(self.names),
            who=all_of(self.names),
        )


class SeveralRules(_Note, frozen=True):
    games: dict[int, int]
    """How many games were played under each version of the rules."""

    def __str__(self) -> str:
        counts = sorted(self.games.items())
        versions = [_("{n:,} by version {version}", n=n, version=v) for v, n in counts]
        return _(
            "The games of this tournament were played by different rules: {versions}.",
            versions=all_of(versions),
        )


class WentOnWithoutWinning(_Note, frozen=True):
    names: list[str]
    round: int

    def __str__(self) -> str:
        return _.plural(
            "{who} went on from round {round}, but by the corrected results did not win it.",
            "{who} went on from round {round}, but by the corrected results did not win it.",
            len(self.names),
            who=all_of(self.names),
            round=self.round,
        )


class QualifiedWrongly(_Note, frozen=True):
    names: list[str]

    def __str__(self) -> str:
        return _.plural(
            "{who} is in the play-off, but would not qualify by the standings as they now are.",
            "{who} are in the play-off, but would not qualify by the standings as they now are.",
            len(self.names),
            who=all_of(self.names),
        )


class QualifiedByEntry(_Note, frozen=True):
    names: list[str]
    rivals: list[str]

    def __str__(self) -> str:
        return _.plural(
            "{who} goes into the play-off ahead of {rivals} by the order of the entrants, since "
            "no tie-break decides it.",
            "{who} go into the play-off ahead of {rivals} by the order of the entrants, since "
            "no tie-break decides it.",
            len(self.names),
            who=all_of(self.names),
            rivals=all_of(self.rivals),
        )


class TooFew(_Note, frozen=True):
    def __str__(self) -> str:
        return _("Too few players are left to pair a round.")


class CapReached(_Note, frozen=True):
    def __str__(self) -> str:
        return _("The test reached its cap on games without a verdict. Raise `repeats` to go on.")


class ForfeitsCount(_Note, frozen=True):
    count: int

    def __str__(self) -> str:
        return _.plural(
            "The test counts {n} forfeit as a loss.",
            "The test counts {n:,} forfeits as losses.",
            self.count,
        )


class PairedButAway(_Note, frozen=True):
    names: list[str]

    def __str__(self) -> str:
        return _.plural(
            "{who} will not play, but already has a table. Record a no-show there.",
            "{who} will not play, but already have tables. Record no-shows there.",
            len(self.names),
            who=all_of(self.names),
        )


class NotYetPaired(_Note, frozen=True):
    names: list[str]

    def __str__(self) -> str:
        return _.plural(
            "{who} will play from the next round.",
            "{who} will play from the next round.",
            len(self.names),
            who=all_of(self.names),
        )


class TooLate(_Note, frozen=True):
    names: list[str]

    def __str__(self) -> str:
        return _.plural(
            "{who} came after the last round was paired, and has no game.",
            "{who} came after the last round was paired, and have no game.",
            len(self.names),
            who=all_of(self.names),
        )


class MayPairAgain(_Note, frozen=True):
    """Comes after the notes about problems that pairing the round again would solve."""

    round: int

    def __str__(self) -> str:
        return _(
            "Nobody has started round {round}, so you can instead pair it again.", round=self.round
        )


class LogMissing(_Note, frozen=True):
    path: str

    def __str__(self) -> str:
        return _("{path} is missing, so its game is not counted.", path=self.path)


class StrayLog(_Note, frozen=True):
    path: str

    def __str__(self) -> str:
        return _(
            "{path} does not count in the standings. To make it count, give it the name of "
            "its table's log.",
            path=self.path,
        )


class FileHasChanges(_Note, frozen=True):
    def __str__(self) -> str:
        return _("The file has changes. To apply them, run this command without --status.")


Note = _Note | Rematch | UndueBye
