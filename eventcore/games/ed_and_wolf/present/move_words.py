"""Moves as players say them, and the words that they are typed with, in their language."""

from collections.abc import Mapping
from typing import Final

from eventcore import Move
from eventcore.rules.presentation import Presentation
from eventcore.translation import Language, in_english, language, remembered

from ..catalogue import _
from ..rules import moves as m
from ..rules.components import EDS_ROOM, Card
from ..rules.rules import EdAndWolfRules
from ..rules.state import EdAndWolfTable
from ..rules.thing_names import OBJECT_NAMES, Things, card_name, tile_name

_WORDS: Final = {
    in_english(phrase): phrase
    for phrase in (
        _.later("buy"), _.later("go"), _.later("explore"), _.later("place"), _.later("stay"),
        _.later("draw"), _.later("end"), _.later("save"), _.later("without"), _.later("rescue"),
        _.later("fly"), _.later("use"), _.later("swap"), _.later("stop"), _.later("reuse"),
        _.later("skip"), _.later("return"), _.later("surrender"), _.later("plant"), _.later("tile"),
        _.later("card"), _.later("reveal"), _.later("die"),
        _.later("north"), _.later("east"), _.later("south"), _.later("west"), _.later("black"),
        _.later("blue"), _.later("green"), _.later("yellow"),
        _.later("bertha"), _.later("chalks"), _.later("clock"), _.later("glasses"), _.later("keys"),
        _.later("lantern"), _.later("magnifier"), _.later("matches"), _.later("treasures"),
        _.later("trimmer"),
        _.later("brambles"), _.later("brilliant"), _.later("change-colour"), _.later("darkness"),
        _.later("ditch"), _.later("double"), _.later("experiment-black"),
        _.later("experiment-blue"), _.later("experiment-green"), _.later("experiment-yellow"),
        _.later("hurry"), _.later("locked-door"), _.later("lost-time"), _.later("mess"),
        _.later("thief-2"), _.later("thief-3"), _.later("thief-4"), _.later("thief-5"),
        _.later("thief-6"),
        _.later("well"), _.later("orchard"), _.later("maze"), _.later("sundial"),
        _.later("thicket"), _.later("brook"), _.later("hall"), _.later("kitchen"),
        _.later("library"), _.later("greenhouse"), _.later("cellar"), _.later("eds-room"),
        _.later("sunflower"), _.later("fern"), _.later("lotus"), _.later("nightshade"),
        _.later("orchid"), _.later("moss"), _.later("poppy"), _.later("moonflower"),
        _.later("marigold"), _.later("mandrake"), _.later("thyme"), _.later("iris"),
        _.later("rose"), _.later("cowslip"), _.later("clover"),
    )
}  # fmt: skip
_SYNONYMS: Final[dict[Language, dict[str, str]]] = {
    "en": {"Ed's room": "eds-room"},
    "es": {
        "saltar": "skip",
        "pasar": "skip",
        "reloj-sol": "sundial",
        "reloj de sol": "sundial",
        "habitación de Ed": "eds-room",
        "cuarto de Ed": "eds-room",
        "fósforos": "matches",
        "ir al": "go",
    },
}


class MoveWords(Presentation[EdAndWolfTable], EdAndWolfRules):
    def attempt(self, move: Move) -> str:
        return _walking(move) or _belongings(move) or _draw(move)

    @remembered
    def local_words(self) -> Mapping[str, str]:
        return {canonical: str(phrase) for canonical, phrase in _WORDS.items()}

    def local_synonyms(self) -> dict[str, str]:
        return _SYNONYMS[language.get()]


def _walking(move: Move) -> str:
    match move:
        case m.Go():
            return _("go {direction}", direction=word(move.direction))
        case m.Explore():
            return _("explore")
        case m.Place():
            lay = _("lay the tile to the {direction}", direction=word(move.direction))
            return {
                0: lay,
                90: _("{lay}, turned right", lay=lay),
                180: _("{lay}, upside down", lay=lay),
                270: _("{lay}, turned left", lay=lay),
            }[move.rotation]
        case m.Stay():
            return _("stay put")
        case m.Fly():
            return _("fly to {tile}", tile=tile_name(move.tile))
        case m.Stop():
            return _("stop there")
        case m.Draw():
            return _("draw a Time card")
        case m.Skip():
            return _("lose a turn")
        case m.End():
            return _("end the turn")
    return ""


def _belongings(move: Move) -> str:
    match move:
        case m.Buy():
            price = Things([move.first, move.second])
            return _("buy {object} with {price}", object=OBJECT_NAMES[move.object], price=price)
        case m.Use():
            return _("use {object}", object=OBJECT_NAMES[move.object])
        case m.UseLantern():
            first, second = tile_name(move.first), tile_name(move.second)
            return _("use the lantern to swap {first} and {second}", first=first, second=second)
        case m.Save(without=()):
            return _("save the {plant}", plant=word(move.plant))
        case m.Save():
            plant, things = word(move.plant), Things(move.without)
            return _("save the {plant} without {things}", plant=plant, things=things)
        case m.Rescue():
            return _("rescue the {plant}", plant=word(move.plant))
        case m.Swap():
            return _("swap {give} for {take}", give=Things([move.give]), take=Things([move.take]))
        case m.Reuse():
            return _("play {card} again", card=_card(move.card))
        case m.Return():
            return _("give back {things}", things=Things([move.colour]))
        case m.Surrender():
            return _("give up {object}", object=OBJECT_NAMES[move.object])
    return ""


def _draw(move: Move) -> str:
    match move:
        case m.TurnPlant():
            return _("turn up the {plant}", plant=word(move.plant))
        case m.TurnTile():
            return _("find {tile}", tile=tile_name(move.tile))
        case m.TurnCard():
            return _("turn over {card}", card=_card(move.card))
        case m.Reveal():
            return _("find {card} among the discards", card=_card(move.card))
        case m.Die():
            return _("roll a {pips}", pips=move.pips)
    return ""


def _card(card: Card) -> str:
    """Thieves share a name, and so do experiments, so they get their strength or colour too."""
    if card == "bertha":
        return _("the Bertha card")
    kind, _dash, which = card.partition("-")
    name = _("the {name} card", name=card_name(card))
    return f"{name} ({word(which)})" if kind in ("thief", "experiment") else name


def word(canonical: str) -> str:
    """The names in a user's own box stay as they are."""
    return str(_WORDS.get(canonical, canonical))


def caption(tile: str) -> str:
    """A tile's name on the map."""
    if tile == EDS_ROOM:
        return _("Ed's Room")
    return word(tile).replace("-", " ") if tile in _WORDS else tile
