"""Rates the games of a store."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from analytics.ratings.duels import Array, Seats
from analytics.ratings.ranking import Ranking
from analytics.ratings.rating import MAX_PLAYERS, Ratings, check_anchor, check_size
from analytics.ratings.remembering import remembered
from analytics.store import Store
from analytics.store.inserting import as_json
from analytics.store.selection import Filter, Selection, select


def ratings_in(
    store: Store,
    wanted: Filter,
    *,
    pool: bool = False,
    first_seat: bool = False,
    ranking: Ranking = Ranking(),  # noqa: B008 - it is frozen.
) -> tuple[list[Ratings], Selection]:
    """For each variant that has any. Tables of every size go together."""
    selection = select_rated(store, wanted, pool=pool)
    if count := store.rows(query("against_guests"))[0]["games"]:
        selection.left_out["against guests"] = count
    titles = [*map(str, selection.variants)]

    def work_out() -> list[Ratings]:
        names = store.names
        # A remembered answer needs no SciPy. Otherwise it loads while DuckDB finds the games.
        with ThreadPoolExecutor(1) as importer:
            importer.submit(import_module, "analytics.ratings.all_at_once")
            parts = _parts(store, names, titles, pool)
        from analytics.ratings.all_at_once import rate

        rated = [
            rate(seats, names, title, first_seat=first_seat, ranking=ranking)
            for seats, title in parts
        ]
        return [each for each in rated if each.players]

    inputs = store.rows(query("digest")), titles, pool, first_seat, ranking
    rated = remembered(store.cache_folder, inputs, work_out)
    check_anchor(rated, ranking.anchor)
    return rated, selection


def select_rated(store: Store, wanted: Filter, *, pool: bool) -> Selection:
    """Leaves the temporary view `rated`."""
    selection = select(store, wanted, pool=pool, by_players=False)
    store.rows(query("rated"))
    [unrated] = store.rows(
        "SELECT count_if(cooperative) AS cooperative,"
        " count_if(cause = 'no-show' AND NOT cooperative) AS \"no-show\" FROM counted"
    )
    selection.left_out.update({why: count for why, count in unrated.items() if count})
    return selection


def query(name: str) -> str:
    return (Path(__file__).parent / "sql" / f"{name}.sql").read_text(encoding="utf-8")


def _parts(
    store: Store, names: list[str], titles: list[str], pool: bool
) -> list[tuple[Seats, str]]:
    """The games that are rated together, and what to call them."""
    if len(names) > MAX_PLAYERS:
        check_size(_most_players(store, pool))
    seats, variants = _seats_in(store, names)
    found = np.flatnonzero(np.bincount(variants))
    if pool and len(found):
        return [(seats, " + ".join(titles[n] for n in found))]
    return [(seats.where(variants == n), titles[n]) for n in found]


def _seats_in(store: Store, names: list[str]) -> tuple[Seats, Array]:
    """Also the variant of each."""
    db = store.connection
    games = _by_serial(db.execute(query("games")).fetchnumpy())
    players = _by_serial(db.execute(query("seats"), [as_json(names)]).fetchnumpy())["player"]
    endings = db.execute(query("endings")).fetchnumpy()
    known, firsts, sizes = np.unique(endings["ending"], return_index=True, return_counts=True)
    which = np.searchsorted(known, games["ending"])
    firsts, sizes = firsts[which], sizes[which]
    starts = sizes.cumsum() - sizes
    in_ending = (firsts - starts).repeat(sizes)
    in_ending += np.arange(len(players))
    began = games["in_seat_order"].repeat(sizes) & endings["is_with_first"].take(in_ending)
    side, place, overlap = (endings[name].take(in_ending) for name in ("side", "place", "overlap"))
    overlap *= games["times"].repeat(sizes)
    game, cluster = np.arange(len(sizes), dtype=np.int32).repeat(sizes), games["cluster"]
    seats = Seats(game, players, side, place, began, cluster.repeat(sizes), overlap)
    return seats, games["variant"].repeat(sizes)


def _by_serial(columns: Mapping[str, Any]) -> dict[str, Array]:
    """The rows come in long runs, which NumPy merges much sooner than DuckDB would sort them."""
    order = np.argsort(columns["serial"], kind="stable")
    return {name: each.take(order) for name, each in columns.items() if name != "serial"}


def _most_players(store: Store, pool: bool) -> int:
    [largest] = store.rows(
        "SELECT count(DISTINCT name) AS n FROM (SELECT variant, unnest(names) AS name FROM rated)"
        " WHERE name <> '' GROUP BY if(?, 0, variant) ORDER BY n DESC LIMIT 1",
        [pool],
    )
    return int(largest["n"])
