"""A game as one offline web page. Every position is drawn here, so the script knows no rules."""

import re
from itertools import count
from typing import Any
from urllib.parse import urlencode

import jinja2

from eventcore import History
from eventcore.coach import commentary
from eventcore.coach.review import Review
from eventcore.language import language
from eventcore.log.records import Note, Remark
from eventcore.present import narration
from eventcore.present.svg import SEAT_COLOURS
from eventcore.text import printable
from replays.catalogue import _

POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)
CHART_WIDTH = 1000
MOST_TICKS = 6
LEAST_SHARE = 0.02
DASHES = ("none", "8 4", "2 3", "10 3 2 3")


def page(
    history: History,
    review: Review | None = None,
    at: int | None = None,
    *,
    back: str = "",
    position: str = "",
) -> str:
    """It opens after move `at`, or at the start. `back` is an address to link to.

    With the token of its `position`, the table at `back` is offered each better move to try.
    Without scripts it shows one position, which is `at` or else the last.
    """
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    last, result = len(history.moves), history.result
    still = last if at is None else at
    return templates.get_template("replay.html").render(
        _=_,
        language=language.get(),
        policy=POLICY,
        back=back,
        title=title(history),
        players=[
            {"name": name, "colour": _colour(seat), "has_won": result and seat in result.winners}
            for seat, name in history.names.items()
        ],
        entries=_entries(history),
        still=still,
        panels=history.game.picture_panels(history.state_at(still), history.names),
        text=history.game.draw(history.state_at(still), history.names).plain,
        ending=narration.standing(history, last),
        data={**_positions(history), "start": at or 0},
        review=review and _review(history, review, back, position),
    )


def title(history: History) -> str:
    return str(history.game.title).partition(":")[0]


def _colour(seat: int) -> str:
    return SEAT_COLOURS[(seat - 1) % len(SEAT_COLOURS)]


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
            "told": told.strip() or move,
            "remarks": [_remark(history, each) for each in remarks.get(n, ())],
            "begins_turn": n - 1 in turns,
        }
        for n, (move, told) in enumerate([opening, *moves])
    ]


def _remark(history: History, remark: Remark) -> str:
    """A page has room for a note's own lines."""
    if isinstance(remark, Note):
        return _("Note: {text}", text="\n".join(map(printable, remark.text.splitlines())))
    return narration.remark(history, remark)


def _positions(history: History) -> dict[str, Any]:
    """Most of a board is as it was a move ago, so each distinct part is stored once."""
    game, names = history.game, history.names
    is_picture = bool(game.picture_panels(history.state, names))
    parts: dict[str, int] = {}
    boards = []
    for state in map(history.state_at, range(len(history.moves) + 1)):
        if is_picture:
            panels = [re.split("(?=<g )", panel) for panel in game.picture_panels(state, names)]
        else:
            panels = [game.draw(state, names).plain.splitlines(keepends=True)]
        boards.append([[parts.setdefault(each, len(parts)) for each in panel] for panel in panels])
    return {
        "isPicture": is_picture,
        "parts": [*parts],
        "boards": boards,
        "turns": narration.turn_starts(history),
    }


def _review(history: History, review: Review, back: str, position: str) -> dict[str, Any]:
    last = max(1, len(history.moves))
    shares = [
        (
            name,
            _colour(seat),
            DASHES[(seat - 1) % len(DASHES)],
            [c[seat - 1] for c in review.chances],
        )
        for seat, name in history.names.items()
    ]
    # What the players' chances leave over is the chance that the game beats them all.
    together = max if history.game.cooperative else sum
    left = [max(0, 1 - together(chances)) for chances in review.chances]
    if max(left) >= LEAST_SHARE:
        shares.append((_("Nobody wins"), "#5c6152", "1 4", left))
    lines = [
        {
            "name": name,
            "colour": colour,
            "dashes": dashes,
            "points": " ".join(
                f"{n * CHART_WIDTH / last:.1f},{100 - 100 * chance:.1f}"
                for n, chance in enumerate(chances)
            ),
        }
        for name, colour, dashes, chances in shares
    ]
    gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(each for each in gaps if last / each <= MOST_TICKS)
    numbers = [mistake.n for mistake in review.mistakes] or [0]
    tries = [
        position and f"{back}#{urlencode({'position': position, 'n': each.n, 'move': each.better})}"
        for each in review.mistakes
    ] or [""]
    return {
        "lines": lines,
        "ticks": [(n, f"{n / last:.1%}") for n in range(0, last + 1, gap)],
        "chances": [[round(100 * chance) for chance in share[-1]] for share in shares],
        "mistakes": zip(numbers, tries, commentary.mistakes(history, review), strict=True),
        "swings": commentary.swings(history, review),
        "caveat": commentary.caveat(history, review),
    }
