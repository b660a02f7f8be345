"""The words that moves are typed with, in the player's language."""

from ..catalogue import _
from ..rules.words import COLOUR_NAMES, PIECE_NAMES


def move_words() -> dict[str, str]:
    things = [*PIECE_NAMES.items(), *COLOUR_NAMES.items()]
    return {
        **{word: str(name) for word, name in things},
        "take": _("take"),
        "sow": _("sow"),
        "grow": _("grow"),
        "spin": _("spin"),
        "end": _("end"),
        "arrow": _("arrow"),
        "footprints": _("footprints"),
        "sun": _("sun"),
        "drop": _("drop"),
        "cloud": _("cloud"),
        "nw": _("nw"),
        "ne": _("ne"),
        "se": _("se"),
        "sw": _("sw"),
    }
