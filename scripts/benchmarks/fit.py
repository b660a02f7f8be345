"""The Bradley–Terry fit, beside choix's."""

from functools import partial
from pathlib import Path

import choix
import numpy as np

from analytics.ratings.all_at_once import rate
from analytics.ratings.duels import Array, Seats, duels_of
from analytics.ratings.fit import fit
from benchmarks.timing import compare, seconds


def finishing_orders(games: int, players: int, table: int) -> Array:
    """A row for each game, the winner first, by the Plackett–Luce model."""
    random = np.random.default_rng(0)
    steps = random.integers(1, players // table, (games, table))
    seated = (random.integers(players, size=(games, 1)) + steps.cumsum(axis=1)) % players
    form = random.normal(size=players)[seated] + random.gumbel(size=seated.shape)
    return np.take_along_axis(seated, np.argsort(-form), axis=1)


def beside_choix(games: int, players: int, table: int) -> None:
    """Each side starts from the form that it takes."""
    orders = finishing_orders(games, players, table)
    game, place = np.divmod(np.arange(orders.size), table)
    overlap = np.full(orders.size, (table + 1) / 3)
    seats = Seats(game, orders.ravel(), place, place, place < 0, game, overlap)
    ours = {
        "fit": lambda: fit(duels_of(seats)[0], np.zeros(players), first_seat=False),
        "fit and intervals": lambda: rate(seats, [*map(str, range(players))]),
    }
    their_fit = choix.ilsr_pairwise if table == 2 else choix.ilsr_rankings
    theirs = partial(their_fit, players, orders.tolist())
    for work, each in ours.items():
        title = f"choix / our {work}, {games:,} games of {table} among {players:,}"
        compare(title, seconds(theirs), seconds(each), "s", rounds=5)


def run(folder: Path) -> None:
    for size in [(2_000, 20, 2), (20_000, 200, 2), (100_000, 1_000, 2), (20_000, 200, 4)]:
        beside_choix(*size)
