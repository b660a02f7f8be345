"""Moves as players say them, and the words that they are typed with, in their language."""

from collections.abc import Mapping
from typing import Final

from eventcore import Move
from eventcore.rules.presentation import Presentation
from eventcore.translation import Language, language, remembered

from ..catalogue import _
from ..rules import moves as m
from ..rules.rules import NEXT_SIZE, GardensRules
from ..rules.state import GardensTable
from ..rules.thing_names import A_PIECE, COLOUR_NAMES, GARDEN_NAMES, PIECE_NAMES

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


class MoveWords(Presentation[GardensTable], GardensRules):
    def attempt(self, move: Move) -> str:
        match move:
            case m.Take():
                return _("take {piece}", piece=A_PIECE[move.piece])
            case m.Sow():
                return _("sow a seed")
            case m.Grow():
                piece, into = A_PIECE[move.piece], A_PIECE[NEXT_SIZE[move.piece]]
                return _("grow {piece} into {into}", piece=piece, into=into)
            case m.Spin():
                return _("spin")
            case m.Cloud():
                return _("put a cloud over the {garden} garden", garden=GARDEN_NAMES[move.garden])
            case m.Arrow(action="sun", colour=colour) if colour:
                return _("stop the arrow on the {colour} sun", colour=COLOUR_NAMES[colour])
            case m.Arrow(colour=colour) if colour:
                return _("stop the arrow on the {colour} footprints", colour=COLOUR_NAMES[colour])
            case m.Arrow(action="drop"):
                return _("stop the arrow on the drop")
            case m.Arrow():
                return _("stop the arrow on the cloud")
        return _("end the turn")

    @remembered
    def local_words(self) -> Mapping[str, str]:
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

    def local_synonyms(self) -> dict[str, str]:
        return _SYNONYMS[language.get()]
