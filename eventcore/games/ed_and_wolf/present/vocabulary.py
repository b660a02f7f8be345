"""The single words of move texts, which players see and may type in their own language."""

from collections.abc import Mapping
from typing import Final

from eventcore.language import Language, language, remembered

from ..catalogue import _
from ..rules.components import EDS_ROOM

_WORDS: Final = {
    phrase.text: phrase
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


def word(canonical: str) -> str:
    """The names in a user's own box stay as they are."""
    return str(_WORDS.get(canonical, canonical))


@remembered
def move_words() -> Mapping[str, str]:
    return {canonical: str(phrase) for canonical, phrase in _WORDS.items()}


def synonyms() -> dict[str, str]:
    return _SYNONYMS[language.get()]


def caption(tile: str) -> str:
    """A tile's name on the map."""
    if tile == EDS_ROOM:
        return _("Ed's Room")
    return word(tile).replace("-", " ") if tile in _WORDS else tile
