"""Numbers, and the names that the tables of games keep in English, for a reader at a terminal."""

from collections.abc import Iterable, Mapping

from analytics.report import words
from cli.catalogue import _
from eventcore.language import figure, language


def number(value: float) -> str:
    """With up to two decimals."""
    return figure(value, ".2f").rstrip("0").rstrip(".,")


def listed(figures: Iterable[str]) -> str:
    figures = [*figures]
    return ("; " if any("," in each for each in figures) else ", ").join(figures)


def span(low: float | None, high: float | None, form: str) -> str:
    return words.span(figure(low, form), figure(high, form))


def game_name(game: str) -> str:
    """In English it is the name that commands take."""
    return game if _is_english() else words.title_of(game)


def set_up(label: str) -> str:
    return label if _is_english() else words.conditions(label)


def variant_name(name: str) -> str:
    """From a `Variant` as text, or several with a plus between them."""
    return name if _is_english() else " + ".join(map(words.set_up_named, name.split(" + ")))


def reason(why: str) -> str:
    """In English it is the word that the table `left_out` has."""
    return why if _is_english() else words.reason(why)


def counted(counts: Mapping[str, int]) -> str:
    """How many were left out for each reason."""
    return ", ".join(_("{n:,} {why}", n=n, why=reason(why)) for why, n in counts.items())


def left_out(counts: Mapping[str, int]) -> str:
    plainer = {"fork": _("forked"), "conflict": _("with conflicting copies")}
    said = ", ".join(
        _("{n:,} {why}", n=n, why=plainer.get(why) or reason(why)) for why, n in counts.items()
    )
    return _("Games left out: {counts}.", counts=said) if counts else ""


def _is_english() -> bool:
    return language.get() == "en"
