"""Several events in one table. docs/standings.md has the rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import inf
from typing import Final, Self

from msgspec import Struct

from analytics.catalogue import _
from analytics.results.scoring import MOST_POINTS, Points, exact
from analytics.results.standings import Standing
from analytics.store.events import Event
from eventcore import BadInput

_COUNTS: Final = ("games", "wins", "draws", "losses", "nobody", "forfeits", "byes")
_SUMS: Final = ("buchholz", "buchholz_cut_1", "sonneborn_berger", "score")


class Rules(Struct, frozen=True):
    best: int | None = None
    """How many of a player's events count. By default all do."""
    by_place: tuple[float, ...] = ()
    """What each final rank in an event gives, in place of the points that were won there."""

    @classmethod
    def parse(cls, best: int | None, by_place: str | None) -> Self:
        try:
            places = () if by_place is None else (*map(float, by_place.split(",")),)
        except ValueError:
            places = (inf,)
        if not all(0 <= each <= MOST_POINTS for each in places):
            raise BadInput(
                _(
                    "--by-place: give a number from 0 to {most:,} for each rank, like 10,7,5",
                    most=MOST_POINTS,
                )
            )
        if [*places] != sorted(places, reverse=True):
            raise BadInput(_("--by-place: a later rank cannot be worth more than an earlier one"))
        return cls(best, places)


class Showing(Struct, gc=False):
    """How a player did in one event. `event` is an index into the season's events."""

    event: int
    rank: int
    points: float | None
    """What it is worth to the season. By place, there are none before the event is over."""
    counts: bool = False


class SeasonStanding(Standing):
    """The record is of all the player's events, even those whose points do not count."""

    events: list[Showing] = []


class Season(Struct, frozen=True):
    events: Sequence[Event]
    rules: Rules
    standings: list[SeasonStanding]

    @classmethod
    def of(cls, events: Sequence[Event], rules: Rules) -> Self:
        nights: dict[str, list[tuple[Standing, Showing]]] = defaultdict(list)
        for number, event in enumerate(events):
            for row, showing in _showings(number, event, rules):
                nights[row.name].append((row, showing))
        keyed = sorted(
            (_added_up(name, own, events, rules) for name, own in sorted(nights.items())),
            key=lambda each: each[0],
        )
        ranks: dict[object, int] = {}
        for place, (key, row) in enumerate(keyed, 1):
            row.rank = ranks.setdefault(key, place)
        return cls(events, rules, [row for _key, row in keyed])

    @property
    def unfinished(self) -> list[Event]:
        return [event for event in self.events if event.id and not event.is_finished]

    def for_json(self) -> dict[str, object]:
        events = [
            {
                "id": event.id,
                "name": event.name,
                "date": event.started and event.started.date(),
                "is_finished": event.is_finished,
                "scoring": event.scoring.for_json(),
            }
            for event in self.events
        ]
        return {"events": events, "best": self.rules.best, "by_place": self.rules.by_place}


def _showings(number: int, event: Event, rules: Rules) -> Iterator[tuple[Standing, Showing]]:
    """How each player did in an event. Somebody who was entered but never came takes no rank."""
    came = [row for row in event.standings if row.games > row.forfeits or row.byes or row.points]
    by_place, ahead = Points(places=rules.by_place), 0
    for _rank, group in groupby(came, lambda row: row.rank):
        level = [*group]
        share = None
        if rules.by_place and event.is_finished:
            share = float(by_place.for_tie(ahead, len(level)))
        for row in level:
            yield row, Showing(number, ahead + 1, share if rules.by_place else row.points)
        ahead += len(level)


def _added_up(
    name: str, own: Sequence[tuple[Standing, Showing]], events: Sequence[Event], rules: Rules
) -> tuple[tuple[Fraction, tuple[float, ...], int], SeasonStanding]:
    """A key to sort by, in which less is better, and the player's row."""
    showings = [showing for _row, showing in own]
    scored = [each for each in showings if each.points is not None]
    points = Fraction()
    for each in sorted(scored, key=lambda each: -(each.points or 0))[: rules.best]:
        each.counts = True
        points += exact(each.points or 0)
    row = SeasonStanding(name, points=float(points), events=showings)
    for field in _COUNTS:
        setattr(row, field, sum(getattr(night, field) for night, _showing in own))
    for field in _SUMS:
        setattr(row, field, round(sum(getattr(night, field) for night, _showing in own), 9))
    # Of two sorted lists of ranks, the lesser has more firsts, or else more seconds, and so on.
    finishes = sorted(each.rank for each in showings if events[each.event].is_finished)
    return (-points, (*finishes, inf), -row.wins), row
