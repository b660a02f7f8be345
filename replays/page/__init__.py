"""A game as one offline web page. Every position is drawn here, so the script knows no rules."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import jinja2

from eventcore import Event, History
from eventcore.coach.review import Review
from eventcore.log.records import Note, Remark
from eventcore.present import narration, story
from eventcore.present.svg import colour_of
from eventcore.rules.teams import team_numbers
from eventcore.rules.values import Names, Result
from eventcore.safe_text import printable
from eventcore.translation import language
from replays.catalogue import _
from replays.page.reviews import better_positions, findings

POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__, "."),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def page(
    history: History,
    review: Review | None = None,
    at: int | None = None,
    *,
    back: str = "",
    position: str = "",
) -> str:
    """The page's HTML. It opens after move `at`, or by default at the start.

    `back` is the address of a table to link to. If `position` gives that table's token, the page
    offers to try each better move there. Without scripts, the page shows only the position after
    move `at`, or by default the last.
    """
    last, result = len(history.moves), history.result
    still = last if at is None else at
    turns = story.last_turns(history, last)
    played = (
        (*narration.on_board(history, n), story.latest_events(history, n)) for n in range(last + 1)
    )
    boards = _boards(history, chain(played, better_positions(history, review)))
    return TEMPLATES.get_template("replay.html").render(
        _=_,
        language=language.get(),
        policy=POLICY,
        back=back,
        title=title(history),
        players=[
            {"name": name, "colour": colour_of(seat), "has_won": result and seat in result.winners}
            for seat, name in history.names.items()
        ],
        teams=team_numbers(history.teams),
        colour_of=colour_of,
        turns=turns,
        entries=[*_entries(history)],
        still=still,
        panels=story.panels_at(history, still),
        text=history.game.draw(*narration.on_board(history, still)).plain,
        ending=narration.standing(history, last),
        data={**boards, "turns": [t.first - 1 for t in turns], "start": at or 0},
        review=review and findings(history, review, back, position),
    )


def title(history: History) -> str:
    return str(history.game.title).partition(":")[0]


def _entries(history: History) -> Iterator[dict[str, Any]]:
    """What is told of the set-up, and then of each move. The result is left to the verdict."""
    remarks = narration.remarks(history)
    side = [narration.whose_side(history)] if history.header.side is not None else []
    opening = " ".join([*side, narration.told(history, history.setup_events)]).strip()
    moves = [
        narration.told(history, (each for each in move.events if not isinstance(each, Result)))
        or narration.who_did(history, move)
        for move in history.moves
    ]
    for n, told in enumerate([opening or _("Set-up"), *moves]):
        said = (each for each in remarks.get(n, ()) if each != history.declared)
        yield {"told": told, "remarks": [_remark(history, each) for each in said]}


def _remark(history: History, remark: Remark) -> str:
    """Unlike a terminal's line, a page keeps the line breaks of a note."""
    if isinstance(remark, Note):
        return _("Note: {text}", text="\n".join(map(printable, remark.text.splitlines())))
    return narration.remark(history, remark)


def _boards(
    history: History, positions: Iterable[tuple[Any, Names, list[Event]]]
) -> dict[str, Any]:
    """Most of a board is as it was a move ago, so each distinct part is stored once."""
    game = history.game
    is_picture = bool(game.picture_panels(history.state, history.names))
    parts: dict[str, int] = {}
    boards = []
    for state, names, events in positions:
        if is_picture:
            panels = [re.split("(?=<g )", each) for each in game.panels_after(state, names, events)]
        else:
            panels = [game.draw(state, names).plain.splitlines(keepends=True)]
        boards.append([[parts.setdefault(each, len(parts)) for each in panel] for panel in panels])
    return {"isPicture": is_picture, "parts": [*parts], "boards": boards}
