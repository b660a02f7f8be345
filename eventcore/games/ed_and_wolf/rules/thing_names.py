"""What the things on the table are called in sentences, and what each card and object does."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from eventcore.translation import Phrase, all_of, remembered

from ..catalogue import _
from .components import COLOURS, Card, Colour, Edge, Item, Object

COLOUR_NAMES: Final[dict[Colour, Phrase]] = {
    "black": _.later("black"),
    "blue": _.later("blue"),
    "green": _.later("green"),
    "yellow": _.later("yellow"),
}
CRYSTAL_NAMES: Final[dict[Colour, Phrase]] = {
    "black": _.later("Deep Darkness"),
    "blue": _.later("Flaming Water"),
    "green": _.later("Stone of Life"),
    "yellow": _.later("Liquid Light"),
}
EDGE_NAMES: Final[dict[Edge, Phrase]] = {
    "hedge": _.later("hedge"),
    "brambles": _.later("brambles"),
    "door": _.later("door"),
    "wall": _.later("wall"),
}
OBJECT_NAMES: Final[dict[Object, Phrase]] = {
    "bertha": _.later("Bertha the ghost"),
    "chalks": _.later("the chalks"),
    "clock": _.later("the clock"),
    "glasses": _.later("the glasses"),
    "keys": _.later("the keys"),
    "lantern": _.later("the lantern"),
    "magnifier": _.later("the magnifier"),
    "matches": _.later("the matches"),
    "treasures": _.later("the treasures"),
    "trimmer": _.later("the trimmer"),
}
# The gist comes first, since a crowded menu shows no more.
POWERS: Final[dict[Object, Phrase]] = {
    "bertha": _.later("pass walls and doors freely"),
    "chalks": _.later("swap crystals, up to two, once"),
    "clock": _.later("no Ditch or Lost time harms you"),
    "glasses": _.later("a second crystal, on arriving, once"),
    "keys": _.later("pass doors freely"),
    "lantern": _.later("swap two tiles, once; lights Darkness"),
    "magnifier": _.later("use a discard again, once"),
    "matches": _.later("two extra steps, once; lights Darkness"),
    "treasures": _.later("swap crystals, up to two, once"),
    "trimmer": _.later("pass hedges and brambles freely"),
}

_THIEF: Final = _.later("Thief"), _.later("roll below its strength and it takes an object")
_EXPERIMENT: Final = _.later("Successful experiment"), _.later("gain a crystal of its colour")
_CARDS: Final[dict[str, tuple[Phrase, Phrase]]] = {
    "bertha": (_.later("Bertha the ghost"), _.later("keep it, to fly to any tile")),
    "brilliant": (
        _.later("Brilliant experiment"),
        _.later("keep it, to stand in for one thing that a plant costs"),
    ),
    "double": (_.later("Double"), _.later("gain another crystal of this tile's colour")),
    "change-colour": (_.later("Change colour"), _.later("swap up to two crystals")),
    "hurry": (_.later("Hurry up"), _.later("take up to two extra steps, free of tolls")),
    "ditch": (_.later("Ditch"), _.later("without the clock, lose a Time card")),
    "lost-time": (_.later("Lost time"), _.later("without the clock, lose two Time cards")),
    "mess": (_.later("Mess"), _.later("put an object back in the suitcase")),
    "darkness": (
        _.later("Darkness"),
        _.later("without the lantern or matches, lose a turn or a crystal"),
    ),
    "locked-door": (
        _.later("Locked door"),
        _.later("without the keys or Bertha, lose a turn or a crystal"),
    ),
    "brambles": (
        _.later("Brambles and thorns"),
        _.later("without the trimmer, lose a turn or a crystal"),
    ),
}
_TILES: Final = {
    "well": _.later("the well"),
    "orchard": _.later("the orchard"),
    "maze": _.later("the maze"),
    "sundial": _.later("the sundial"),
    "thicket": _.later("the thicket"),
    "brook": _.later("the brook"),
    "hall": _.later("the hall"),
    "kitchen": _.later("the kitchen"),
    "library": _.later("the library"),
    "greenhouse": _.later("the greenhouse"),
    "cellar": _.later("the cellar"),
    "eds-room": _.later("Ed's room"),
}


def card_name(card: Card) -> Phrase:
    return _card(card)[0]


def card_effect(card: Card) -> Phrase:
    return _card(card)[1]


def _card(card: Card) -> tuple[Phrase, Phrase]:
    return _CARDS.get(card) or (_THIEF if card.startswith("thief") else _EXPERIMENT)


def tile_name(tile: str) -> Phrase | str:
    """Tiles from a user's own box go by their keys."""
    return _TILES.get(tile, tile)


class Things(Struct, frozen=True):
    """Reads as "2 blue crystals and the keys", and is translated only when it is shown."""

    items: Sequence[Item]

    def __str__(self) -> str:
        counts: Counter[str] = Counter(self.items)
        crystals = [_crystals(colour, counts[colour]) for colour in COLOURS if counts[colour]]
        return all_of([*crystals, *(name for key, name in OBJECT_NAMES.items() if counts[key])])


@remembered
def _crystals(colour: Colour, n: int) -> str:
    """A text for each colour, since in Spanish it agrees with the number."""
    return {
        "black": _.plural("a black crystal", "{n} black crystals", n),
        "blue": _.plural("a blue crystal", "{n} blue crystals", n),
        "green": _.plural("a green crystal", "{n} green crystals", n),
        "yellow": _.plural("a yellow crystal", "{n} yellow crystals", n),
    }[colour]


def time_cards(n: int) -> str:
    return _.plural("{n} Time card", "{n} Time cards", n) if n else _("no Time cards")


def plant_count(n: int) -> str:
    return _.plural("{n} plant", "{n} plants", n) if n else _("no plants")
