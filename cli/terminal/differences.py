"""A question's answer for several set-ups, each with its difference from the first."""

from __future__ import annotations

from typing import TYPE_CHECKING

from analytics.report.labels import asked, set_up
from cli.catalogue import _
from cli.terminal.figures import game_name, span
from cli.terminal.tables import TextTable, answer_table
from eventcore.translation import figure

if TYPE_CHECKING:
    from analytics.stats.differences import Difference
    from analytics.stats.questions import Answer
    from analytics.stats.summary import Stats


def compared(stats: Stats, answer: Answer) -> TextTable:
    """A row for each subject and set-up, so that any number of set-ups fits the screen."""
    variants = stats.variants_in(answer)
    found = {
        (each.subject, each.variant): each
        for each in stats.differences
        if (each.game, each.name) == (answer.game, answer.name)
    }
    if len(variants) == 1:
        return answer_table(answer, variants)
    names = _without_common_parts(
        {n: set_up(each) or game_name(each.game) for n, each in variants.items()}
    )
    cells = {
        n: {row[0]: row[1] for row in answer_table(answer, {n: each}).rows}
        for n, each in variants.items()
    }
    pairings = {each.is_paired for each in found.values()}
    rows = []
    for subject in answer.subjects():
        said = asked(answer.game, subject)
        for place, n in enumerate(n for n in variants if said in cells[n]):
            each = found.get((subject, n))
            change = _change(each, answer.is_rate, say_unpaired=len(pairings) > 1) if each else ""
            rows.append(["" if place else said, names[n], cells[n][said], change])
    heading = _("Difference")
    if len(pairings) == 1:
        heading = _("Paired difference") if True in pairings else _("Unpaired difference")
    return TextTable(["", _("Set-up"), "", heading], rows, (0, 1, 3))


def _without_common_parts(labels: dict[int, str]) -> dict[int, str]:
    parts = {n: label.split(", ") for n, label in labels.items()}
    common = set.intersection(*map(set, parts.values()))
    if any(common.issuperset(own) for own in parts.values()):
        common -= {own[0] for own in parts.values()}
    return {n: ", ".join(part for part in own if part not in common) for n, own in parts.items()}


def _change(difference: Difference, is_rate: bool, *, say_unpaired: bool) -> str:
    value, low, high = difference.value, difference.low, difference.high
    unpaired = (" " + _("unpaired")) * (say_unpaired and not difference.is_paired)
    if low is None or high is None:
        return figure(value, "+z.2f") + unpaired
    scale, form = (100 if is_rate else 1), "+z.1f" if is_rate or high - low >= 2 else "+z.2f"
    mark = " *" * (low > 0 or high < 0)
    return (
        f"{figure(scale * value, form)} ({span(scale * low, scale * high, form)}){mark}{unpaired}"
    )
