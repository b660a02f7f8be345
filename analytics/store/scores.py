"""Hands SQL what each event's scoring gives, so that no rule of scoring is written twice."""

from collections.abc import Iterator, Mapping
from typing import Any, Final

import msgspec
from duckdb import DuckDBPyConnection
from msgspec.structs import asdict

from analytics.catalogue import _
from analytics.results.outcomes import Outcome
from analytics.results.plays import Unplayed
from analytics.results.scoring import (
    Points,
    Scoring,
    check_points,
    game_points,
    rescored,
)
from analytics.store.inserting import insert
from analytics.store.paths import add_short_path
from analytics.store.sql import answer, query, text_map
from analytics.store.tournaments import StoredTournament
from eventcore import BadInput

Tournaments = Mapping[str, StoredTournament]

MOST_GAMES_COPIED: Final = 20_000


def add_scores(db: DuckDBPyConnection, tournaments: Tournaments, points: Points) -> None:
    """Fills the tables of own.sql. `points` are for results files."""
    _check(db, points)
    insert(db, "tournaments", [{"folder": folder} for folder in tournaments], "_own")
    for table in ("void", "set_aside"):
        games = [{"game_id": id} for each in tournaments.values() for id in getattr(each, table)]
        insert(db, table, games, "_own")
    add_short_path(db)
    _add_games(db)
    db.execute(query("seats"))
    insert(db, "worth", [*_worths(db, tournaments, points)], "_own")
    insert(db, "sat_out", [*_sat_out(db, tournaments)], "_own")
    _add_rescored(db, points)
    db.execute(query("unplayed"))


def _add_games(db: DuckDBPyConnection) -> None:
    """Makes `_own.games`. DuckDB plans a view again in each query, which takes longer than to copy
    a few games once. Of many games, a view reads only the columns that a query needs."""
    db.execute(query("games"))
    [(games,)] = db.execute(
        "SELECT (SELECT count(*) FROM store.chosen) + (SELECT count(*) FROM store.play_rows)"
    ).fetchall()
    db.execute(
        "CREATE TABLE _own.games AS FROM _own.joined_games ORDER BY serial >= 0, abs(serial)"
        if games <= MOST_GAMES_COPIED
        else "CREATE VIEW _own.games AS FROM _own.joined_games"
    )
    db.execute(
        "CREATE VIEW _own.event_games AS SELECT *, 0 AS variant FROM _own.games"
        " WHERE status = 'finished' AND event IS NOT NULL"
    )


def _check(db: DuckDBPyConnection, points: Points) -> None:
    if points != Points():
        [(seats,)] = db.execute("SELECT max(seats) FROM store.endings").fetchall()
        if not seats:
            raise BadInput(
                _(
                    "--points scores the games of results files, and there are none here; "
                    "a tournament has its points in its own file"
                )
            )
        check_points(points, seats)


def _worths(
    db: DuckDBPyConnection, tournaments: Tournaments, points: Points
) -> Iterator[dict[str, Any]]:
    scorings = {"": Scoring(points)} | {at: each.scoring for at, each in tournaments.items()}
    unusual = [source for source, scoring in scorings.items() if scoring.points != Points()]
    for row in answer(db, query("endings"), [unusual]) if unusual else ():
        worth = game_points(scorings[row["scored_by"]], msgspec.convert(row, Outcome))
        yield row | {"worth": [*map(float, worth)]}


def _sat_out(db: DuckDBPyConnection, tournaments: Tournaments) -> Iterator[dict[str, Any]]:
    """A whole tournament says who had a bye or was absent. Of any other, its logs tell the byes."""
    reports = {folder: each.report for folder, each in tournaments.items() if each.report}
    for folder, report in reports.items():
        where = {"folder": folder, "tournament": report.name, "game": report.game}
        yield from (asdict(each) | where for each in report.unplayed)
    for row in answer(db, query("byes"), [[*reports]]):
        known = tournaments.get(row["folder"])
        worth = float(known.scoring.points.for_bye) if known else 1
        yield row | {"points": worth * row["games"], "why": "bye"}


def _add_rescored(db: DuckDBPyConnection, points: Points) -> None:
    """A macro for what a results file's byes and no-shows are worth by `points`."""
    worths = {}
    for row in answer(db, query("unplayed_kinds")) if points != Points() else ():
        [new] = rescored([msgspec.convert(row, Unplayed)], Scoring(points), row["seats"])
        worths[row["kind"]] = str(new.points)
    db.execute(
        "CREATE MACRO rescored(file, why, points) AS"
        f" coalesce({text_map(worths)}[concat(file, why, points)]::DOUBLE, points)"
    )
