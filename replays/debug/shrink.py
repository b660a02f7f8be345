"""Searches for a shorter legal game that fails, or looks wrong, in the same way."""

import time
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from random import Random
from typing import Final

from eventcore import BadInput, Crashed, History, Match, Move
from eventcore.log.records import Header, Note, Played
from eventcore.play.verify import Divergence, first_divergence
from eventcore.testing import named
from replays.catalogue import _
from replays.debug.repro import Case, as_played, reproduce, texts_after
from replays.debug.shrinking import openings
from replays.debug.shrinking.goals import Goal, SameCrash, SameNotedMoves, SameParting
from replays.debug.shrinking.similar_games import Walk, follow, vary

PATIENCE: Final = 6_000
"""How many similar games in a row may fail to be shorter before the search gives up."""
PATIENCE_WITH_A_CHECK: Final = 150
MAX_DETOUR: Final = 6
"""How much longer than the best game the one being varied may be, to get out of a dead end."""
SHORT_ENOUGH: Final = 20
"""A game this short is easier to read than a changed box would be, so no box is tried."""
TRIES_TO_CARRY_OVER: Final = 200
TRIES_FOR_A_BOX: Final = 8
"""Each box gets fewer tries, because there are hundreds of boxes."""

Progress = Callable[[int], object]
"""It is called after each try with the length of the shortest game so far."""


def shrink_case(
    case: Case, seconds: float, progress: Progress = lambda _n: None, *, keep_set_up: bool = False
) -> History:
    """A short game in which `repro` finds what it finds in the case today."""
    finding, began = reproduce(case), time.monotonic()
    if finding.status == "unreachable":
        raise BadInput(
            _("this version cannot reach the failure: {obstacle}", obstacle=finding.obstacle)
        )
    if finding.status == "gone":
        raise BadInput(
            _("it does not crash with this version; give --check COMMAND to say what fails")
        )
    if isinstance(case.recorded, Header) or (case.divergence and not case.move):
        return _set_up_alone(case)
    goal = _goal(case, finding.crashed)
    search = _Search(goal, _first_walk(case, goal, began + seconds / 2), progress)
    if case.divergence and not finding.crashed:
        _require_in(goal.as_log(search.best), case.divergence)
    # Events that are wrong with one box may be right with another, but a crash is always wrong.
    if finding.crashed and not keep_set_up and not search.best.opening.records:
        search = _with_fewer_players(case.line, search, began + seconds / 4)
        search.run(began + seconds / 2)
        if len(search.best) > SHORT_ENOUGH:
            search = _with_a_smaller_box(case.line, search, began + seconds * 0.9)
    search.run(began + seconds)
    return goal.as_log(search.best)


def _goal(case: Case, crashed: Crashed | None) -> Goal:
    line = case.line
    if crashed:
        return SameCrash(line.game, crashed.record(line.game, ""))
    if isinstance(case.subject, Note):
        return SameNotedMoves(line, case.marked, case.subject.text)
    assert isinstance(case.subject, Played)
    return SameParting(line, case.subject)


def _set_up_alone(case: Case) -> History:
    opening = openings.fresh(case.line, setup=case.line.setup_events)
    if isinstance(case.subject, Note):
        match = Match(openings.as_stored(case.line) if as_played(case.line) else opening)
        match.note(case.subject.text)
        return match.history
    assert case.divergence
    if not isinstance(case.subject, Header):
        raise _not_in_the_moves(case.divergence)
    return openings.under_rules(opening, case.subject.rules)


def _first_walk(case: Case, goal: Goal, deadline: float) -> Walk:
    """The game itself, or one like it that needs no moves from other rules."""
    line, moves = case.line, _moves(case)
    opening = openings.fresh(line)
    if isinstance(goal, SameParting):
        opening = openings.under_rules(opening, line.rules)
    if as_played(line):
        found = _carry_over(goal, opening, moves, len(moves) + MAX_DETOUR, Random(0), deadline)
        if found is not None:
            return found
        opening = openings.as_stored(line)
    walk = goal.reach(Walk.begin(opening), filter(None, moves[len(opening.moves) :]), len(moves))
    if walk is None and isinstance(goal, SameCrash):
        raise BadInput(_("the failure does not recur every time, so it cannot be shrunk"))
    if walk is None:
        raise BadInput(_("today's rules no longer play the noted move as it was recorded"))
    return walk


def _require_in(log: History, divergence: Divergence) -> None:
    again = first_divergence(log)
    if not again or (again.kind, again.reason) != (divergence.kind, divergence.reason):
        raise _not_in_the_moves(divergence)


def _not_in_the_moves(divergence: Divergence) -> BadInput:
    return BadInput(
        _(
            "{divergence}; that comes from this log's seed or its other records, and a "
            "shorter game with manual chance would not show it",
            divergence=divergence,
        )
    )


def _carry_over(
    goal: Goal,
    opening: History,
    plan: Sequence[Move | None],
    limit: int,
    random: Random,
    deadline: float,
    tries: int = TRIES_TO_CARRY_OVER,
) -> Walk | None:
    """Tries to meet the goal from another opening. It follows a plan, and then plays at random."""
    for _try in range(tries):
        if time.monotonic() >= deadline:
            break
        walk = Walk.begin(opening)
        if goal.reach(walk, follow(walk, [*plan, *[None] * limit], random), limit) is not None:
            return walk
    return None


class _Search:
    """Varies the shortest game that is known to meet a goal. It can be paused and resumed."""

    def __init__(self, goal: Goal, walk: Walk, progress: Progress) -> None:
        self.goal, self.progress = goal, progress
        self.best = self._current = walk
        self._random, self._tries = Random(0), 0

    def run(self, deadline: float, *, briefly: bool = False) -> None:
        random, patience = self._random, PATIENCE // 10 if briefly else PATIENCE
        while self._tries < patience and self.best.moves and time.monotonic() < deadline:
            self._tries += 1
            walk, plan = vary(self._current, random)
            limit = len(self.best) + MAX_DETOUR if random.random() < 0.1 else len(self._current)
            found = self.goal.reach(walk, follow(walk, [*plan, *[None] * 4], random), limit)
            if found is not None:
                self._current = found
            if len(self._current) < len(self.best):
                self.best, self._tries = self._current, 0
            self.progress(len(self.best))


def _with_fewer_players(original: History, search: _Search, deadline: float) -> _Search:
    best, random = search.best, Random(0)
    for opening in openings.with_fewer_players(original, best.game):
        found = _carry_over(search.goal, opening, best.attempted(), len(best), random, deadline)
        if found is not None:
            return _Search(search.goal, found, search.progress)
    return search


def _with_a_smaller_box(original: History, search: _Search, deadline: float) -> _Search:
    """Another box is one more thing to read, so it is taken only if it halves the game."""
    worth_it, random = len(search.best) // 2, Random(0)
    while (found := _cut_the_box(original, search, random, deadline)) is not search.best:
        other = _Search(search.goal, found, search.progress)
        other.run(deadline, briefly=True)
        if len(other.best) > worth_it:
            break
        search, worth_it = other, len(other.best)
    return search


def _cut_the_box(original: History, search: _Search, random: Random, deadline: float) -> Walk:
    """Cuts the box down step by step, as long as the game gets hardly any longer."""
    walk, shortest = search.best, len(search.best)
    candidates = openings.with_a_smaller_box(original, walk.game, random)
    while time.monotonic() < deadline and (opening := next(candidates, None)):
        plan, limit = walk.attempted(), shortest + MAX_DETOUR
        found = _carry_over(search.goal, opening, plan, limit, random, deadline, TRIES_FOR_A_BOX)
        if found is not None:
            walk, shortest = found, min(shortest, len(found))
            candidates = openings.with_a_smaller_box(original, walk.game, random)
        search.progress(shortest)
    return walk


def shrink_while(
    case: Case, fails: Callable[[History], bool], seconds: float, progress: Progress
) -> History:
    """A short game for which `fails` still holds. Each call is taken to be slow."""
    deadline, random = time.monotonic() + seconds, Random(0)
    tried: set[tuple[Move, ...]] = set()
    opening = (openings.as_stored if as_played(case.line) else openings.fresh)(case.line)
    moves, best = [*filter(None, _moves(case)[len(opening.moves) :])], Walk.begin(opening)

    def improves(walk: Walk, moves: Iterable[Move], limit: int) -> bool:
        nonlocal best
        try:
            for move in islice(moves, limit + 1 - len(walk)):
                walk.play(move)
        except Crashed as crashed:
            walk.end_in(crashed)
        if len(walk) > limit or (key := tuple(walk.attempted())) in tried:
            return False
        tried.add(key)
        best = walk if fails(walk.as_log()) else best
        progress(len(best))
        return best is walk

    if not improves(best.first(0), moves, len(moves)):
        raise BadInput(
            _("the check does not fail for these moves, played again with manual chance")
        )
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
    return best.as_log()


def _moves(case: Case) -> list[Move | None]:
    """The moves of the line and the one after it, with None for any that the game no longer has."""
    texts = [*texts_after(case.line, case.line.moves), *filter(None, [case.move])]
    return [named.read(case.line.game, text) for text in texts]
