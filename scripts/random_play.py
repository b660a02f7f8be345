"""Plays uniformly random games, checking the invariants after every move, and prints the figures.

.venv/bin/python scripts/random_play.py gardens --players 3 --games 40000
.venv/bin/python scripts/random_play.py gardens --every-set-up --games 1000000 --jobs 2

It exits with 1 if any game fails, and says how to play that one again.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from random import Random
from statistics import mean, pstdev
from typing import Any, Final

from msgspec.structs import asdict

from eventcore import BadInput, Event, Result, load_game
from eventcore.bots.search import random_move
from eventcore.errors import BrokenInvariant
from eventcore.play.players import parse_pairs
from eventcore.rules.game import AnyGame

MAX_MOVES: Final = 10_000
BATCH: Final = 250

SetUp = tuple[int, dict[str, Any]]


@dataclass
class Tally:
    results: Counter[str] = field(default_factory=Counter)
    events: Counter[type] = field(default_factory=Counter)
    lengths: list[int] = field(default_factory=list)
    failures: dict[int, str] = field(default_factory=dict)

    def add(self, other: "Tally") -> None:
        self.results += other.results
        self.events += other.events
        self.lengths += other.lengths
        self.failures |= other.failures


def play(game: AnyGame, seed: int) -> tuple[Result, int, list[Event]]:
    random, state, events = Random(seed), game.start(), [*game.set_up()]
    for moves in range(MAX_MOVES):
        if state.result:
            return state.result, moves, events
        # A game that is stuck, or refuses a move that it offered, raises here.
        happened = game.decide(state, random_move(game, state, random))
        state = game.fold(state, happened)
        for name in game.broken_invariants(state):
            raise BrokenInvariant(name)
        events += happened
    raise RuntimeError(f"it was not over after {MAX_MOVES} moves")


def play_all(name: str, set_up: SetUp, seeds: range) -> Tally:
    game, tally = load_game(name, *set_up), Tally()
    for seed in seeds:
        try:
            result, moves, events = play(game, seed)
        except Exception as error:
            tally.failures[seed] = f"{type(error).__name__}: {error}"
            continue
        tally.results[" ".join([result.kind, *map(str, result.winners)])] += 1
        tally.events.update(map(type, events))
        tally.lengths.append(moves)
    return tally


def every_set_up(game: AnyGame, players: int | None, given: dict[str, Any]) -> list[SetUp]:
    """Each seat count with each switch off and on, but for what is given."""
    options = asdict(game.options).items()
    switches = [name for name, value in options if isinstance(value, bool) and name not in given]
    return [
        (seats, given | dict(zip(switches, values, strict=True)))
        for seats in ([players] if players else game.seat_counts)
        for values in product([False, True], repeat=len(switches))
    ]


def as_flags(set_up: SetUp) -> str:
    players, options = set_up
    texts = {name: str(v).lower() if isinstance(v, bool) else v for name, v in options.items()}
    return " ".join([f"--players {players}", *(f"--option {k}={v}" for k, v in texts.items())])


def show(game: AnyGame, tally: Tally) -> None:
    games = len(tally.lengths)
    for result, count in sorted(tally.results.items()):
        print(f"{result}: {count / games:.1%}")
    print(f"moves: {mean(tally.lengths):.1f} (SD {pstdev(tally.lengths):.0f})")
    print("events a game:")
    for event in game.event_types:
        print(f"  {event.__struct_config__.tag}: {tally.events[event] / games:.2f}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game")
    parser.add_argument("--players", type=int)
    parser.add_argument("--option", action="append", default=[])
    parser.add_argument(
        "--every-set-up",
        action="store_true",
        help="share the games among the seat counts and the true-or-false options",
    )
    parser.add_argument("--games", type=int, default=5_000)
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    if min(arguments.games, arguments.jobs) < 1:
        parser.error("--games and --jobs must be at least 1")
    try:
        options: dict[str, Any] = parse_pairs(arguments.option, "option")
        game = load_game(arguments.game, arguments.players, options)
    except BadInput as error:
        parser.error(str(error))

    set_ups = [(len(game.seats), options)]
    if arguments.every_set_up:
        set_ups = every_set_up(game, arguments.players, options)
    all_seeds, failed = range(arguments.seed, arguments.seed + arguments.games), 0
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for n, set_up in enumerate(set_ups):
            seeds, tally = all_seeds[n :: len(set_ups)], Tally()
            batches = [seeds[at : at + BATCH] for at in range(0, len(seeds), BATCH)]
            for part in pool.map(partial(play_all, arguments.game, set_up), batches):
                tally.add(part)
            print(f"{as_flags(set_up)}: {len(seeds):,} games, {sum(tally.lengths):,} moves")
            if tally.lengths and not arguments.every_set_up:
                show(game, tally)
            for seed, error in [*tally.failures.items()][:5]:
                print(f"  failed with {as_flags(set_up)} --seed {seed} --games 1: {error}")
            failed += len(tally.failures)
            sys.stdout.flush()
    print(f"{failed:,} of {arguments.games:,} games failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
