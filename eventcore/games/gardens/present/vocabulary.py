"""The words that moves are typed with, in the player's language."""

from collections.abc import Mapping
from typing import Final

from eventcore.language import Language, language, remembered

from ..catalogue import _
from ..rules.words import COLOUR_NAMES, PIECE_NAMES

_SYNONYMS: Final[dict[Language, dict[str, str]]] = {
    "en": {"north-west": "nw", "north-east": "ne", "south-east": "se", "south-west": "sw"},
    "es": {
        "no": "nw",
        "ne": "ne",
        "se": "se",
        "so": "sw",
        "nordeste": "ne",
        "sudeste": "se",
        "sudoeste": "sw",
        "crecer": "grow",
        "hacer crecer": "grow",
        "plantar": "sow",
        "coger": "take",
    },
}


@remembered
def move_words() -> Mapping[str, str]:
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


def synonyms() -> dict[str, str]:
    return _SYNONYMS[language.get()]
