"""Entering a result in the fifth round of a Swiss of 1,000, beside one of 10."""

from itertools import cycle
from pathlib import Path

from analytics.run.workers import workers
from analytics.tournament.plan import plan_of
from analytics.tournament.requests import Record, RecordAll
from analytics.tournament.runner import Runner
from benchmarks.timing import EVENTCORE, Measure, compare, process, seconds
from eventcore import Result
from eventcore.play.reported import Ended

ROUNDS = 5
WINS = [Ended(Result("win", (seat,))) for seat in (1, 2)]


def under_way(folder: Path, players: int) -> tuple[Measure, Measure]:
    """How long a result takes at a desk that is open, and with `eventcore result`."""
    names = [f"Player {n}" for n in range(players)]
    keys = {"game": "Go", "installed": False, "format": "swiss", "rounds": 9, "entrants": names}
    runner = Runner.of_plan(plan_of(keys, folder / "swiss.toml"), folder / str(players))
    with workers(1) as pool:
        games = runner.run(pool).pairings[-1].games
        for _round in range(ROUNDS - 1):
            records = (Record(game.name, win) for game, win in zip(games, cycle(WINS)))
            games = runner.run(pool, RecordAll((*records,))).pairings[-1].games
    tables = cycle(games[:5])

    def at_the_desk() -> None:
        for win in WINS * 5:
            runner.grant(Record(next(tables).name, win))

    def command() -> None:
        process(EVENTCORE, "result", next(tables).log, "1-0")

    return lambda: seconds(at_the_desk)() * 100, lambda: seconds(command)() * 1000


def run(folder: Path) -> None:
    large, small = under_way(folder, 1000), under_way(folder, 10)
    compare("At the desk", large[0], small[0], "ms")
    compare("eventcore result, as a process", large[1], small[1], "ms")
