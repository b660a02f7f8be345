"""The heading, notes and columns of the results `--by` a key, for the terminal and the page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Final

from analytics.catalogue import _

if TYPE_CHECKING:
    from analytics.stats.by import Breakdown, Subject

NO_ELO: Final = {
    "confounded": _.later("always has the same players"),
    "too-few": _.later("too few games to compare"),
    "no-rivals": _.later("nothing to compare"),
    "too-many": _.later("too many to fit"),
}


def heading(found: Breakdown) -> str:
    if found.whose == "subject" or (
        not found.player and all(each.flag == "no-rivals" for each in found.subjects)
    ):
        return _("Results by {key}", key=found.key)
    if found.player:
        return _("Results of {name} by {key}", name=found.player, key=found.key)
    return _("Results of the first seat by {key}", key=found.key)


def notes(found: Breakdown, shown: Sequence[Subject]) -> Iterator[str]:
    """How to read the figures, and why any are missing."""
    if any(each.elo is not None for each in shown):
        yield _(
            "A win rate also depends on who played. The Elo figure allows for the players' "
            "strength."
        )
        if found.whose == "subject":
            yield _("It says how much better or worse each row is than the average row.")
        elif found.player:
            yield _(
                "It says how much better {name} did in each row than on average.", name=found.player
            )
        else:
            yield _("It says how much going first is worth in each row.")
    if any(each.flag == "confounded" for each in shown):
        yield _(
            "If the same players always have the same {key}, the results cannot show "
            "whether the players or the {key} made the difference. Games in which they swap"
            " would show it.",
            key=found.key,
        )
    if any(each.flag == "too-few" for each in shown):
        yield _(
            "Some rows have no Elo, because they have too few games to compare with the others."
        )
    if any(each.value is None for each in shown):
        yield _(
            "The win rate is that of the player who began, so it is missing where the games do "
            "not say who that was. --player gives one player's win rate instead."
        )
    if any(each.flag == "too-many" for each in shown):
        yield _("There are too many players and values for one fit; choose fewer games.")


def columns(found: Breakdown, shown: Sequence[Subject]) -> set[str]:
    """The names of the columns that would not be empty."""
    has = {
        "score": found.whose != "subject" and any(each.mean_score is not None for each in shown),
        "rate": any(each.value is not None for each in shown),
        "elo": any(each.flag != "no-rivals" for each in shown),
    }
    return {column for column in has if has[column]}


def best_first(subjects: Sequence[Subject]) -> list[Subject]:
    return sorted(subjects, key=lambda each: (each.elo is None, -(each.elo or each.value or 0)))
