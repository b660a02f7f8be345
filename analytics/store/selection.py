"""Which games a question is about, and which of them may be counted together."""

from collections import Counter
from datetime import date
from typing import Any

import msgspec
from msgspec import Struct

from analytics.store import Store
from analytics.store.rows import STANDARD_BOX
from analytics.store.sql import query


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
    label: str
    games: int
    pooled: int

    def __str__(self) -> str:
        return f"{self.game}, {self.label}" if self.label else self.game


class Selection(Struct):
    """It leaves the temporary table `counted`, where `variant` is a place in `variants`."""

    variants: list[Variant]
    left_out: Counter[str]
    """By status, or by the reason that a row of a results file is no played game."""
    titles: list[str | None]
    """Each variant's `game` as the tables have it."""


def select(store: Store, wanted: Filter, *, pool: bool, by_players: bool) -> Selection:
    """Games are told apart by options, box and rules unless `pool`, and by game always."""
    store.rows(query("select"), [msgspec.json.encode(wanted).decode()])
    store.rows(query("count"), {"pool": pool, "by_players": by_players})
    found = store.rows(
        "SELECT variant, set_up.*, count(*) AS games, count(DISTINCT conditions) AS pooled,"
        " list(DISTINCT parse_filename(file)) FILTER (set_up.game IS NULL) AS files"
        " FROM counted GROUP BY ALL ORDER BY variant"
    )
    others = store.rows(
        "SELECT status, count(*) AS n FROM selected WHERE status <> 'finished' GROUP BY ALL"
        " UNION ALL SELECT reason, count(*) FROM left_out"
        " WHERE ($game IS NULL OR lower(game) = $game)"
        " AND ($since IS NULL OR date::DATE >= $since) AND ($until IS NULL OR date::DATE <= $until)"
        " GROUP BY ALL",
        {"game": wanted.game, "since": wanted.since, "until": wanted.until},
    )
    left_out = Counter[str]()
    for row in others:
        left_out[row["status"]] += row["n"]
    variants = [
        Variant(_title(row), _label(row, found), row["games"], row["pooled"]) for row in found
    ]
    return Selection(variants, left_out, [row["game"] for row in found])


def _title(row: dict[str, Any]) -> str:
    """Results that name no game, or several that are pooled, go by the names of their files."""
    return str(row["game"] or ", ".join(sorted(row["files"])))


def _label(row: dict[str, Any], every: list[dict[str, Any]]) -> str:
    parts = [f"{row['players']} players"] if row["players"] else []
    for name, value in msgspec.json.decode(row["options"] or "{}").items():
        if value is not False:
            parts.append(name if value is True else f"{name}={value}")
    if row["box"] not in (None, STANDARD_BOX):
        parts.append(f"box {row['box']}")
    versions = {each["rules"] for each in every if each["game"] == row["game"]}
    if len(versions - {None}) > 1 and row["rules"]:
        parts.append(f"rules {row['rules']}")
    elif len(versions) > 1 and not row["rules"]:
        parts.append("from results files")
    if row["pooled"] > 1:
        parts.append(f"{row['pooled']} set-ups pooled")
    return ", ".join(parts)
