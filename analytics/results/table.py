"""The standings as a table, for the terminal, the organiser's page and the report to draw."""

from collections.abc import Iterator, Sequence
from typing import Final, Self

from msgspec import Struct

from analytics.catalogue import _
from analytics.results.scoring import Points, Scoring, Tiebreak
from analytics.results.standings import Standing, field_of
from eventcore.translation import Phrase, list_of_numbers, number


class Column(Struct, frozen=True):
    field: str
    """The name of a field of `Standing`."""
    heading: Phrase
    name: Phrase | None = None
    """The heading of a tie-break, as it is written within a sentence."""
    short: Phrase | None = None
    """A short heading for narrow tables. A table that uses it must also show `abbreviation`."""
    meaning: Phrase | None = None
    """A sentence that explains the column, if its heading is not enough."""
    is_rate: bool = False

    @property
    def abbreviation(self) -> str:
        return _("{short} is {name}.", short=self.short, name=self.name or self.heading)

    def text(self, row: Standing) -> str:
        value = getattr(row, self.field)
        return _("{number}%", number=number(100 * value)) if self.is_rate else number(value)


_ALWAYS: Final = (
    Column("points", _.later("Points")),
    Column("games", _.later("Games")),
    Column("wins", _.later("Wins"), _.later("wins")),
)
_UNLESS_ZERO: Final = (
    Column("draws", _.later("Draws")),
    Column("losses", _.later("Losses")),
    Column("nobody", _.later("No winner")),
    Column("forfeits", _.later("Forfeits")),
    Column("byes", _.later("Byes")),
)
_TIEBREAKS: Final = (
    Column(
        "buchholz",
        _.later("Buchholz"),
        _.later("Buchholz"),
        _.later("BH"),
        _.later("Buchholz adds up the points of a player's rivals."),
    ),
    Column(
        "buchholz_cut_1",
        _.later("Buchholz cut 1"),
        _.later("Buchholz cut 1"),
        _.later("BH-C1"),
        _.later("Buchholz cut 1 adds up the rivals' points, without the lowest."),
    ),
    Column(
        "sonneborn_berger",
        _.later("Sonneborn–Berger"),
        _.later("Sonneborn–Berger"),
        _.later("SB"),
        _.later("Sonneborn–Berger adds up each rival's points times the result against them."),
    ),
    Column(
        "direct_encounter",
        _.later("Direct encounter"),
        _.later("direct encounter"),
        _.later("DE"),
        _.later("Direct encounter goes by the games between the tied players."),
    ),
    Column("score", _.later("Total score"), _.later("total score"), _.later("TS")),
    Column(
        "score_difference",
        _.later("Score difference"),
        _.later("score difference"),
        _.later("SD"),
        _.later("Score difference adds up by how much a player won or lost each game."),
    ),
    Column(
        "opponents_win_rate",
        _.later("Opponents' win rate"),
        _.later("opponents' win rate"),
        _.later("OWR"),
        _.later("Opponents' win rate is the share of the possible points that the rivals took."),
        is_rate=True,
    ),
    Column(
        "score_share",
        _.later("Score share"),
        _.later("score share"),
        _.later("SS"),
        _.later("Score share is a player's part of all that was scored in their games."),
        is_rate=True,
    ),
)
COLUMNS: Final = {column.field: column for column in (*_ALWAYS, *_UNLESS_ZERO, *_TIEBREAKS)}

_BY_FIDE: Final = frozenset[Tiebreak]({"buchholz", "buchholz-cut-1", "sonneborn-berger"})


class StandingsTable(Struct, frozen=True):
    """What to show after each row's rank and name, in the current language."""

    columns: Sequence[Column]
    """The record, and then the tie-breaks in their order. Wins are in the record."""
    rules: Sequence[str]
    """Sentences on how points are given and ties are broken."""

    @classmethod
    def of(cls, standings: Sequence[Standing], scoring: Scoring, *, is_event: bool = True) -> Self:
        """Games that are no event show their tie-breaks only if one of them decides a rank."""
        record = [each for each in _UNLESS_ZERO if any(getattr(r, each.field) for r in standings)]
        tiebreaks = [column_of(each) for each in scoring.tiebreaks if each != "wins"]
        breaks_a_tie = len({row.rank for row in standings}) > len({row.points for row in standings})
        # Past a thousand, sums of opponents' points are wide and long since beside the point.
        is_long = any(row.buchholz > 999 for row in standings)
        if not breaks_a_tie and (is_long or not is_event):
            tiebreaks = [each for each in tiebreaks if is_event and each.field == "score"]
        rules = [*_on_stages(scoring), *_on_points(scoring.points), *_on_ties(scoring)]
        return cls([*_ALWAYS, *record, *tiebreaks], rules)

    @property
    def meanings(self) -> list[str]:
        """A sentence for each column that needs one."""
        return [str(column.meaning) for column in self.columns if column.meaning]


def column_of(tiebreak: Tiebreak) -> Column:
    return COLUMNS[field_of(tiebreak)]


def _on_stages(scoring: Scoring) -> Iterator[str]:
    match scoring.stages:
        case "groups":
            yield _(
                "Players are ranked by their place in their group, and then by their points "
                "per game."
            )
        case "knockout":
            yield _("Players are ranked by the round that they reached, and then by points.")
        case "play-off":
            yield _(
                "The play-off decides the top ranks, and its games give points too. "
                "The other ranks are as they were before it."
            )


def _on_points(points: Points) -> Iterator[str]:
    win, loss = number(points.for_win), number(points.for_loss)
    if points.places:
        listed = list_of_numbers(points.places)
        yield _("Places give {points} points, shared in a tie.", points=listed)
    elif points.draw is not None:
        draw = number(points.draw)
        yield _(
            "A win gives {win}, a draw {draw} and a loss {loss}.", win=win, draw=draw, loss=loss
        )
    elif points.for_win != 1 or points.for_loss:
        yield _("A win gives {win} and a loss {loss}, and a draw is shared.", win=win, loss=loss)
    else:
        yield _("A win is 1 point, a draw is shared, and a game that nobody won gives none.")
    if points.bye is not None:
        yield _("A bye gives {bye}.", bye=number(points.bye))


def _on_ties(scoring: Scoring) -> Iterator[str]:
    match [str(column_of(each).name) for each in scoring.tiebreaks]:
        case []:
            yield _("Players with the same points share a rank.")
        case [only]:
            yield _("Ties go by {tiebreak}.", tiebreak=only)
        case [*first, last]:
            yield _("Ties go by {first}, then {last}.", first=", ".join(first), last=last)
    if scoring.is_swiss and _BY_FIDE.intersection(scoring.tiebreaks):
        yield _("Unplayed rounds count by FIDE's rules of {year}.", year=scoring.tiebreak_rules)
