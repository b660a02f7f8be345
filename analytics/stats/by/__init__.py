"""Results by the event, the round, or an extra column such as the faction or the map."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import msgspec
from msgspec import Struct

from analytics.catalogue import _
from analytics.ratings.ranking import folded
from analytics.results import intervals
from analytics.results.readers.spelling import bare
from analytics.stats.differences import Sample
from analytics.store import Store
from eventcore import BadInput

if TYPE_CHECKING:
    from analytics.ratings.worth import Flag, Worth

Whose = Literal["subject", "first-seat", "player"]


class Subject(Struct, frozen=True):
    """One value of the column, in the title that is at `variant` in the leagues.

    `value` is the win rate. It is null if it would be the first seat's, and no game says who began.
    """

    variant: int
    subject: str
    games: int
    draws: int
    mean_score: float | None
    value: float | None
    low: float | None
    high: float | None
    elo: float | None
    elo_low: float | None
    elo_high: float | None
    flag: Flag | None
    """Why there is no Elo."""


class Breakdown(Struct, frozen=True):
    key: str
    whose: Whose
    """Whose wins they are. Those under a game's value are the first seat's, or a `player`'s."""
    player: str | None
    subjects: list[Subject]
    """Title by title, the most played first."""

    def by_variant(self) -> dict[int, list[Subject]]:
        return {n: [*own] for n, own in groupby(self.subjects, lambda each: each.variant)}


def breakdown(store: Store, key: str, players: Sequence[str]) -> Breakdown:
    """Of the games in `counted`, which were filtered by `players`."""
    key = " ".join(key.lower().split())
    keys = {row["key"]: row["whose"] for row in store.rows(_query("keys"))}
    column = _column(key, [*keys], store.columns)
    is_of_seats = keys[column] == "seat"
    player = None
    if len(players) == 1 and not is_of_seats:
        player = next((n for n in store.names if folded(n) == folded(players[0])), players[0])
    whose: Whose = "subject" if is_of_seats else "player" if player else "first-seat"
    pointer = "/" + column.replace("~", "~0").replace("/", "~1")
    asked = {"path": pointer, "is_of_seats": is_of_seats, "player": player and folded(player)}
    # Of several files, one may have kept the column as it is, and another given it its role.
    own = min(({column} | _roles(column, store.columns)) & {"event", "round"}, default="")
    store.rows(_query("sittings"), asked | {"own": own})
    store.rows(_query("subjects"))
    found = store.rows("FROM subjects ORDER BY variant, number")
    subjects = [
        subject
        for variant, rows in groupby(found, lambda row: row["variant"])
        for subject in _subjects(store, variant, [*rows], whose)
    ]
    subjects.sort(key=lambda each: (each.variant, -each.games))
    return Breakdown(key, whose, player, subjects)


def _roles(word: str, given: Mapping[str, str]) -> set[str]:
    from analytics.results.readers.sheets.shapes.headings import roles_of  # It loads NumPy.

    named = {role for role, heading in given.items() if bare(heading) == bare(word)}
    return (named or roles_of(word)) & {"event", "season", "round"}


def _column(key: str, keys: Sequence[str], given: Mapping[str, str]) -> str:
    """A column with a role goes by that role or by its heading, whichever the games have kept."""
    wanted = _roles(key, given)
    # A season is the event, unless the sheet has both.
    alike = [each for each in keys if _roles(each, given) & wanted] + ["event"] * (
        "season" in wanted
    )
    if found := next((each for each in (key, *alike) if each in keys), None):
        return found
    if keys:
        raise BadInput(
            _("--by cannot use '{key}'; choose from {keys}", key=key, keys=", ".join(keys))
        )
    raise BadInput(
        _(
            "--by cannot use '{key}'. It takes the event, the round or a results file's extra "
            "column, and these games have none",
            key=key,
        )
    )


def _subjects(
    store: Store, variant: int, rows: Sequence[dict[str, Any]], whose: Whose
) -> Iterator[Subject]:
    for row, worth in zip(rows, _worths(store, variant, len(rows), whose), strict=True):
        value = low = high = None
        if row["sample"]["n"]:
            sample = msgspec.convert(row["sample"], Sample)
            value = sample.mean
            low, high = intervals.for_rate(value, sample.variance, int(sample.n), sample.clusters)
        counts = variant, row["spelling"], row["games"], row["draws"], row["mean_score"]
        yield Subject(*counts, value, low, high, worth.elo, worth.low, worth.high, worth.flag)


def _worths(store: Store, variant: int, count: int, whose: Whose) -> list[Worth]:
    import numpy as np  # These are slow to import, and only --by needs them.

    from analytics.ratings.worth import NONE, Sittings, worths

    # A seat whose faction nobody wrote down had one all the same: a further subject, not shown.
    is_of_seats = whose == "subject"
    asked = {"variant": variant, "is_of_seats": is_of_seats}
    asked["otherwise"] = count if is_of_seats else NONE
    columns = store.connection.execute(_query("fitted"), asked).fetchnumpy()
    sittings = Sittings(**{name: np.asarray(column) for name, column in columns.items()})
    return worths(sittings, count + is_of_seats, shown=count, are_relative=whose != "first-seat")


def _query(name: str) -> str:
    return Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")
