"""Puts the plays of a results file into the cache, with no Python object for any one of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, Final

import numpy as np
from duckdb import DuckDBPyConnection
from msgspec.structs import replace

from analytics.results.coded import Coded, Ints, coded, distinct
from analytics.results.outcomes import ANONYMOUS, Outcome
from analytics.results.plays import Play, Plays
from analytics.store.inserting import as_json, insert
from analytics.store.sql import query
from eventcore.rules.points import points

SEATS_PER_BATCH: Final = 2_500_000


class PlayWriter:
    """Adds the plays of one file, and numbers them in the order in which they come."""

    def __init__(self, db: DuckDBPyConnection, file: str, kind: str) -> None:
        self._db, self._file, self._kind = db, file, kind
        self._serial = self._next("play_rows", "serial")
        self._serial_before = self._serial - 1
        self._first_occasion = self._next("occasions", "occasion")
        self._games_by_name = Counter[str]()
        self._occasions: list[dict[str, object]] = []
        self._endings = defaultdict[Outcome, int](count(self._next("endings", "ending")).__next__)

    def add(self, plays: Plays) -> None:
        if not len(plays.lines):
            return
        codes = {
            "serial": self._serial + np.arange(len(plays.lines)),
            "line": plays.lines,
            "occasion": self._number_occasions(plays),
            "ending": plays.ending.each(self._endings.__getitem__, np.int32),
            "size": plays.sizes,
        }
        if plays.checksums is not None:
            codes["checksum"] = plays.checksums
        counts = np.bincount(plays.players.codes, minlength=len(plays.players.values))
        for name, games in zip(plays.players.values, counts.tolist(), strict=True):
            self._games_by_name[name] += games
        self._serial += len(plays.lines)
        for rows, seats in _batches(plays.sizes):
            self._add_rows(plays, rows, seats, {name: each[rows] for name, each in codes.items()})

    def finish(self) -> None:
        """Adds what the plays share."""
        insert(self._db, "occasions", self._occasions)
        endings = [
            _ending(each) | {"ending": n, "file": self._file} for each, n in self._endings.items()
        ]
        insert(self._db, "endings", endings)
        counted = (+self._games_by_name).items()
        players = [{"file": self._file, "name": name, "games": games} for name, games in counted]
        insert(self._db, "players", players)

    def _number_occasions(self, plays: Plays) -> Ints:
        columns = plays.game, plays.event, plays.round, plays.is_swiss
        firsts, which = distinct(plays.in_seat_order, *(column.codes for column in columns))
        lines = plays.lines[firsts]
        np.minimum.at(lines, which, plays.lines)
        first, games = self._first_occasion + len(self._occasions), np.bincount(which)
        self._occasions += (
            {
                "occasion": first + n,
                "file": self._file,
                "format": self._kind,
                "serial_before": self._serial_before,
                "title": plays.game.at(row) or None,
                "game": plays.game.at(row) or None,
                "tournament": plays.event.at(row) or None,
                "round": plays.round.at(row),
                "is_swiss": plays.is_swiss.at(row),
                "in_seat_order": bool(plays.in_seat_order[row]),
                "games": int(games[n]),
                "first_line": int(lines[n]),
            }
            for n, row in enumerate(firsts.tolist())
        )
        return first + which

    def _add_rows(self, plays: Plays, rows: slice, seats: slice, codes: dict[str, Any]) -> None:
        sizes = plays.sizes[rows]
        # Beyond a table's size, its chairs repeat the last one, and SQL cuts them off.
        starts = sizes.cumsum() - sizes
        chairs = [starts + np.minimum(n, sizes - 1) for n in range(sizes.max())]
        cut = "" if sizes.min() == len(chairs) else "[:size]"
        values: dict[str, Sequence[object]] = {}

        def look_up(name: str, column: Coded[Any]) -> str:
            """Each play's value, in SQL."""
            column = column.compact()
            values[name], codes[name] = [each or None for each in column.values], column.codes + 1
            return f"cells.{name}[codes.{name}]" if any(column.values) else "NULL"

        def by_chair(name: str, seated: Any, cell: str) -> str:
            """A list with a value for each seat of a play, in SQL."""
            codes.update({f"{name}{n}": seated[chair] for n, chair in enumerate(chairs)})
            return f"[{', '.join(cell.format(f'{name}{n}') for n in range(len(chairs)))}]{cut}"

        players, extras = plays.players[seats].compact(), plays.seat_extras[seats].compact()
        values["players"] = players.values
        values["seat_extras"] = [each or None for each in extras.values]
        parts = {
            name: look_up(name, getattr(plays, name)[rows]) for name in ("date", "id", "extra")
        }
        parts |= dict.fromkeys(["scores", "seat_extras"], "NULL")
        parts["players"] = by_chair("player", players.codes + 1, "cells.players[{}]")
        parts["checksum"] = "checksum" if "checksum" in codes else "NULL"
        if np.isfinite(plays.scores[seats]).any():
            scores = by_chair("score", plays.scores[seats], "if(isfinite({0}), {0}, NULL)")
            parts["scores"] = f"if(list_count({scores}) > 0, {scores}, NULL)"
        if any(extras.values):
            given = by_chair("seat_extra", extras.codes + 1, "cells.seat_extras[{}]")
            filled = f"list_transform({given}, lambda each: coalesce(each, '{{}}'))"
            parts["seat_extras"] = f"if(list_count({given}) > 0, {filled}, NULL)"
        self._db.register("codes", codes)
        # `serial` keeps the order, so every core can write.
        self._db.execute("SET preserve_insertion_order = false")
        self._db.execute(
            query("take_in_plays").format_map(parts),
            {name: as_json(each) for name, each in values.items()},
        )
        self._db.execute("RESET preserve_insertion_order")
        self._db.unregister("codes")
        codes.clear()  # DuckDB holds on to what was registered until the transaction ends.

    def _next(self, table: str, key: str) -> int:
        [(last,)] = self._db.execute(f"SELECT max({key}) FROM store.{table}").fetchall()
        return 0 if last is None else int(last) + 1


def as_columns(plays: Sequence[Play]) -> Plays:
    outcomes = [play.outcome for play in plays]
    return Plays(
        lines=np.array([play.line for play in plays], int),
        sizes=np.array([len(each.players) for each in outcomes], int),
        ending=coded(
            replace(each, players=(ANONYMOUS,) * len(each.players), scores=(), round=None)
            for each in outcomes
        ),
        in_seat_order=np.array([play.in_seat_order for play in plays], bool),
        game=coded(play.game or "" for play in plays),
        date=coded(play.date for play in plays),
        event=coded(play.event or "" for play in plays),
        round=coded(each.round for each in outcomes),
        id=coded(play.id or "" for play in plays),
        is_swiss=coded(play.is_swiss for play in plays),
        extra=coded(as_json(play.extra) if play.extra else "" for play in plays),
        players=coded(name for each in outcomes for name in each.players),
        scores=np.array(
            [score for each in outcomes for score in each.scores or [None] * len(each.players)],
            float,
        ),
        seat_extras=coded(
            extra
            for play in plays
            for extra in [*map(as_json, play.seat_extras)] or [""] * len(play.outcome.players)
        ),
    )


def _ending(outcome: Outcome) -> dict[str, object]:
    seats = len(outcome.players)
    return {
        "seats": seats,
        "result": outcome.kind,
        "winners": outcome.winners,
        "points": points(outcome.kind, outcome.winners, seats, 1.0, len({*outcome.teams})),
        "places": outcome.places,
        "teams": [1] * seats if outcome.cooperative else outcome.teams,
        "cooperative": outcome.cooperative,
    }


def _batches(sizes: Ints) -> Iterator[tuple[slice, slice]]:
    """The plays of each batch, and their seats."""
    step, seat = max(1, SEATS_PER_BATCH // int(sizes.max())), 0
    for start in range(0, len(sizes), step):
        rows = slice(start, start + step)
        yield rows, slice(seat, seat := seat + int(sizes[rows].sum()))
