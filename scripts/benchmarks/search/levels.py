"""Each level of bot against the one below, at Ed & Wolf."""

from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.search.common import interval
from benchmarks.search.duels import GAME, Player, bot, eds_share, play


def report(title: str, first: Player, second: Player, games: int) -> None:
    results, scores, plants, houses = Counter[float](), [], 0, 0
    for n in range(games):
        is_ed = n % 2 == 0
        end, luck = play([first, second] if is_ed else [second, first], GAME.start(), Random(n))
        share = eds_share(end)
        results[share if is_ed else 1 - share] += 1
        scores.append(share - luck if is_ed else 1 - share + luck)
        plants += len(end.players[n % 2].plants)
        houses += not end.stack
    print(
        f"{title}: won {results[1]}, lost {results[0]}, neither {results[0.5]}; score without luck "
        f"{interval(scores, '.1%')}; {plants / games:.1f} plants a game; {houses} houses finished",
        flush=True,
    )


def run(_folder: Path) -> None:
    report("easy against random", bot("easy"), bot("random"), 100)
    report("normal against easy", bot("normal"), bot("easy"), 60)
    report("hard against normal", bot("hard"), bot("normal"), 80)
