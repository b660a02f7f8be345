"""The table `positions`, which is folded from the stored events as a query reads it.

Positions are hundreds of times the size of their moves, so none is cached. DuckDB asks only for
the rows that pass a query's conditions on `game_id` and `n`.
"""

import logging
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, Final

import msgspec
from duckdb import DuckDBPyConnection
from duckdb.func import FunctionNullHandling

from analytics.catalogue import _
from analytics.store.sql import answer, query
from eventcore import load_game
from eventcore.log.older import read_events
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Event
from eventcore.translation import language, speaking

ROWS_AT_ONCE: Final = 2048
"""DuckDB works on so many rows at a time, and asks for them again for each mention of a column."""

log = logging.getLogger(__name__)

_encode_sorted = msgspec.json.Encoder(order="deterministic").encode


def add_positions(db: DuckDBPyConnection) -> None:
    position = lru_cache(2 * ROWS_AT_ONCE)(_Positions(db).as_json)
    db.create_function(
        "_position",
        lambda copy, n: position(copy, n),  # DuckDB accepts only a plain function.
        ["INTEGER", "INTEGER"],
        "JSON",
        null_handling=FunctionNullHandling.SPECIAL,
    )
    db.execute(query("positions"))


class _Positions:
    """It reads no log, so it agrees with the other tables and knows no secret that they lack."""

    def __init__(self, db: DuckDBPyConnection) -> None:
        self._db = db
        self._language = language.get()  # DuckDB calls back from threads of its own.
        self._failed: set[int] = set()
        self._game = cache(_game)
        self._events = cache(self._decode)
        self._folded = lru_cache(64)(self._lay_table)

    def as_json(self, copy: int, n: int) -> str | None:
        """The view after move `n` of a copy, or None if today's game cannot work it out."""
        try:
            game, bodies, states = self._folded(copy)
            for each in range(len(states), n + 1):
                states[each] = game.fold(states[each - 1], self._events(game, bodies[each]))
            return _as_json(game.view(states[n]))
        except Exception as error:
            self._warn(copy, n, error)
            return None

    def _lay_table(self, copy: int) -> tuple[AnyGame, Sequence[int], dict[int, Any]]:
        """A copy's game, the bodies of its header and moves, and its positions so far.

        These are kept by number, so that no harm is done if two threads fold the same move.
        """
        row, bodies = self._stored.copies[copy], self._stored.bodies_of(copy)
        game = self._game(row["game"], row["players"], row["options"], row["components"])
        return game, bodies, {0: game.fold(game.empty_table(), self._events(game, bodies[0]))}

    def _decode(self, game: AnyGame, body: int) -> tuple[Event, ...]:
        stored = msgspec.json.decode(self._stored.events[body])
        return read_events(game, stored, game.rules_version, game.empty_table)

    @cached_property
    def _stored(self) -> "_Stored":
        with self._db.cursor() as cursor:  # The connection is busy with the query that called back.
            return _Stored(cursor)

    def _warn(self, copy: int, n: int, error: Exception) -> None:
        if copy not in self._failed:
            self._failed.add(copy)
            with speaking(self._language):
                said = _(
                    "{log}: the position after move {n} cannot be worked out, and is null: "
                    "{error!r}",
                    log=self._stored.copies[copy]["log"],
                    n=n,
                    error=error,
                )
            log.warning(said)


class _Stored:
    """All that the store knows of the set-ups and the standing moves."""

    def __init__(self, db: DuckDBPyConnection) -> None:
        self.copies = {row["copy"]: row for row in answer(db, query("set_ups"))}
        told = "FROM store.bodies WHERE type IN ('header', 'move')"
        self.events = dict(db.execute(f"SELECT body, text::JSON -> 5 {told}").fetchall())
        self._moves: dict[str, Any] = db.execute(
            f"SELECT copy, body FROM store.records WHERE stands AND body IN (SELECT body {told})"
            " ORDER BY copy, n"
        ).fetchnumpy()

    def bodies_of(self, copy: int) -> Sequence[int]:
        copies = self._moves["copy"]
        # A key of another type would have NumPy convert the whole column.
        start, end = copies.searchsorted([*map(copies.dtype.type, (copy, copy + 1))])
        bodies: list[int] = self._moves["body"][start:end].tolist()
        return bodies


def _game(name: str, players: int, options: str, components: str | None) -> AnyGame:
    box = msgspec.json.decode(components) if components else None
    return load_game(name, players, msgspec.json.decode(options), box)


def _as_json(view: object) -> str:
    """Keys are sorted, so that equal positions are equal texts."""
    try:
        return _encode_sorted(view).decode()
    except TypeError:  # msgspec sorts only keys that are text.
        plain = msgspec.to_builtins(view, str_keys=True, order="deterministic")
        return _encode_sorted(plain).decode()
