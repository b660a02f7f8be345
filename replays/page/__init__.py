"""A game as one offline web page. Every position is drawn here, so the script knows no rules."""

import re
from typing import Any

import jinja2

from eventcore import History
from eventcore.coach import commentary
from eventcore.coach.review import Review
from eventcore.language import language
from eventcore.present import narration
from eventcore.present.svg import SEAT_COLOURS
from replays.catalogue import _

CHART_WIDTH = 1000
DASHES = ("none", "8 4", "2 3", "10 3 2 3")


def page(history: History, review: Review | None = None) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("replay.html").render(
        language=language.get(),
        title=str(history.game.title).partition(":")[0],
        players=history.names.values(),
        entries=_entries(history),
        data=_positions(history),
        review=review and _review(history, review),
        words={
            "first": _("First move"),
            "back": _("Back one move"),
            "play": _("Play"),
            "pause": _("Pause"),
            "next": _("Forward one move"),
            "last": _("Last move"),
            "move": _("Move"),
            "keys": _("Keys: ← → move, ↑ ↓ turn, space plays. The address links to this move."),
            "chances": _("Estimated chances of winning"),
            "mistakes": _("Costliest decisions"),
            "swings": _("Where each player's swing came from, in points"),
        },
    )


def _entries(history: History) -> list[dict[str, Any]]:
    remarks, turns = narration.remarks(history), {*narration.turn_starts(history)}
    side = [narration.whose_side(history)] if history.header.side is not None else []
    opening = (_("Set-up"), " ".join([*side, narration.told(history, history.setup_events)]))
    moves = [
        (
            f"{narration.mover(history, move)}: {narration.move_text(history, move)}",
            narration.told(history, move.events),
        )
        for move in history.moves
    ]
    return [
        {
            "move": move,
            "told": told,
            "remarks": [narration.remark(history, each) for each in remarks.get(n, ())],
            "begins_turn": n - 1 in turns,
        }
        for n, (move, told) in enumerate([opening, *moves])
    ]


def _positions(history: History) -> dict[str, Any]:
    """Most of a board is as it was a move ago, so each distinct part is stored once."""
    game, names = history.game, history.names
    numbers = range(len(history.moves) + 1)
    is_picture = game.picture(history.state, names) is not None
    parts: dict[str, int] = {}
    boards = []
    for state in map(history.state_at, numbers):
        if is_picture:
            pieces = re.split("(?=<g )", game.picture(state, names) or "")
        else:
            pieces = game.draw(state, names).plain.splitlines(keepends=True)
        boards.append([parts.setdefault(piece, len(parts)) for piece in pieces])
    return {
        "isPicture": is_picture,
        "parts": [*parts],
        "boards": boards,
        "ending": narration.standing(history, len(history.moves)),
        "turns": narration.turn_starts(history),
    }


def _review(history: History, review: Review) -> dict[str, Any]:
    step = CHART_WIDTH / max(1, len(history.moves))
    lines = [
        {
            "name": name,
            "colour": SEAT_COLOURS[(seat - 1) % len(SEAT_COLOURS)],
            "dashes": DASHES[(seat - 1) % len(DASHES)],
            "points": " ".join(
                f"{n * step:.1f},{100 - 100 * chances[seat - 1]:.1f}"
                for n, chances in enumerate(review.chances)
            ),
        }
        for seat, name in history.names.items()
    ]
    numbers = [mistake.n for mistake in review.mistakes] or [0]
    return {
        "lines": lines,
        "chances": [[round(100 * chance) for chance in each] for each in review.chances],
        "mistakes": zip(numbers, commentary.mistakes(history, review), strict=True),
        "swings": commentary.swings(history, review),
        "caveat": commentary.caveat(review),
    }
