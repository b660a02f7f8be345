"""Reviews of Ed & Wolf: their speed, whether they agree, and whether they find planted blunders."""

import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import astuple

from benchmarks.search.duels import GAME, bot
from benchmarks.timing import EVENTCORE, process
from eventcore import History, Match, Move
from eventcore.coach.review import Review, review
from eventcore.games.ed_and_wolf.rules.actions.walking import placing_toll
from eventcore.games.ed_and_wolf.rules.moves import Buy, Place
from eventcore.games.ed_and_wolf.rules.state import EdAndWolfTable

PLANTED = 2
OPEN = 0.25, 0.75
"""A blunder costs nothing in a game that is as good as decided."""


def blunders(state: EdAndWolfTable) -> list[Move]:
    """By rules of thumb, with no evaluation: a useless object, or a needless toll."""
    box, legal = GAME.components, GAME.legal(state)
    needed = {item for plant in state.display + state.unseen_plants for item in box.plants[plant]}
    tolls = {move: placing_toll(box, state, move) for move in legal if isinstance(move, Place)}
    useless = [move for move in legal if isinstance(move, Buy) and move.object not in needed]
    costly = [move for move, toll in tolls.items() if toll > min(tolls.values())]
    return [*useless, *costly]


def game_with_blunders(seed: int) -> tuple[History, list[int]]:
    """Between strong bots, and the numbers of the planted moves."""
    match, random, planted = Match.start(GAME.name, ["A", "B"], seed=str(seed)), Random(seed), []
    strong = bot("mcts")
    match.advance()
    while not match.result:
        state = match.state
        is_due = len(planted) < PLANTED and OPEN[0] < GAME.evaluate(state)[0] < OPEN[1]
        if is_due and (bad := blunders(state)) and random.random() < 0.2:
            planted.append(match.play(random.choice(bad)).n)
        else:
            match.play(strong(state, random))
        match.advance()
    return match.history, planted


def agreement(first: Review, second: Review) -> list[bool]:
    """For each figure, whether the second is within the first's stated uncertainty."""
    agrees = [
        abs(one - other) <= doubt
        for each in zip(first.swings, second.swings, first.doubts, strict=True)
        for one, other, doubt in [*zip(*map(astuple, each), strict=True)][:3]
    ]
    losses = {mistake.n: mistake.loss for mistake in second.mistakes}
    return agrees + [abs(m.loss - losses[m.n]) <= m.doubt for m in first.mistakes if m.n in losses]


def quality(games: int) -> None:
    found = planted = alarms = choices = 0
    by_seed, by_budget = list[bool](), list[bool]()
    for seed in range(games):
        history, numbers = game_with_blunders(seed)
        first = review(history)
        listed = {mistake.n for mistake in first.mistakes}
        found, planted = found + len(listed & {*numbers}), planted + len(numbers)
        alarms += len(listed - {*numbers})
        choices += sum(
            move.by != "chance" and len(GAME.legal(history.state_at(move.n - 1))) > 1
            for move in history.moves
        )
        if seed % 2:
            by_seed += agreement(first, review(history, seed=1))
            by_budget += agreement(first, review(history, 100, seed=2))
    print(
        f"found {found} of {planted} blunders; {alarms} alarms in {choices - planted} other moves"
    )
    print(f"another seed agrees on {sum(by_seed)} of {len(by_seed)} figures")
    print(f"another seed and 100 iterations agree on {sum(by_budget)} of {len(by_budget)}")


def speed(folder: Path) -> None:
    waits, totals = [], []
    for seed in range(1, 4):
        log = folder / f"{seed}.jsonl"
        process(EVENTCORE, "new", GAME.name, log, *["-p", "bot:greedy"] * 2, "--seed", seed)
        began = time.perf_counter()
        command = [sys.executable, "-u", EVENTCORE, "review", log]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as running:
            assert running.stdout
            running.stdout.readline()
            waits.append(time.perf_counter() - began)
            running.stdout.read()
        totals.append(time.perf_counter() - began)
    print(f"review: {median(totals):.1f} s; first row in {median(waits):.2f} s")


def run(folder: Path) -> None:
    speed(folder)
    quality(20)
