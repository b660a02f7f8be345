"""Searches for a shorter legal game that fails in the same way."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from random import Random
from typing import Final

from eventcore import BadInput, Crashed, History, Match, Move
from eventcore.log.crash import listed_step
from eventcore.log.records import Crash, Origin, Player
from eventcore.play.players import Entrant
from replays.debug.repro import Case, reproduce, retry, signature
from replays.debug.similar_games import Walk, follow, vary

PATIENCE: Final = 6_000
"""How many similar games in a row may fail to be shorter before the search gives up."""
PATIENCE_WITH_A_CHECK: Final = 150
MAX_DETOUR: Final = 6
"""How much longer than the best game the one being varied may be, to get out of a dead end."""

Progress = Callable[[int], object]
"""Is told the length of the best game so far, after each try."""


def shrink_failure(case: Case, seconds: float, progress: Progress = lambda _n: None) -> History:
    """A short game that ends in a crash record with the same signature as the case has today."""
    finding = reproduce(case)
    if finding.status == "unreachable":
        raise BadInput(f"this version cannot reach the failure: {finding.obstacle}")
    if not finding.crashed:
        raise BadInput(
            "it does not crash with this version; give --check COMMAND to say what fails"
        )
    hunt = _Hunt(case.line, finding.crashed.record(case.line.game, ""))
    deadline, random = time.monotonic() + seconds, Random(0)
    original = _moves(case)
    best = hunt.run(Walk.begin(hunt.game), original, len(original))
    if best is None:
        raise BadInput("the failure does not recur every time, so it cannot be shrunk")
    current, tries = best, 0
    while tries < PATIENCE and best.moves and time.monotonic() < deadline:
        tries += 1
        walk, plan = vary(current, random)
        limit = len(best) + MAX_DETOUR if random.random() < 0.1 else len(current)
        found = hunt.run(walk, follow(walk, [*plan, *[None] * 4], random), limit)
        current = current if found is None else found
        if len(current) < len(best):
            best, tries = current, 0
        progress(len(best))
    return as_log(case.line, best)


class _Hunt:
    """Looks for one failure in every position of a game."""

    def __init__(self, history: History, crash: Crash) -> None:
        self.history = history
        self.game = history.game
        self.crash = crash
        self.signature = signature(crash)
        self.kind = type(self.game.moves_by_text.get(crash.move or ""))

    def run(self, walk: Walk, moves: Iterable[Move], limit: int) -> Walk | None:
        try:
            self._probe(walk)
            for move in moves:
                if len(walk) > limit:
                    return None
                walk.play(move)
                self._probe(walk)
        except Crashed as crashed:
            if self._is_it(crashed) and len(walk) <= limit:
                walk.crashed = crashed
                return walk
        return None

    def _probe(self, walk: Walk) -> None:
        state = walk.states[-1]
        with self._ignoring_others():
            retry(self.crash, self.history, walk.records, state, told=max(0, len(walk) - 1))
        if self.crash.move:
            # A move of the same kind is the likeliest to fail in the same way.
            for move in [each for each in self.game.legal(state) if type(each) is self.kind][:12]:
                with self._ignoring_others():
                    listed_step(self.game, state, move)

    @contextmanager
    def _ignoring_others(self) -> Iterator[None]:
        try:
            yield
        except Crashed as crashed:
            if self._is_it(crashed):
                raise

    def _is_it(self, crashed: Crashed) -> bool:
        return signature(crashed.record(self.game, "")) == self.signature


def shrink_while(
    case: Case, fails: Callable[[History], bool], seconds: float, progress: Progress
) -> History:
    """A short game for which `fails` still holds. Each call is taken to be slow."""
    deadline, random = time.monotonic() + seconds, Random(0)
    tried: set[tuple[Move, ...]] = set()
    moves, best = _moves(case), Walk.begin(case.line.game)

    def improves(walk: Walk, moves: Iterable[Move], limit: int) -> bool:
        nonlocal best
        try:
            for move in islice(moves, limit + 1 - len(walk)):
                walk.play(move)
        except Crashed as crashed:
            walk.crashed = crashed
        if len(walk) > limit or (key := tuple(walk.attempted())) in tried:
            return False
        tried.add(key)
        best = walk if fails(as_log(case.line, walk)) else best
        progress(len(best))
        return best is walk

    if not improves(best.first(0), moves, len(moves)):
        raise BadInput("the check does not fail for these moves, played again with manual chance")
    low = 0
    while low < len(best) and time.monotonic() < deadline:
        middle = (low + len(best)) // 2
        if not improves(best.first(middle), (), middle):
            low = middle + 1
    checks_then, tries = len(tried), 0
    while len(tried) - checks_then < PATIENCE_WITH_A_CHECK and tries < PATIENCE:
        if not best.moves or time.monotonic() > deadline:
            break
        tries += 1
        walk, plan = vary(best, random)
        if improves(walk, follow(walk, plan, random), len(best) - 1):
            checks_then, tries = len(tried), 0
    return as_log(case.line, best)


def _moves(case: Case) -> list[Move]:
    texts = [*(move.move for move in case.line.moves), *filter(None, [case.move])]
    known = case.line.game.moves_by_text
    return [known[text] for text in texts if text in known]


def as_log(original: History, walk: Walk) -> History:
    """The moves as a new game between people, with manual chance."""
    old = original.header
    people = [Entrant(Player(player.name, "person")) for player in old.players]
    origin = Origin(old.id, 0, old.hash)
    match = Match.seat(original.game, people, seed=old.seed, chance="manual", origin=origin)
    for move in walk.moves:
        match.play(move)
    if walk.crashed:
        match.record_crash(walk.crashed)
    return match.history
