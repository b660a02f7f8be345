"""Translation. Each folder that speaks to players keeps its own gettext catalogues."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from hashlib import sha256
from importlib.util import cache_from_source
from io import BytesIO
from pathlib import Path
from typing import Any, Final, Literal, ParamSpec, TypeVar

from msgspec import Struct

P = ParamSpec("P")
T = TypeVar("T")

KEPT: Final = 2_000
"""How many results of one function are remembered: a few for each table of a full server."""

Language = Literal["en", "es"]

language: ContextVar[Language] = ContextVar("language", default="en")


class Catalogue:
    """Translates with the `locale/LANGUAGE.po` files beside the module that it is given.

    Texts are English templates for `str.format`. Values are put in after translating, so a
    player's name is never read as a template.
    """

    def __init__(self, module_file: str) -> None:
        self._module_file = module_file

    def __call__(self, text: str, /, **values: object) -> str:
        return _translations(self._module_file, language.get()).gettext(text).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The form that suits `n`, which the text may use as `{n}`."""
        text = _translations(self._module_file, language.get()).ngettext(one, many, n)
        return text.format(n=n, **values)

    def later(self, text: str, /, **values: object) -> "Phrase":
        """A text that is translated when it is shown: for tables of names, and for pure rules."""
        return Phrase(self, text, values)


class Phrase(Struct, frozen=True):
    """A text in no language yet. `str` gives it in the current one."""

    catalogue: Catalogue
    text: str
    values: dict[str, object]

    def __str__(self) -> str:
        return self.catalogue(self.text, **self.values)

    def __repr__(self) -> str:
        return repr(str(self))


@cache
def _translations(module_file: str, wanted: Language) -> NullTranslations:
    source = Path(module_file).with_name("locale") / f"{wanted}.po"
    if not source.is_file():
        return NullTranslations()
    return GNUTranslations(BytesIO(_compiled(source)))


def _compiled(source: Path) -> bytes:
    """Kept with Python's own bytecode, after a hash that tells if it is out of date or damaged."""
    text, kept = source.read_bytes(), Path(cache_from_source(source)).with_suffix(".mo")
    with suppress(OSError):
        stamp, _newline, compiled = kept.read_bytes().partition(b"\n")
        if stamp == _stamp(text, compiled):
            return compiled
    import polib

    compiled = polib.pofile(str(source), encoding="utf-8").to_binary()
    if not sys.dont_write_bytecode:
        with suppress(OSError):
            kept.parent.mkdir(parents=True, exist_ok=True)
            draft = kept.with_suffix(f".{os.urandom(8).hex()}")
            draft.write_bytes(_stamp(text, compiled) + b"\n" + compiled)
            draft.replace(kept)
    return compiled


def _stamp(source: bytes, compiled: bytes) -> bytes:
    return sha256(source + compiled).hexdigest().encode()


_ = Catalogue(__file__)


def remembered(work: Callable[P, T]) -> Callable[P, T]:
    """For what depends only on its arguments and the language. Nobody may change a result."""

    @lru_cache(maxsize=KEPT)
    def in_language(_language: str, /, *arguments: Any, **named: Any) -> T:
        return work(*arguments, **named)

    @wraps(work)
    def recall(*arguments: Any, **named: Any) -> T:
        return in_language(language.get(), *arguments, **named)

    return recall


def all_of(items: Iterable[object]) -> str:
    """`a, b and c`."""
    *most, last = map(str, items)
    return _("{most} and {last}", most=", ".join(most), last=last) if most else last


def one_of(items: Iterable[object]) -> str:
    """`a, b or c`."""
    *most, last = map(str, items)
    return _("{most} or {last}", most=", ".join(most), last=last) if most else last


# Spanish needs no mark for thousands, and one that looks like a decimal point would mislead.
_MARKS = {"en": {}, "es": str.maketrans(".", ",", ",")}


def figure(value: float | None, form: str = ",") -> str:
    """As `format` writes it, with the language's own marks. A dash for None."""
    return "-" if value is None else format(value, form).translate(_MARKS[language.get()])
