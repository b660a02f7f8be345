"""`ratings` on 1,000,000 games beside a tenth of them, and the fit beside choix's."""

import shutil
import subprocess
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import choix
import numpy as np
import psutil

from analytics.ratings.duels import Array, Seats, duels_of
from analytics.ratings.fit import fit
from analytics.ratings.rating import rate
from benchmarks.timing import EVENTCORE, compare, seconds

PLAYERS = 5_000


def finishing_orders(games: int, players: int, table: int) -> Array:
    """A row for each game, the winner first, by the Plackett–Luce model."""
    random = np.random.default_rng(0)
    steps = random.integers(1, players // table, (games, table))
    seated = (random.integers(players, size=(games, 1)) + steps.cumsum(axis=1)) % players
    form = random.normal(size=players)[seated] + random.gumbel(size=seated.shape)
    return np.take_along_axis(seated, np.argsort(-form), axis=1)


def whole_command(folder: Path, games: int, peaks: list[float]) -> float:
    """The seconds that it takes with no cache. Its processes' megabytes go in `peaks`."""
    shutil.rmtree(folder / "cache", ignore_errors=True)
    began, quiet = time.perf_counter(), subprocess.DEVNULL
    running = psutil.Popen(
        [EVENTCORE, "ratings", folder / f"{games}.csv"], stdout=quiet, stderr=quiet
    )
    while running.poll() is None:
        with suppress(psutil.Error):
            family = [running, *running.children(recursive=True)]
            peaks.append(sum(each.memory_info().rss for each in family) / 1e6)
        time.sleep(0.02)
    assert running.returncode == 0
    return time.perf_counter() - began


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
    for games in (1_000_000, 100_000):
        rows = (
            f"P{winner},P{loser},1-0\n" if n % 2 else f"P{loser},P{winner},0-1\n"
            for n, (winner, loser) in enumerate(finishing_orders(games, PLAYERS, 2).tolist())
        )
        (folder / f"{games}.csv").write_text("first,second,result\n" + "".join(rows))
    peaks: list[float] = []
    compare(
        "ratings of 1,000,000 games / 100,000",
        partial(whole_command, folder, 1_000_000, peaks),
        partial(whole_command, folder, 100_000, []),
        "s",
        rounds=3,
    )
    print(f"Peak memory for 1,000,000 games: {max(peaks):,.0f} MB")
