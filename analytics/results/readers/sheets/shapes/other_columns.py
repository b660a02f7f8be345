"""With a row for each game: whom the columns with no role are about, and which may be a seat."""

import math
import re
from collections.abc import Sequence
from typing import Final

from analytics.results.readers.columns import label
from analytics.results.readers.results import parse_result
from analytics.results.readers.sheets.reading import Unused
from analytics.results.readers.sheets.shapes.body import Body
from analytics.results.readers.sheets.shapes.headings import (
    PARTNER,
    about_a_side,
    side_in,
    stem_of,
    words_of,
)
from analytics.results.readers.sheets.values import is_numeric
from analytics.results.readers.spelling import bare

_OF_TWO: Final = ("colour", "venue", "opponent")
_UNNUMBERED: Final = ("fate", "names", "list")


def extras(
    body: Body, roles: Sequence[str], count: int
) -> tuple[dict[str, int], list[dict[str, int]]]:
    """By key, the columns about the game, and those about each of `count` sides.

    `roles` are those of the sides' own columns, if they have any.
    """
    headings, family = body.layout.headings, body.layout.family
    labels = [side_in(headings[body.roles[role]]) for role in roles]
    sides = {each[:2]: n for n, each in enumerate(labels) if each}
    if family in ("", "number", "ordinal"):
        sides = {("number", n + 1): n for n in range(count)} | sides
    if family == "opponent":
        sides["opponent", 1] = 0
    from_left = sorted(range(len(roles)), key=lambda side: body.roles[roles[side]])
    game: dict[str, int] = {}
    own: list[dict[str, int]] = [{} for _side in range(count)]
    for key, at in body.unused(but=["note"]).items():
        ways = [(sides[side], rest) for side, rest in about_a_side(headings[at]) if side in sides]
        # `Player,Deck,Player,Deck` has the same heading once for each side.
        same = [n for n, heading in enumerate(headings) if heading == headings[at]]
        if len(same) == len(roles) > 1:
            ways.append((from_left[same.index(at)], headings[at].lower()))
        if ways and ways[0][1] not in own[ways[0][0]]:
            own[ways[0][0]][ways[0][1]] = at
        else:
            game[key] = at
    return game, own


def unused(body: Body, own: Sequence[dict[str, int]]) -> list[Unused]:
    """The columns for the checks to look at. `own` are those that `extras` gave to the sides."""
    layout, next_seat = body.layout, _next_seat(body)
    seats = [body.roles[role] for role in layout.numbered("player")]
    patterns = {_pattern(each) for at in seats if stem_of(each := layout.headings[at])}
    of_a_side = {at for each in own for at in each.values()}
    found = []
    for heading, at in body.suspects().items():
        is_next = next_seat.get(f"player{len(seats) + 1}") == at and at not in of_a_side
        roles = {}
        if side := _side_joined(body, at, seats, next_seat):
            roles = {} if f"partner{side}" in body.roles else {f"partner{side}": at}
        elif seats and layout.family not in (*_UNNUMBERED, "opponent"):
            roles = next_seat if at in next_seat.values() else {f"player{len(seats) + 1}": at}
        found.append(
            Unused(
                heading,
                label(layout.headings, at),
                body.sample(at),
                {role: label(layout.headings, n) for role, n in roles.items()},
                _pattern(heading) in patterns,
                is_next,
                0 if at in of_a_side else _room(body, at),
            )
        )
    return found


def _pattern(heading: str) -> str:
    """The same for `red_p1_id` and `red_p2_id`, but not for `Team 1` and `Team`."""
    return re.sub(r"\d+", "0", bare(heading))


def _side_joined(body: Body, at: int, seats: Sequence[int], next_seat: dict[str, int]) -> int:
    """1 or 2, if a player in this column would be that side's partner, and not a third rival."""
    headings = body.layout.headings
    if len(seats) != 2:
        return 0
    shared = [len(words_of(headings[at]) & words_of(headings[seat])) for seat in seats]
    if shared[0] != shared[1] and body.layout.family != "opponent":
        return 1 + (shared[1] > shared[0])
    results = body.sample(body.roles["result"]).used() if "result" in body.roles else ()
    is_for_two = {"score1", "place1", "set1", "partner1", "partner2"} & body.roles.keys() or any(
        written and len(written.scores) == 2 for written in map(parse_result, results)
    )
    has_own_figure = len(next_seat) > 1 and at in next_seat.values()
    if not (PARTNER.search(bare(headings[at])) or (is_for_two and not has_own_figure)):
        return 0
    return 1 + seats.index(max((seat for seat in seats if seat < at), default=min(seats)))


def _room(body: Body, at: int) -> float:
    """A result or a score for each side leaves no room for one more player, but a winner does.

    Over many games that player would have won one, and the winner would be refused as a stranger.
    """
    layout = body.layout
    seats = [body.roles[role] for role in layout.numbered("player")]
    if not seats or layout.family in (*_OF_TWO, *_UNNUMBERED):
        return 0
    if layout.family == "order":
        return math.inf if at == max(seats) + 1 else 0
    if {"result", "score1", "place1", "set1", "partner1"} & body.roles.keys():
        return 0
    return math.log(0.01) / math.log(len(seats) / (len(seats) + 1))


def _next_seat(body: Body) -> dict[str, int]:
    """The roles of the columns that stand where one more player's would, if none is in use."""
    layout = body.layout
    count = len(layout.numbered("player"))
    if count < 2 or layout.family in (*_OF_TWO, *_UNNUMBERED):
        return {}
    last = body.roles[f"player{count}"]
    step = last - body.roles[f"player{count - 1}"]
    roles = {f"player{count + 1}": last + step}
    for figure in ("score", "place") if step > 1 else ():
        if f"{figure}{count}" in body.roles:
            roles[f"{figure}{count + 1}"] = body.roles[f"{figure}{count}"] + step
    if step < 1 or not {*roles.values()} <= {*body.suspects().values()}:
        return {}
    _name, *figures = roles.values()
    if figures:
        cells = [cell for at in figures for cell in body.sample(at).used() if cell]
        return roles if cells and all(map(is_numeric, cells)) else {}
    # Whatever follows the result is far more often about the game.
    endings = [body.roles.get(role, -1) for role in ("result", "winner", "score1", "place1")]
    return roles if max(endings) > last + step else {}
