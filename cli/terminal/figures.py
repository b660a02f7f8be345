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
    return game if language.get() == "en" else labels.title_of(game)


def variant_name(*variants: Variant) -> str:
    """Several that are pooled have a plus between them."""
    return " + ".join(labels.game_and_set_up(each, game_name) for each in variants)


def left_out(counts: Mapping[str, int]) -> str:
    said = ", ".join(f"{labels.reason(why)} ({figure(n)})" for why, n in counts.items())
    return _("Left out: {counts}.", counts=said) if counts else ""
