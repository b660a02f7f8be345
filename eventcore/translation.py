"""Texts and numbers in the reader's language. Each package keeps its own gettext catalogues."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, partial, wraps
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Any, Final, Literal, ParamSpec, SupportsFloat, TypeVar, get_args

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
        """A text that is translated only when it is shown, as constants and pure rules need."""
        return Phrase(partial(self, text, **values))


class Phrase(Struct, frozen=True):
    """A text that is not in any language yet. `str` gives it in the current one.

    `Catalogue.later` makes most phrases. One with a plural or a list in it is made from a function.
    """

    put_into_words: Callable[[], str]

    def __str__(self) -> str:
        return self.put_into_words()

    def __repr__(self) -> str:
        return repr(str(self))


@cache
def _translations(module_file: str, wanted: Language) -> NullTranslations:
    source = Path(module_file).with_name("locale") / f"{wanted}.po"
    if not source.is_file():
        return NullTranslations()
    import polib  # English does not wait for it.

    return GNUTranslations(BytesIO(polib.pofile(str(source), encoding="utf-8").to_binary()))


_ = Catalogue(__file__)


@contextmanager
def speaking(wanted: Language) -> Iterator[None]:
    """Uses another language during the block."""
    before = language.set(wanted)
    try:
        yield
    finally:
        language.reset(before)


def in_english(text: object) -> str:
    """What is stored, or read by a program, is in English whoever runs the command."""
    with speaking("en"):
        return str(text)


def in_every_language(text: object) -> dict[Language, str]:
    """For a cache, which readers of any language may share."""
    return {each: _call_in(each, str, text) for each in get_args(Language)}


def in_this_language(function: Callable[..., T]) -> Callable[..., T]:
    """Makes `function` use the current language wherever it runs, such as in a worker process."""
    return partial(_call_in, language.get(), function)


def _call_in(wanted: Language, function: Callable[..., T], *arguments: Any) -> T:
    with speaking(wanted):
        return function(*arguments)


def remembered(work: Callable[P, T]) -> Callable[P, T]:
    """Caches a function that depends only on its arguments and the language.

    Callers share its results, so they must not change them.
    """

    @lru_cache(maxsize=KEPT)
    def in_language(_language: str, /, *arguments: Any, **named: Any) -> T:
        return work(*arguments, **named)

    @wraps(work)
    def recall(*arguments: Any, **named: Any) -> T:
        return in_language(language.get(), *arguments, **named)

    return recall


# Spanish changes "y" before the sound of i, though not that of "hielo", and "o" before that of o.
_CHANGED_BEFORE: Final = {"y": ("e", "[ií]|hí|hi(?![aeáé])"), "o": ("u", "h?[oó]|8")}


def all_of(items: Iterable[object]) -> str:
    """`a, b and c`."""
    return _listed(items, _("and"))


def one_of(items: Iterable[object]) -> str:
    """`a, b or c`."""
    return _listed(items, _("or"))


def _listed(items: Iterable[object], joiner: str) -> str:
    *most, last = map(str, items)
    if joiner in _CHANGED_BEFORE:
        other, sound = _CHANGED_BEFORE[joiner]
        joiner = other if re.match(rf"\W*({sound})", last, re.IGNORECASE) else joiner
    return f"{', '.join(most)} {joiner} {last}" if most else last


# Spanish needs no mark for thousands, and one that looks like a decimal point would mislead.
_MARKS = {"en": {}, "es": str.maketrans(".", ",", ",")}


def number(value: SupportsFloat) -> str:
    """Writes points or a score with only the decimals that it needs, and at most two."""
    return figure(float(value), "z,.2f").rstrip("0").rstrip(".,")


def list_of_numbers(values: Iterable[SupportsFloat]) -> str:
    """`3, 2, 1`, or with semicolons if a number has a comma of its own."""
    texts = [*map(number, values)]
    return ("; " if any("," in text for text in texts) else ", ").join(texts)


def figure(value: float | None, form: str = ",") -> str:
    """Writes a number as `format` does, with the language's own marks. None becomes a dash."""
    return "-" if value is None else format(value, form).translate(_MARKS[language.get()])
