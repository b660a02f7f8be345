"""The slowest round of a Swiss of 1,000.

Each event runs this file in a process of its own, so that its memory can be measured.
"""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from analytics.tournament.pairing import schedule, swiss

EVENTS = {
    "Tables of 2": {"seats": 2},
    "Tables of 2, seeded": {"seats": 2, "seeded": True},
    "Tables of 3": {"seats": 3, "fewest": 2},
    "Tables of 4, seeded": {"seats": 4, "seeded": True},
    "Tables of 2, round 500": {"seats": 2, "after": 499, "rounds": 1},
    "Tables of 2, rounds 998 to 1,000": {"seats": 2, "after": 997, "rounds": 3},
}


def play(players: int, seats: int, rounds: int, after: int = 0, **options: int) -> list[float]:
    """The processor's seconds for each round. The `after` before them are a round robin's."""
    random, names = Random(1), [f"Player {n}" for n in range(players)]
    points, spent = dict.fromkeys(names, 0.0), []

    def score(paired: schedule.Round) -> schedule.Round:
        for table in paired.tables:
            winners = table if random.random() < 0.2 else [random.choice(table)]
            for name in winners:
                points[name] += 1 / len(winners)
        for name in paired.byes:
            points[name] += 1
        return paired

    before = schedule.one_pass("round-robin", names, seats)[:after] if after else []
    earlier = [*map(score, before)]
    for _round in range(rounds):
        ranked = dict(sorted(points.items(), key=lambda item: -item[1]))
        began = time.process_time()
        paired = swiss.pair(ranked, earlier, seats, **options)
        spent.append(time.process_time() - began)
        earlier.append(score(paired))
    return spent


def run(_folder: Path) -> None:
    for title, event in EVENTS.items():
        asked = json.dumps({"players": 1000, "rounds": 15} | event)
        spent, memory = json.loads(subprocess.check_output([sys.executable, "-P", __file__, asked]))
        print(f"{title}: {max(spent):.2f} s, {memory:.0f} MB", flush=True)


if __name__ == "__main__":
    seconds = play(**json.loads(sys.argv[1]))
    unit = 1 if sys.platform == "darwin" else 1024
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
    print(json.dumps([seconds, megabytes]))
