"""Which games a question is about, and which of them may be counted together."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import groupby
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from analytics.catalogue import _
from analytics.store import Store
from analytics.store.box_names import BoxName, rank
from analytics.store.inserting import as_json
from analytics.store.loading import names_of_boxes
from analytics.store.sql import query
from eventcore import BadInput, load_game
from eventcore.play.naming import registered_name
from eventcore.play.registry import GAMES
from eventcore.rules.settings.reading import keys_of
from eventcore.translation import Phrase, in_english


class Filter(Struct, frozen=True):
    """A game must meet every condition. Dates are those of its start, in UTC, both included."""

    game: str | None = None
    players: list[str] = []
    tags: dict[str, str] = {}
    since: date | None = None
    until: date | None = None
    seats: int | None = None
    options: dict[str, str] = {}
    box: str | None = None


class Variant(Struct):
    """Games that were played under the same conditions, unless `pooled` set-ups are above 1."""

    game: str
    conditions: tuple[str | Phrase, ...]
    """Whatever tells it from others: the size of the table, options, box and rules."""
    games: int
    pooled: int
    box: str | None = None
    """What `--box` takes: `standard` or a code."""

    @property
    def label(self) -> str:
        """The conditions in English, for JSON and SQL."""
        return ", ".join(map(in_english, self.conditions))

    def __str__(self) -> str:
        return f"{self.game}, {self.label}" if self.conditions else self.game

    def for_json(self) -> dict[str, object]:
        return {
            "game": self.game,
            "label": self.label,
            "games": self.games,
            "pooled": self.pooled,
            "box": self.box,
        }


class Selection(Struct):
    """It leaves the temporary view `counted`, where `variant` is a place in `variants`."""

    variants: list[Variant]
    left_out: Counter[str]
    """By status, as `undated`, or by the reason that a row of a results file is no played game."""
    titles: list[str | None]
    """Each variant's `game` as the tables have it."""


def select(store: Store, wanted: Filter, *, pool: bool, by_players: bool) -> Selection:
    """Games are told apart by options, box and rules unless `pool`, and by game always."""
    wanted = _with_usual_title(store, wanted)
    undated = _undated(store, wanted)
    _select(store, wanted)
    store.rows(query("count"), {"pool": pool, "by_players": by_players})
    store.rows(query("counted"))
    found = store.rows(
        "SELECT variant, set_up.*, sum(games) AS games, count(DISTINCT conditions) AS pooled,"
        " list(DISTINCT parse_filename(file)) FILTER (set_up.game IS NULL) AS files"
        " FROM set_ups GROUP BY ALL ORDER BY variant"
    )
    boxes = _boxes(store, found)
    found = _in_order(store, found, boxes)
    others = store.rows(
        "SELECT status, count(*) AS n FROM selected WHERE status <> 'finished' GROUP BY ALL"
        " UNION ALL SELECT reason, count(*) FROM left_out"
        " WHERE ($game IS NULL OR lower(game) = $game)"
        " AND ($since IS NULL OR date::DATE >= $since) AND ($until IS NULL OR date::DATE <= $until)"
        " GROUP BY ALL",
        {"game": wanted.game, "since": wanted.since, "until": wanted.until},
    )
    left_out = +Counter(undated=undated)
    for row in others:
        left_out[row["status"]] += row["n"]
    variants = [
        Variant(
            _title(row), (*_conditions(row, found, boxes),), row["games"], row["pooled"], row["box"]
        )
        for row in found
    ]
    return Selection(variants, left_out, [row["game"] for row in found])


def lets_any_through(store: Store, wanted: Filter) -> bool:
    _select(store, _with_usual_title(store, wanted))
    return has_selected_any(store)


def has_selected_any(store: Store) -> bool:
    """Whether a game passed the last filter."""
    return bool(store.rows("SELECT 1 FROM selected LIMIT 1"))


def _select(store: Store, wanted: Filter) -> None:
    usual = _usual_options() if wanted.options else {}
    store.rows(query("wanted"), [as_json(asdict(wanted) | {"usual": usual})])
    store.rows(query("select"))


def _usual_options() -> dict[str, str]:
    """By game, as JSON. A log may leave out an option that is at its default."""
    usual = {}
    for name in GAMES.names():
        with suppress(BadInput):
            keys = keys_of(type(options := load_game(name).options))
            values = dict(zip(keys, astuple(options), strict=True)) if keys else {}
            usual[name] = as_json(values)
    return usual


def _with_usual_title(store: Store, wanted: Filter) -> Filter:
    if not wanted.game:
        return wanted
    # A tournament at real tables may have a title that is also an installed game's local name.
    if store.rows("SELECT game FROM store.copies WHERE lower(game) = ? LIMIT 1", [wanted.game]):
        return wanted
    found = store.rows(
        "SELECT lower(usual) AS game FROM store.titles WHERE plain = strip_accents(?)",
        [wanted.game],
    )
    if found:
        return replace(wanted, **found[0])
    return replace(wanted, game=registered_name(wanted.game).lower())


def _undated(store: Store, wanted: Filter) -> int:
    """How many games fail the filter only because nobody knows when they were played."""
    if not (wanted.since or wanted.until):
        return 0
    _select(store, replace(wanted, since=None, until=None))
    [row] = store.rows("SELECT count(*) AS n FROM selected WHERE started IS NULL")
    return int(row["n"])


def _boxes(store: Store, found: list[dict[str, Any]]) -> dict[tuple[str, str], BoxName]:
    """The name of each game's each box, in the order to show them in."""
    wanted = {(row["game"], row["box"]) for row in found}
    rows = store.connection.execute("FROM store.boxes ORDER BY game, box").fetchall()
    return names_of_boxes(row for row in rows if row[:2] in wanted)


def _in_order(
    store: Store, found: list[dict[str, Any]], boxes: dict[tuple[str, str], BoxName]
) -> list[dict[str, Any]]:
    """Numbers the set-ups of each game and size of table by their values, not by their codes."""
    places = {box: n for n, box in enumerate(boxes)}

    def order(row: dict[str, Any]) -> Any:
        options = msgspec.json.decode(row["options"] or "{}")
        box = places.get((row["game"], row["box"]), len(places))
        return box, [(name, rank(value)) for name, value in options.items()]

    tables = groupby(found, lambda row: (row["game"], row["players"]))
    ordered = [row for _table, rows in tables for row in sorted(rows, key=order)]
    if ordered != found:
        old = [row["variant"] for row in ordered]
        store.rows("UPDATE set_ups SET variant = list_position(?, variant) - 1", [old])
    return ordered


def _title(row: dict[str, Any]) -> str:
    """Results that name no game, or several that are pooled, go by the names of their files."""
    return str(row["game"] or ", ".join(sorted(row["files"])))


def _conditions(
    row: dict[str, Any], every: list[dict[str, Any]], boxes: dict[tuple[str, str], BoxName]
) -> Iterator[str | Phrase]:
    if row["players"]:
        yield Phrase(lambda: _.plural("{n} player", "{n} players", row["players"]))
    for name, value in msgspec.json.decode(row["options"] or "{}").items():
        if value is not False:
            yield name if value is True else f"{name}={value}"
    yield from boxes.get((row["game"], row["box"]), ())
    versions = {each["rules"] for each in every if each["game"] == row["game"]}
    if row["later_rules"]:
        yield _.later("rules {first} then {later}", first=row["rules"], later=row["later_rules"])
    elif len(versions - {None}) > 1 and row["rules"]:
        yield _.later("rules {version}", version=row["rules"])
    elif len(versions) > 1 and not row["rules"]:
        yield _.later("from results files")
    if row["pooled"] > 1:
        yield _.later("{n} set-ups pooled", n=row["pooled"])
