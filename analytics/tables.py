"""Standings and ratings as rows, and the tables of SQL that are worked out when first read."""

import logging
import re
from collections.abc import Callable
from copy import copy
from functools import cache, partial
from typing import Any, Final

from msgspec.structs import asdict, fields

from analytics.catalogue import _
from analytics.ratings.ranking import Ranking
from analytics.results.standings import Standing
from analytics.stats.season import Rules
from analytics.stats.summary import League, Stats, leagues_in
from analytics.store import Store
from analytics.store.events import events_in
from analytics.store.inserting import as_json
from analytics.store.positions import add_positions
from analytics.store.selection import Filter
from analytics.store.sql import literal
from eventcore import BadInput
from eventcore.translation import in_english

Rows = list[dict[str, Any]]

_TYPES: Final = {str: "VARCHAR", int: "INTEGER", float: "DOUBLE", float | None: "DOUBLE"}
_STANDING: Final = {field.name: _TYPES[field.type] for field in fields(Standing)}
_RATING: Final = {
    "variant": "VARCHAR",
    "name": "VARCHAR",
    "games": "INTEGER",
    **dict.fromkeys(["score", "elo", "low", "high", "los"], "DOUBLE"),
    "is_provisional": "BOOLEAN",
    "group": "INTEGER",
    "flag": "VARCHAR",
}
COMMENTS: Final = {
    "standings": _.later("The standings of each tournament, and of each event in a results file."),
    "season": _.later("The season's standings, if there are several events."),
    "set_up_standings": _.later(
        "The standings of each title and set-up that is not simply one event or the season."
    ),
    "ratings": _.later("Each player's Elo in each title and set-up, with its 95% interval."),
    "positions": _.later("The position at the start of each game, and after each standing move."),
}

log = logging.getLogger(__name__)


def standing_rows(found: Stats, league: League) -> Rows:
    variant = None if league.of is found.season else str(league.variant)
    return [
        {"variant": variant} | {field: getattr(row, field) for field in _STANDING}
        for row in league.standings
    ]


def rating_rows(
    store: Store, wanted: Filter, ranking: Ranking, *, pool: bool = False, first_seat: bool = False
) -> Rows:
    from analytics.ratings.stored import ratings_in  # It needs SciPy, which is slow to import.

    rated, _selection = ratings_in(store, wanted, pool=pool, first_seat=first_seat, ranking=ranking)
    return [
        {field: asdict(player)[field] for field in _RATING}
        for each in rated
        for player in each.players
    ]


def add_tables(
    store: Store,
    rules: Rules = Rules(),  # noqa: B008 - it is frozen.
    ranking: Ranking = Ranking(),  # noqa: B008
    *,
    named_in: str | None = None,
) -> None:
    """With `named_in`, only for a query that may read them: calling back needs NumPy."""
    if named_in and not re.search("|".join([*COMMENTS, "tables", "views"]), named_in, re.I):
        return

    def aside(work: Callable[[Store], Any]) -> Any:
        """The connection is busy with the query that called back."""
        other = copy(store)
        with store.connection.cursor() as other.connection:
            return work(other)

    @cache
    def leagues() -> Stats:
        found: Stats = aside(lambda other: leagues_in(other, Filter(), rules=rules)[0])
        return found

    def of_events(other: Store) -> Rows:
        events = events_in(other.connection, "_own.event_games", other.tournaments, other.points)
        return [
            {"tournament_id": event.id, "tournament": event.name, **asdict(row)}
            for event in events
            for row in event.standings
        ]

    def season() -> Rows:
        found = leagues()
        return standing_rows(found, found.leagues[0]) if found.season else []

    def set_ups() -> Rows:
        found = leagues()
        elsewhere = {id(each) for each in (found.season, *found.events)}
        own = [league for league in found.set_ups if id(league.of) not in elsewhere]
        return [row for league in own for row in standing_rows(found, league)]

    rate = partial(rating_rows, wanted=Filter(), ranking=ranking)
    event = {"tournament_id": "VARCHAR", "tournament": "VARCHAR"}
    _add(store, "standings", event | _STANDING, lambda: aside(of_events))
    _add(store, "season", _STANDING, season)
    _add(store, "set_up_standings", {"variant": "VARCHAR", **_STANDING}, set_ups)
    _add(store, "ratings", _RATING, lambda: aside(rate))
    add_positions(store.connection)
    for name, comment in COMMENTS.items():
        store.connection.execute(f"COMMENT ON VIEW main.{name} IS {literal(in_english(comment))}")


def _add(store: Store, name: str, shape: dict[str, str], rows: Callable[[], Rows]) -> None:
    @cache
    def as_text() -> str:
        try:
            return as_json(rows())
        except BadInput as error:  # Such as too many players to rate. Other tables still serve.
            log.warning(_("the table {name} is empty: {error}", name=name, error=error))
            return "[]"

    store.connection.create_function(f"_{name}", as_text, [], "VARCHAR", side_effects=True)
    store.connection.execute(
        f"CREATE VIEW main.{name} AS SELECT"
        f" unnest(from_json(_{name}(), {literal(as_json([shape]))}), recursive := true)"
    )
