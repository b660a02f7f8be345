"""Hints and reviews in words, for the terminal and the browser alike."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import astuple

from eventcore.bots.search.goal import goal_of
from eventcore.coach.hints import Advice
from eventcore.coach.review import Review
from eventcore.language import _, all_of
from eventcore.log.history import History
from eventcore.rules.notation import local_text


def hinted(history: History, best: Sequence[Advice]) -> list[str]:
    """A line for each move, under a heading."""
    is_score = goal_of(history.game).is_score
    lines = [
        _("Estimated final score:")
        if is_score
        else _("Estimated chances of winning, with draws shared:")
    ]
    for each in best:
        worth = f"{each.worth:z.1f}" if is_score else f"{each.worth:.0%}"
        move = f"{local_text(history.game, each.move)} ({worth})"
        lines.append(f"  {move}: {each.reason}" if each.reason else f"  {move}")
    level = [f"'{local_text(history.game, each.move)}'" for each in best if each.is_level]
    if len(level) > 1:
        lines.append(_("Too close to call: {moves}.", moves=all_of(level)))
    return lines


def mistakes(history: History, review: Review) -> list[str]:
    """A sentence for each of `review.mistakes`, or one to say that there are none."""
    is_score = history.game.has_secrets and goal_of(history.game).is_score

    def amount(size: float) -> float:
        return max(0.1, round(size, 1)) if is_score else max(1, round(100 * size))

    return [
        _(
            "Move {n}: {name} played '{move}'; '{better}' was {loss} ± {doubt} points better.",
            n=each.n,
            name=history.names[each.seat],
            move=local_text(history.game, each.move),
            better=local_text(history.game, each.better),
            loss=amount(each.loss),
            doubt=amount(each.doubt),
        )
        for each in review.mistakes
    ] or [_("No decision cost more than these estimates can tell from noise.")]


def swings(history: History, review: Review) -> tuple[list[str], list[list[str]]]:
    """A table's headings and rows."""
    columns = ["", _("Start"), _("Luck"), _("Own choices"), _("Others' choices"), _("End")]
    rows = []
    for seat, name in enumerate(history.names.values()):
        parts = map(_figure, astuple(review.swings[seat])[:3], astuple(review.doubts[seat]))
        first, last = review.chances[0][seat], review.chances[-1][seat]
        rows.append([name, f"{first:.0%}", *parts, f"{last:.0%}"])
    return columns, rows


def _figure(size: float, doubt: float) -> str:
    points, spread = round(100 * size), ceil(100 * doubt)
    if abs(points) > spread:
        return f"{points:+} ± {spread}" if spread else f"{points:+}"
    return _("unclear") if spread else "0"


def caveat(history: History, review: Review) -> str:
    caveat = _(
        "These are a bot's estimates, with draws shared. Two looks at one position differ by "
        "about {noise} points, so the parts need not add up. A part is unclear if it is no larger "
        "than its uncertainty.",
        noise=round(100 * review.noise, 1),
    )
    if not history.game.has_secrets:
        return caveat
    secrets = _(
        "The chances count every secret, and look ahead only by the game's evaluation or by random "
        "play. A decision is judged by what its player knew, and in the game's score if it has one."
    )
    return f"{caveat} {secrets}"
