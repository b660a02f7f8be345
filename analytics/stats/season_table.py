"""A season as a table, for the terminal and the report to draw."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

from analytics.catalogue import _
from analytics.results.table import COLUMNS
from analytics.stats.season import Season, SeasonStanding, Showing
from analytics.store.events import Event
from eventcore.translation import all_of, list_of_numbers, number

MOST_EVENTS: Final = 60
"""Past this, as in a database of games, an event has no column of its own."""

RECORD: Final = [COLUMNS[field] for field in ("games", "wins")]


def labels(events: Sequence[Event]) -> list[str]:
    """The events' names. Events with the same name are told apart by folder, date or a number."""
    names = [event.name or _("Other games") for event in events]
    for told_apart in (_place_of, _with_date):
        times = Counter(names)
        others = [told_apart(e) if times[n] > 1 else n for e, n in zip(events, names, strict=True)]
        if len({*others}) == len(others):
            return others
    return [f"{name} ({n})" if times[name] > 1 else name for n, name in enumerate(names, 1)]


def _place_of(event: Event) -> str:
    place = Path(event.place or "")
    return place.name if place.is_dir() else place.stem


def _with_date(event: Event) -> str:
    return f"{event.name} {event.started.date()}" if event.started else event.name


def shown(season: Season) -> range:
    """The events that have a column."""
    return range(len(season.events) if len(season.events) <= MOST_EVENTS else 0)


def showings(row: SeasonStanding) -> dict[int, Showing]:
    return {each.event: each for each in row.events}


def cell(showing: Showing | None) -> str:
    if not showing:
        return "-"
    if showing.points is None:
        return "?"
    return number(showing.points) if showing.counts else f"({number(showing.points)})"


def rules(season: Season) -> Iterator[str]:
    """Sentences on how the table comes about."""
    best, by_place = season.rules.best, season.rules.by_place
    if by_place:
        listed = list_of_numbers(by_place)
        yield _("The final ranks of an event give {points} points, shared in a tie.", points=listed)
    else:
        yield _("Each event gives the points that were won in it, by its own scoring.")
    if best:
        yield _.plural(
            "Only each player's best event counts, and the others are in brackets.",
            "Only each player's {n} best events count, and the others are in brackets.",
            best,
        )
    yield _(
        "Ties go to whoever came first in more events, then second, and so on, "
        "and then to whoever won more games."
    )
    named = [*zip(labels(season.events), season.events, strict=True)]
    waiting = [(label, event) for label, event in named if event.id and not event.is_finished]
    if going_on := [label for label, event in waiting if event.report]:
        yield _.plural(
            "{events} is not over.",
            "{events} are not over.",
            len(going_on),
            events=all_of(going_on),
        )
    if unknown := [label for label, event in waiting if not event.report]:
        yield _.plural(
            "{events} is not over, or not all of its logs are here.",
            "{events} are not over, or not all of their logs are here.",
            len(unknown),
            events=all_of(unknown),
        )
    if waiting:
        yield (
            _("An event without final ranks gives no points yet, and has a question mark instead.")
            if by_place
            else _("The points won so far are counted.")
        )
    if not shown(season):
        yield _("There are too many events to give each a column.")
