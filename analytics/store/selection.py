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
    """By status."""


def select(store: Store, wanted: Filter, *, pool: bool, by_players: bool) -> Selection:
    """Games are told apart by options, box and rules unless `pool`, and by game always."""
    store.rows(query("select"), [msgspec.json.encode(wanted).decode()])
    store.rows(query("count"), {"pool": pool, "by_players": by_players})
    found = store.rows(
        "SELECT variant, set_up.*, count(*) AS games, count(DISTINCT conditions) AS pooled"
        " FROM counted GROUP BY ALL ORDER BY variant"
    )
    others = store.rows(
        "SELECT status, count(*) AS n FROM selected WHERE status <> 'finished' GROUP BY ALL"
    )
    return Selection(
        [Variant(row["game"], _label(row, found), row["games"], row["pooled"]) for row in found],
        Counter({row["status"]: row["n"] for row in others}),
    )


def _label(row: dict[str, Any], every: list[dict[str, Any]]) -> str:
    parts = [f"{row['players']} players"] if row["players"] else []
    for name, value in msgspec.json.decode(row["options"] or "{}").items():
        if value is not False:
            parts.append(name if value is True else f"{name}={value}")
    if row["box"] not in (None, STANDARD_BOX):
        parts.append(f"box {row['box']}")
    if len({each["rules"] for each in every if each["game"] == row["game"]}) > 1:
        parts.append(f"rules {row['rules']}")
    if row["pooled"] > 1:
        parts.append(f"{row['pooled']} set-ups pooled")
    return ", ".join(parts)
