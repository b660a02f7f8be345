"""A review on the replay page: the chart of the chances, and the costliest decisions on it."""

from collections.abc import Iterator
from itertools import count
from typing import Any, Final
from urllib.parse import urlencode

from eventcore import Event, History
from eventcore.bots.search.goal import Scores
from eventcore.coach import commentary
from eventcore.coach.review import Mistake, Review
from eventcore.present import story
from eventcore.present.narration import seat_names
from eventcore.present.svg import colour_of
from eventcore.rules.values import Names
from eventcore.translation import all_of
from replays.catalogue import _

CHART_WIDTH: Final = 1000
MOST_TICKS: Final = 6
PIN_GAP: Final = 0.12
"""Of the chart's width: a pin's own width on the narrowest phone."""
LEAST_SHARE: Final = 0.02
DASHES: Final = ("none", "8 4", "2 3", "10 3 2 3")


def better_positions(
    history: History, review: Review | None
) -> Iterator[tuple[Any, Names, list[Event]]]:
    """The position that each better move would have left, and the latest events before it."""
    game = history.game
    for each in review.mistakes if review else ():
        state, move = history.state_at(each.n - 1), game.moves_by_text[each.better]
        events = game.decide_for(state, each.seat, move)
        names = seat_names(history, each.n - 1)
        yield game.fold(state, events), names, [*story.latest_events(history, each.n - 1), *events]


def findings(history: History, review: Review, back: str, position: str) -> dict[str, Any]:
    last = max(1, len(history.moves))
    gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(each for each in gaps if last / each <= MOST_TICKS)
    pins = _spread({each.n: (each.n - 1) / last for each in review.mistakes})
    return {
        "lines": [*_lines(history, review)],
        "ticks": [(n, f"{n / last:.1%}") for n in range(0, last + 1, gap)],
        "mistakes": [
            _mistake(history, review, each, back, position) | {"pin": pins[each.n]}
            for each in review.mistakes
        ],
        "tells_chances": commentary.tells_chances(history.game),
        "no_mistakes": commentary.no_mistakes(),
        "causes": [*commentary.causes(history, review)],
        "caveat": commentary.caveat(history, review),
    }


def _spread(places: dict[int, float]) -> dict[int, float]:
    """Moves the pins apart until none covers another, keeping them in order and over the chart."""
    spread, edge = {}, -PIN_GAP
    for later, n in reversed([*enumerate(sorted(places, reverse=True))]):
        spread[n] = edge = min(max(places[n], edge + PIN_GAP), 1 - later * PIN_GAP)
    return spread


def _steady(history: History, review: Review) -> Iterator[Scores]:
    """The chances, held level through a run of draws such as a deal, where they are only noise."""
    drawn = {move.n for move in history.moves if move.by == "chance"}
    held = review.chances[0]
    for n, chances in enumerate(review.chances):
        held = held if {n, n + 1} <= drawn else chances
        yield held


def _lines(history: History, review: Review) -> Iterator[dict[str, Any]]:
    teams = history.teams or [[seat] for seat in history.names]
    steady = [*_steady(history, review)]
    shares = [[chances[team[0] - 1] for chances in steady] for team in teams]
    for n, team in enumerate(teams):
        name = all_of(seat_names(history)[seat] for seat in team)
        yield _line(name, colour_of(team[0]), DASHES[n % len(DASHES)], shares[n])
    # What the players' chances leave over is the chance that the game beats them all.
    together = max if history.game.cooperative else sum
    left = [max(0.0, 1 - together(each)) for each in zip(*shares, strict=True)]
    if max(left) >= LEAST_SHARE:
        yield _line(_("Nobody wins"), "#5c6152", "1 4", left)


def _line(name: str, colour: str, dashes: str, chances: list[float]) -> dict[str, Any]:
    step = CHART_WIDTH / max(1, len(chances) - 1)
    return {
        "name": name,
        "colour": colour,
        "dashes": dashes,
        "points": " ".join(f"{n * step:.1f},{100 - 100 * y:.1f}" for n, y in enumerate(chances)),
        "percents": [round(100 * chance) for chance in chances],
    }


def _mistake(
    history: History, review: Review, mistake: Mistake, back: str, position: str
) -> dict[str, Any]:
    n, trial = mistake.n, {"position": position, "n": mistake.n, "move": mistake.better}
    return {
        "n": n,
        "played": mistake.move,
        "better": mistake.better,
        "lesson": commentary.lesson(history, mistake),
        "colour": colour_of(mistake.seat),
        "x": round(CHART_WIDTH * (n - 1) / len(history.moves), 1),
        "y": round(100 - 100 * review.chances[n - 1][mistake.seat - 1], 1),
        "to_try": position and f"{back}#{urlencode(trial)}",
    }
