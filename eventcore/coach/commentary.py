"""A review in words, for the terminal and the browser alike."""

from msgspec.structs import astuple

from eventcore.bots.search.goal import goal_of
from eventcore.coach.review import Review
from eventcore.language import _
from eventcore.log.history import History
from eventcore.rules.notation import local_text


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
    columns = [
        "",
        _("Start"),
        _("Chance"),
        _("Own choices"),
        _("Others'"),
        _("Unexplained"),
        _("End"),
    ]
    seats = zip(
        history.names.values(), review.chances[0], review.swings, review.chances[-1], strict=True
    )
    return columns, [
        [
            name,
            f"{first:.0%}",
            *(f"{round(100 * part):+}" for part in astuple(swing)),
            f"{last:.0%}",
        ]
        for name, first, swing, last in seats
    ]


def caveat(history: History, review: Review) -> str:
    caveat = _(
        "These are a bot's estimates, with draws shared. Two looks at one position differ by "
        "about {noise} points, and those differences add up to the unexplained part.",
        noise=round(100 * review.noise, 1),
    )
    if not history.game.has_secrets:
        return caveat
    secrets = _(
        "The chances count every secret, and look ahead only by the game's evaluation or by random "
        "play. A decision is judged by what its player knew, and in the game's score if it has one."
    )
    return f"{caveat} {secrets}"
