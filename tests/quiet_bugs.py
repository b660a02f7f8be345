"""Bugs that crash nothing and break no invariant, so that only a player's note reports them.

Each is a subclass of a game. Deleting what it overrides is the fix.
"""

from contextlib import contextmanager
from random import Random

from hearts import Hearts
from hearts import rules as h
from msgspec.structs import replace

from eventcore import Match, load_game
from eventcore.games.ed_and_wolf import EdAndWolf
from eventcore.games.ed_and_wolf.rules import events as e
from eventcore.games.gardens import Gardens
from eventcore.games.gardens.rules import events as g
from eventcore.games.gardens.rules import moves as m
from eventcore.games.gardens.rules.rules import has_water, in_the_sun
from replays.debug.causes import answer


class SowsInTheShade(Gardens):
    def legal(self, table):
        legal = super().legal(table)
        return [*legal, m.SOW] if self._forgets(table) else legal

    def decide(self, table, move):
        if move == m.SOW and self._forgets(table):
            return [g.Sowed(table.seat, table.sun, 1)]
        return super().decide(table, move)

    def _forgets(self, table):
        pieces = table.store(table.seat).pieces
        can_sow = has_water(table) and "seed" in pieces and len(pieces) > 1
        return table.phase == "after-spin" and can_sow and not in_the_sun(table)


class RainsOnOne(Gardens):
    def rained_on(self, table, garden):
        return super().rained_on(table, garden)[:1]


class RainsOnlyOnTheMover(Gardens):
    def rained_on(self, table, garden):
        return [seat for seat in super().rained_on(table, garden) if seat == table.seat]


class GrowsForNothing(Gardens):
    """The events are right, and what they do is wrong."""

    def evolve(self, table, event):
        is_free = isinstance(event, g.Grew)
        return super().evolve(table, replace(event, drops=0) if is_free else event)


class AtMostThreeDrops(Gardens):
    def decide(self, table, move):
        return [
            g.DropMissed(each.seat, each.source)
            if isinstance(each, g.DropGained) and table.store(each.seat).drops >= 3
            else each
            for each in super().decide(table, move)
        ]


class ObjectsDoNotGuard(EdAndWolf):
    def decide(self, table, move):
        return [
            e.HazardMet(each.seat, each.card)
            if isinstance(each, e.Protected) and each.card in ("darkness", "brambles")
            else each
            for each in super().decide(table, move)
        ]


class ThiefWinsTies(EdAndWolf):
    def decide(self, table, move):
        events = [*super().decide(table, move)]
        if isinstance(rolled := events[0], e.DieRolled) and table.card == f"thief-{move.pips}":
            return [
                e.DieRolled(rolled.seat, move.pips, False),
                e.ObjectDemanded(rolled.seat, table.card),
            ]
        return events


class KeepsTheLastCrystal(EdAndWolf):
    def decide(self, table, move):
        return [
            e.CrystalMissed(each.seat, each.colour, each.source)
            if isinstance(each, e.CrystalGained) and table.supply.count(each.colour) == 1
            else each
            for each in super().decide(table, move)
        ]


class LosesNoTurn(EdAndWolf):
    """The events are right, and they do too little."""

    def evolve(self, table, event):
        after = super().evolve(table, event)
        return replace(after, players=table.players) if isinstance(event, e.SkipChosen) else after


class NeedNotFollow(Hearts):
    def legal_for(self, table, seat):
        if seat and table.trick and table.last_trick:
            return [self.plays[card] for card in table.hands[seat - 1]]
        return super().legal_for(table, seat)


class LeadsHeartsEarly(Hearts):
    def legal_for(self, table, seat):
        return super().legal_for(replace(table, is_broken=True), seat)


class PointsOnTheFirstTrick(Hearts):
    def legal_for(self, table, seat):
        return super().legal_for(replace(table, last_trick=("2c",)) if table.trick else table, seat)


class QueenBreaksNothing(Hearts):
    def evolve(self, table, event):
        after = super().evolve(table, event)
        is_queen = isinstance(event, h.Played) and event.card == "qs"
        return replace(after, is_broken=table.is_broken) if is_queen else after


OVERRIDDEN = {"legal", "legal_for", "decide", "evolve", "rained_on"}
BUGS = [SowsInTheShade, RainsOnOne, RainsOnlyOnTheMover, GrowsForNothing, AtMostThreeDrops]
BUGS += [ObjectsDoNotGuard, ThiefWinsTies, KeepsTheLastCrystal, LosesNoTurn]
BUGS += [NeedNotFollow, LeadsHeartsEarly, PointsOnTheFirstTrick, QueenBreaksNothing]
for _bug in BUGS:
    _bug.name = _bug.__name__.lower()
ENTRY_POINTS = {bug.name: f"{__name__}:{bug.__name__}" for bug in BUGS}


def noted_game(bug, seed=0):
    """A random game, noted at the first wrong move after its 30th. Earlier ones go unremarked."""
    players = ["Ana", "Leo", "Eva", "Max"][: bug.seat_counts[0]]
    right = load_game(bug.__base__.name, len(players))
    for n in range(1000 * seed, 1000 * (seed + 1)):
        match, random = Match.start(bug.name, players, seed=str(n)), Random(n)
        while not match.result and len(match.history.moves) < 200:
            before = match.state
            move = match.step() or match.play(random.choice(match.legal))
            is_wrong = answer(right, before, [move]) != [*move.events]
            if move.n > 30 and (is_wrong or right.fold(before, move.events) != match.state):
                match.note("that is against the rules", move.n)
                return match.history
    raise AssertionError(f"no game meets {bug.name}")


@contextmanager
def fixed(bug):
    wrong = {name: each for name, each in vars(bug).items() if name in OVERRIDDEN}
    for name in wrong:
        delattr(bug, name)
    try:
        yield
    finally:
        for name, method in wrong.items():
            setattr(bug, name, method)
