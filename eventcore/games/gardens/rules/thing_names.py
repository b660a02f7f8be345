"""What the things on the table are called in sentences."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from eventcore.translation import Phrase, all_of

from ..catalogue import _
from .components import PIECES, Colour, Garden, Piece

GARDEN_NAMES: Final[dict[Garden, Phrase]] = {
    "nw": _.later("north-west"),
    "ne": _.later("north-east"),
    "se": _.later("south-east"),
    "sw": _.later("south-west"),
}
PIECE_NAMES: Final[dict[Piece, Phrase]] = {
    "seed": _.later("seed"),
    "sapling": _.later("sapling"),
    "tree": _.later("tree"),
}
A_PIECE: Final[dict[Piece, Phrase]] = {
    "seed": _.later("a seed"),
    "sapling": _.later("a sapling"),
    "tree": _.later("a tree"),
}
COLOUR_NAMES: Final[dict[Colour, Phrase]] = {
    "red": _.later("red"),
    "yellow": _.later("yellow"),
    "green": _.later("green"),
    "blue": _.later("blue"),
    "purple": _.later("purple"),
    "orange": _.later("orange"),
    "pink": _.later("pink"),
    "brown": _.later("brown"),
    "black": _.later("black"),
    "white": _.later("white"),
    "gray": _.later("gray"),
    "cyan": _.later("cyan"),
    "teal": _.later("teal"),
    "magenta": _.later("magenta"),
    "violet": _.later("violet"),
}


def drops(n: int) -> str:
    return _.plural("{n} drop", "{n} drops", n) if n else _("no drops")


def until_winter(clouds: int) -> str:
    if not clouds:
        return _("Winter has come")
    return _.plural("{n} cloud to winter", "{n} clouds to winter", clouds)


def counted(pieces: Iterable[Piece], drop_count: int) -> str:
    """Lists pieces and drops, as in "2 seeds, 1 tree and 3 drops"."""
    count = Counter(pieces)
    texts = {
        "seed": _.plural("{n} seed", "{n} seeds", count["seed"]),
        "sapling": _.plural("{n} sapling", "{n} saplings", count["sapling"]),
        "tree": _.plural("{n} tree", "{n} trees", count["tree"]),
    }
    things = [texts[piece] for piece in PIECES if count[piece]]
    if drop_count or not things:
        things.append(_.plural("{n} drop", "{n} drops", drop_count))
    return all_of(things)
