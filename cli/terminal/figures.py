"""How the terminal writes ranges, set-ups and the reasons why games were left out."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from analytics.report import labels, numbers
from cli.catalogue import _
from eventcore.translation import figure, language

if TYPE_CHECKING:  # A tournament does not wait for DuckDB.
    from analytics.store.selection import Variant


def span(low: float | None, high: float | None, form: str) -> str:
    return numbers.span(figure(low, form), figure(high, form))


def game_name(game: str) -> str:
    """In English it is the name that commands take."""
    return game if _is_english() else labels.title_of(game)


def variant_name(*variants: Variant) -> str:
    """Several that are pooled have a plus between them."""
    return " + ".join(labels.game_and_set_up(each, game_name) for each in variants)


def reason(why: str) -> str:
    """In English it is the word that the table `left_out` has."""
    return why if _is_english() else labels.reason(why)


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
