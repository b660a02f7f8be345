"""A question's answer for several set-ups, each with its difference from the first."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cli.terminal.tables import Table, answer_table

if TYPE_CHECKING:
    from analytics.stats.differences import Difference
    from analytics.stats.questions import Answer
    from analytics.stats.summary import Stats


def compared(stats: Stats, answer: Answer) -> Table:
    """A row for each subject and set-up, so that any number of set-ups fits the screen."""
    variants = stats.variants_in(answer)
    found = {
        (each.subject, each.variant): each
        for each in stats.differences
        if (each.game, each.name) == (answer.game, answer.name)
    }
    if len(variants) == 1:
        return answer_table(answer, variants)
    names = _without_common_parts({n: each.label or each.game for n, each in variants.items()})
    cells = {
        n: {row[0]: row[1] for row in answer_table(answer, {n: each}).rows}
        for n, each in variants.items()
    }
    pairings = {each.is_paired for each in found.values()}
    rows = []
    for subject in answer.subjects():
        for place, n in enumerate(n for n in variants if subject in cells[n]):
            each = found.get((subject, n))
            change = _change(each, answer.is_rate, say_unpaired=len(pairings) > 1) if each else ""
            rows.append(["" if place else subject, names[n], cells[n][subject], change])
    how = "Paired" if pairings == {True} else "Unpaired" if pairings == {False} else ""
    return Table(["", "Set-up", "", f"{how} difference".strip().capitalize()], rows, (0, 1, 3))


def _without_common_parts(labels: dict[int, str]) -> dict[int, str]:
    parts = {n: label.split(", ") for n, label in labels.items()}
    common = set.intersection(*map(set, parts.values()))
    if any(common.issuperset(own) for own in parts.values()):
        common -= {own[0] for own in parts.values()}
    return {n: ", ".join(part for part in own if part not in common) for n, own in parts.items()}


def _change(difference: Difference, is_rate: bool, *, say_unpaired: bool) -> str:
    value, low, high = difference.value, difference.low, difference.high
    unpaired = " unpaired" * (say_unpaired and not difference.is_paired)
    if low is None or high is None:
        return f"{value:+z.2f}{unpaired}"
    scale, form = (100 if is_rate else 1), "+z.1f" if is_rate or high - low >= 2 else "+z.2f"
    mark = " *" * (low > 0 or high < 0)
    interval = f"({scale * low:{form}} to {scale * high:{form}})"
    return f"{scale * value:{form}} {interval}{mark}{unpaired}"
