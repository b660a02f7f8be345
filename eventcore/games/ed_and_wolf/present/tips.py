"""Tips for a first game. Each explains a rule at the moment when it first matters."""

from collections.abc import Iterator, Sequence
from typing import Final

from eventcore import Event
from eventcore.rules.presentation import Presentation
from eventcore.translation import Phrase

from ..catalogue import _
from ..rules import events as e
from ..rules import moves as m
from ..rules.actions import walking
from ..rules.rules import EdAndWolfRules
from ..rules.state import EdAndWolfTable

FEW_CARDS: Final = 5

TIPS: Final = {
    "aim": _.later(
        "Save more plants than your rival. Each turn you move one tile, "
        "which gives you a crystal, and then draw a Time card."
    ),
    "place": _.later(
        "Lay the tile beside yours, turned as you like, and step onto it. "
        "Each hedge, door or bramble that you cross costs a Time card."
    ),
    "house": _.later(
        "Now come the rooms, which must stay joined, with no gaps. "
        "Ed's room is the last: if it is never laid, you both lose."
    ),
    "draw": _.later(
        "After moving, you draw a Time card. Your deck is your time: when it is empty, you are out."
    ),
    "hazard": _.later(
        "The right object would have protected you. "
        "Without it, you give back a crystal or lose your next turn."
    ),
    "surrender": _.later("You have to give up an object. One that you have used will do."),
    "steps": _.later(
        "Take up to two extra steps over laid tiles. They cost no toll, and each gives a crystal."
    ),
    "swaps": _.later("Swap up to two crystals with the supply, for colours that a plant needs."),
    "reuse": _.later("The Magnifier lets you play any card of your discard pile again."),
    "rescue": _.later("Your time ran out in Ed's room, so one of these plants is yours for free."),
    "stay": _.later("You have no way to go that you can pay for, so you stay, and gain nothing."),
    "save": _.later(
        "You can pay for a plant. Saving it does not use up your turn, "
        "and whoever saves more plants wins."
    ),
    "brilliant": _.later(
        "A Brilliant experiment in your hand stands in for any one thing that a plant needs."
    ),
    "fly": _.later(
        "The Bertha card flies you to any tile, once, for its crystal. It is not your step."
    ),
    "use": _.later(
        "You can use this object once. After that it is still yours, to spend on a plant."
    ),
    "buy": _.later(
        "Any two crystals buy an object, but that is your whole turn. "
        "Objects have powers, and some plants need one."
    ),
    "toll": _.later(
        "Each hedge, door or bramble in your way costs a Time card, unless you own "
        "the object for it. Only the ghost crosses walls."
    ),
    "free-plant": _.later(
        "Your time is running out. Spend your last card in Ed's room, and you get a free plant."
    ),
    "must-reach": _.later("In this game, only a player who has been in Ed's room can win."),
    "out": _.later("A player with no Time cards left is out, and the other goes on alone."),
    "thief": _.later(
        "A thief comes for those who own an object. A roll below his strength loses you one."
    ),
    "lost-time": _.later("Ditch and Lost time make you discard cards, unless you own the Clock."),
    "empty-supply": _.later(
        "A colour can run out in the supply. Its crystals come back as they are spent."
    ),
}


class Tips(Presentation[EdAndWolfTable], EdAndWolfRules):
    def first_game_tips(
        self, table: EdAndWolfTable, events: Sequence[Event], seat: int
    ) -> Iterator[tuple[str, Phrase]]:
        legal, player, phase = self.legal(table), table.player(), table.phase()
        can, happened = {type(move) for move in legal}, {type(event) for event in events}
        ways = [walking.exit_of(table, move) for move in legal if isinstance(move, m.Go)]
        losses = {event.cause for event in events if isinstance(event, e.TimeLost)}
        has_room = "eds-room" in table.map.named
        matters = {
            "aim": phase == "walk",
            "place": phase == "place",
            "house": phase == "place" and self.components.tiles[table.drawn_tile].kind == "house",
            "draw": phase == "draw",
            "hazard": phase == "hazard",
            "surrender": phase == "surrender",
            "steps": phase == "steps",
            "swaps": phase == "swaps",
            "reuse": phase == "reuse",
            "rescue": phase == "rescue",
            "stay": m.Stay in can,
            "save": m.Save in can,
            "brilliant": "brilliant" in player.hand,
            "fly": m.Fly in can,
            "use": m.Use in can or m.UseLantern in can,
            "buy": m.Buy in can,
            "toll": phase == "walk" and any(walking.toll(player, w.edge, w.facing) for w in ways),
            "must-reach": self.options.must_reach_room and has_room and not player.has_reached_room,
            "free-plant": has_room and 0 < player.time <= FEW_CARDS,
            "out": e.WentOut in happened,
            "thief": e.ThiefCame in happened,
            "lost-time": bool(losses - {"toll"}),
            "empty-supply": e.CrystalMissed in happened,
        }
        return ((key, TIPS[key]) for key, is_now in matters.items() if is_now)
