"""The translations of this package's texts."""

from collections.abc import Callable
from typing import get_args

from msgspec import Struct

from eventcore import Catalogue
from eventcore.language import Language, Phrase
from eventcore.wording import speaking

_ = Catalogue(__file__)


class Later(Struct, frozen=True):
    """Like a `Phrase`, for a text with a plural or a list in it."""

    words: Callable[[], str]

    def __str__(self) -> str:
        return self.words()


Wording = Phrase | Later
"""A text in no language yet. `str` gives it in the current one."""


def in_english(wording: Wording) -> str:
    """For JSON, which is the same in every language."""
    with speaking("en"):
        return str(wording)


def in_every_language(wording: Wording) -> dict[Language, str]:
    """For the cache, which is the same whoever fills it."""
    texts = {}
    for each in get_args(Language):
        with speaking(each):
            texts[each] = str(wording)
    return texts
