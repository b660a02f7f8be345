"""Copies of the two games, each with one bug of a kind that really gets written."""

from itertools import count

from msgspec.structs import replace

from eventcore import Bot, load_game
from eventcore.games.ed_and_wolf import EdAndWolf
from eventcore.games.ed_and_wolf.rules import events as e
from eventcore.games.gardens import Gardens
from eventcore.games.gardens.rules.events import Grew
from eventcore.games.gardens.rules.state import Store
from eventcore.log.records import Crash
from eventcore.play.players import parse_entrants
from replays.debug.fuzz import play_one


class LostSapling(Gardens):
    """Growing a tree does not hand the sapling back."""

    name = "lost-sapling"

    def evolve(self, state, event):
        after = super().evolve(state, event)
        if not (isinstance(event, Grew) and event.into == "tree"):
            return after
        stores = [*after.stores]
        pieces = [*after.store(event.seat).pieces]
        pieces.remove("sapling")
        stores[event.seat - 1] = Store(tuple(pieces), after.store(event.seat).drops)
        return replace(after, stores=tuple(stores))


class FullSky(Gardens):
    """The menu offers a garden that already has two clouds."""

    name = "full-sky"

    def legal(self, state):
        if state.phase == "cloud":
            return [move for move in self.all_moves() if str(move).startswith("cloud")]
        return super().legal(state)


class EmptySupply(EdAndWolf):
    """A crystal is handed out without a look at the supply."""

    name = "empty-supply"

    def decide(self, state, move):
        return [
            e.CrystalGained(each.seat, each.colour, each.source)
            if isinstance(each, e.CrystalMissed)
            else each
            for each in super().decide(state, move)
        ]


class StaleObject(EdAndWolf):
    """An object that a thief takes stays marked as used."""

    name = "stale-object"

    def evolve(self, state, event):
        after = super().evolve(state, event)
        if not isinstance(event, e.ObjectSurrendered):
            return after
        both = zip(state.players, after.players, strict=True)
        return replace(after, players=tuple(replace(new, used=old.used) for old, new in both))


class SpentObject(EdAndWolf):
    """An object that is paid for a plant never gets back to the suitcase."""

    name = "spent-object"

    def evolve(self, state, event):
        after = super().evolve(state, event)
        return replace(after, suitcase=state.suitcase) if isinstance(event, e.PlantSaved) else after


class UntoldReveal(EdAndWolf):
    """The Magnifier's events have no sentence."""

    name = "untold-reveal"

    def narrate(self, event, names):
        if isinstance(event, e.CardRevealed):
            raise KeyError(type(event))
        return super().narrate(event, names)


class TwinPlant(EdAndWolf):
    """At the very end, the free plant also stays on display."""

    name = "twin-plant"

    def evolve(self, state, event):
        after = super().evolve(state, event)
        return replace(after, display=state.display) if isinstance(event, e.PlantRescued) else after


class Clumsy(Bot):
    """It fails when it has to place a cloud."""

    name = "clumsy"

    def choose(self, turn):
        return next(move for move in turn.legal if not str(move).startswith("cloud"))


MID_GAME = [LostSapling, FullSky, EmptySupply, StaleObject, SpentObject, UntoldReveal]
END_GAME = TwinPlant
ENTRY_POINTS = {game.name: f"{__name__}:{game.__name__}" for game in [*MID_GAME, END_GAME]}


def long_game(name, players=("Ana", "Leo")):
    """The first random game that meets a bug after 100 moves or more."""
    game, people = load_game(name, len(players)), parse_entrants(players)
    games = (play_one(game, people, str(seed)) for seed in count())
    return next(g for g in games if isinstance(g.records[-1], Crash) and len(g.moves) >= 100)
