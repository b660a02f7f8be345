"""Hints and reviews in words, for the terminal and the browser alike."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from msgspec.structs import astuple

from eventcore.bots.search.goal import goal_of
from eventcore.coach.hints import Advice
from eventcore.coach.review import Review
from eventcore.language import _, figure
from eventcore.log.history import History
from eventcore.rules.notation import local_text
from eventcore.rules.rules import has_secrets


def hinted(history: History, best: Sequence[Advice]) -> list[str]:
    """A line for each reason, under a heading."""
    is_score = goal_of(history.game).is_score
    lines = [_("Estimated final score:") if is_score else _("Estimated chances of winning:")]
    for reason, same in groupby(best, lambda each: each.reason):
        moves = ", ".join(
            f"{local_text(history.game, each.move)} ({_worth(each.worth, is_score)})"
            for each in same
        )
        lines.append(f"  {moves}: {reason}" if reason else f"  {moves}")
    if (level := sum(each.is_level for each in best)) == len(best) > 1:
        lines.append(_("They are too close to call."))
    elif level > 1:
        lines.append(_("The first two are too close to call."))
    return lines


def _worth(worth: float, is_score: bool) -> str:
    return figure(worth, "z.1f") if is_score else f"{worth:.0%}"


def mistakes(history: History, review: Review) -> list[str]:
    """A sentence for each of `review.mistakes`, or one to say that there are none."""
    is_score = has_secrets(history.game) and goal_of(history.game).is_score

    def was_better(*sizes: float) -> str:
        if is_score:
            loss, doubt = (figure(max(0.1, size), ".1f") for size in sizes)
            return _("would have scored {loss} ± {doubt} better", loss=loss, doubt=doubt)
        loss, doubt = (str(max(1, round(100 * size))) for size in sizes)
        return _("was {loss} ± {doubt} points better", loss=loss, doubt=doubt)

    return [
        _(
            "Move {n}: {name} played '{move}'; '{better}' {was_better}.",
            n=each.n,
            name=history.names[each.seat],
            move=local_text(history.game, each.move),
            better=local_text(history.game, each.better),
            was_better=was_better(each.loss, each.doubt),
        )
        for each in review.mistakes
    ] or [_("No decision cost more than these estimates can tell from noise.")]


def swings(history: History, review: Review) -> tuple[list[str], list[list[str]]]:
    """A table's headings and rows."""
    columns = ["", _("Start"), _("Luck"), _("Own choices"), _("Others' choices"), _("End")]
    rows = []
    for seat, name in enumerate(history.names.values()):
        parts = map(_part, astuple(review.swings[seat])[:3], astuple(review.doubts[seat]))
        first, last = review.chances[0][seat], review.chances[-1][seat]
        rows.append([name, f"{first:.0%}", *parts, f"{last:.0%}"])
    return columns, rows


def _part(size: float, doubt: float) -> str:
    points, spread = round(100 * size), ceil(100 * doubt)
    if abs(points) > spread:
        return f"{points:+} ± {spread}" if spread else f"{points:+}"
    return _("unclear") if spread else "0"


def caveat(history: History, review: Review) -> str:
    caveat = _(
        "These are a bot's estimates, with ties shared. Two looks at one position differ by "
        "about {noise} points, so the parts need not add up. A part is unclear if it is no larger "
        "than its uncertainty.",
        noise=figure(100 * review.noise, ".1f"),
    )
    if not has_secrets(history.game):
        return caveat
    secrets = _(
        "The chances count every secret, and look ahead only by the game's evaluation or by random "
        "play. A decision is judged by what its player knew, and in the game's score if it has one."
    )
    return f"{caveat} {secrets}"
