"""The Time cards: what each does, and the choices that some of them leave to the player."""

from functools import lru_cache
from typing import Final

from eventcore import Event, Move, Odds, Rules, decides

from .. import events as e
from .. import moves as m
from .. import refusals
from ..components import CARDS, COLOURS, Card, Colour, Object
from ..state import EdAndWolfTable, Player
from .crystals import SWAPS, gain
from .deck import free_plant, lose_time
from .walking import EXTRA_STEPS

KEEPABLE: Final = ("bertha", "brilliant")
EXPERIMENTS: Final[dict[str, Colour]] = {f"experiment-{colour}": colour for colour in COLOURS}
TIME_LOST: Final[dict[Card, int]] = {"ditch": 1, "lost-time": 2}
GUARDS: Final[dict[Card, tuple[Object, ...]]] = {
    "ditch": ("clock",),
    "lost-time": ("clock",),
    "darkness": ("lantern", "matches"),
    "locked-door": ("keys", "bertha"),
    "brambles": ("trimmer",),
}
"""The objects that make a card harmless to their owner, even after they have been used."""

TURNS: Final = {kind: {card: kind(card) for card in CARDS} for kind in (m.TurnCard, m.Reveal)}
DIE: Final = Odds("die", (*map(m.Die, range(1, 7)),), (1,) * 6)


def resolve(table: EdAndWolfTable, card: Card, time: int) -> list[Event]:
    """What a card does. `time` is how many cards the player's deck has once this one is drawn."""
    seat, player = table.seat, table.player()
    events: list[Event] = []
    match card:
        case _ if card in GUARDS and (guard := _guard(player, card)):
            events = [e.Protected(seat, card, guard)]
        case "brilliant" | "bertha":
            pass  # The player keeps these for later.
        case _ if card in EXPERIMENTS:
            events = [gain(table, EXPERIMENTS[card], "experiment")]
        case "double":
            events = [gain(table, table.here().bench, "double")]
        case "change-colour":
            events = [e.SwapsBegan(seat, SWAPS)]
        case "hurry":
            events = [e.StepsBegan(seat, EXTRA_STEPS)]
        case "ditch" | "lost-time":
            events = lose_time(seat, time, TIME_LOST[card], card)
            time -= TIME_LOST[card]
        case "darkness" | "locked-door" | "brambles":
            events = [e.HazardMet(seat, card)]
        case _mess_or_thief if not player.objects:
            events = [e.Protected(seat, card, None)]
        case "mess":
            events = [e.ObjectDemanded(seat, card)]
        case _thief:
            events = [e.ThiefCame(seat, card, strength(card))]
    return events + free_plant(seat, player.tile, player.time, time)


class TimeCards(Rules[EdAndWolfTable]):
    @decides
    def draw_card(self, table: EdAndWolfTable, move: m.Draw) -> list[Event]:
        return [e.Drew(table.seat)]

    @decides
    def turn_card(self, table: EdAndWolfTable, move: m.TurnCard) -> list[Event]:
        player = table.player()
        if move.card not in player.unseen:
            raise refusals.already_seen()
        left = player.time - 1
        drawn = e.CardDrawn(table.seat, move.card, move.card in KEEPABLE, left)
        return [drawn, *resolve(table, move.card, left)]

    @decides
    def reveal(self, table: EdAndWolfTable, move: m.Reveal) -> list[Event]:
        if move.card not in table.player().unseen:
            raise refusals.already_seen()
        return [e.CardRevealed(table.seat, move.card, table.player().unseen_discards() - 1)]

    @decides
    def reuse(self, table: EdAndWolfTable, move: m.Reuse) -> list[Event]:
        if move.card not in table.player().discards:
            raise refusals.not_discarded()
        reused = e.CardReused(table.seat, move.card, move.card in KEEPABLE)
        return [reused, *resolve(table, move.card, table.player().time)]

    @decides
    def skip(self, table: EdAndWolfTable, move: m.Skip) -> list[Event]:
        return [e.SkipChosen(table.seat, table.card)]

    @decides
    def return_crystal(self, table: EdAndWolfTable, move: m.Return) -> list[Event]:
        if move.colour not in table.player().crystals:
            raise refusals.lacking([move.colour])
        return [e.CrystalReturned(table.seat, move.colour, table.card)]

    @decides
    def roll(self, table: EdAndWolfTable, move: m.Die) -> list[Event]:
        if move.pips >= strength(table.card):
            return [e.DieRolled(table.seat, move.pips, True)]
        return [e.DieRolled(table.seat, move.pips, False), e.ObjectDemanded(table.seat, table.card)]

    @decides
    def surrender(self, table: EdAndWolfTable, move: m.Surrender) -> list[Event]:
        if move.object not in table.player().objects:
            raise refusals.lacking([move.object])
        return [e.ObjectSurrendered(table.seat, move.object, table.card)]


def _guard(player: Player, card: Card) -> Object | None:
    for object in GUARDS[card]:
        if object in player.objects:
            return object
    return None


def strength(thief: Card) -> int:
    return int(thief.removeprefix("thief-"))


@lru_cache(maxsize=64)  # A larger one is slower: a deck seldom recurs outside a search.
def unseen_odds(seat: int, unseen: tuple[Card, ...], move: type[m.TurnCard | m.Reveal]) -> Odds:
    """The odds of each unseen card, which are the same for a draw and for a revealed discard."""
    turns, last = TURNS[move], None
    moves: list[Move] = []
    copies: list[int] = []
    for card in unseen:
        if card == last:
            copies[-1] += 1
        else:
            moves.append(turns[last := card])
            copies.append(1)
    return Odds(f"time-{seat}", tuple(moves), tuple(copies))


def hazard_choices(table: EdAndWolfTable) -> list[Move]:
    return [m.SKIP, *map(m.Return, dict.fromkeys(table.player().crystals))]
