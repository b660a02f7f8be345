"""Finds the row of headings, and checks the roles that they suggest against the cells below."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from analytics.catalogue import _
from analytics.results.readers.columns import SETTINGS, several
from analytics.results.readers.results import CHESS, parse_result
from analytics.results.readers.sheets.cells.table import Line
from analytics.results.readers.sheets.reading import RolesInDoubt
from analytics.results.readers.sheets.shapes.headings import roles_of
from analytics.results.readers.sheets.shapes.roles import GROUPING, HeadingRow, Layout, Roles
from analytics.results.readers.sheets.values import is_numeric, mark
from analytics.results.readers.spelling import bare, folded, tidy
from eventcore.errors import BadInput


def find_layout(rows: Sequence[Line], columns: Mapping[str, str]) -> Layout | None:
    """None unless the first row's headings say who played and how it ended."""
    (line, cells), *below = rows
    headings = [tidy(cell) for cell in cells]
    given = _given(headings, columns)
    if given is None:
        return None
    is_three = line == 1 and len(cells) > 2 and not any(cells[3:])
    if layout := HeadingRow(line, headings, given, columns).layout():
        layout = _borne_out(layout, below, columns)
    elif is_three and (result := parse_result(cells[2])) and result.scores:
        roles = {"player1": 0, "player2": 1, "result": 2}
        layout = Layout("game rows", 0, [""] * len(cells), roles)
    return layout and _with_every_role(layout, given)


def _with_every_role(layout: Layout, given: Roles) -> Layout:
    """No role that the user gave is dropped in silence. Some, such as `loser`, change names."""
    dropped = {
        role: at
        for role, at in given.items()
        if at not in layout.roles.values() or layout.roles.get(role, at) != at
    }
    said = replace(layout, roles=dropped).described()
    if dropped.keys() - {*GROUPING, "note", "team", "seat"}:
        raise RolesInDoubt(
            _(
                "{dropped} cannot be used when the columns are read as {roles}",
                dropped=said,
                roles=layout.described(),
            )
        )
    return replace(layout, idle=said)


def _borne_out(layout: Layout, rows: Sequence[Line], given: Mapping[str, str]) -> Layout | None:
    """Some headings mean two things, and the cells below them tell which."""
    roles, has_player_rows = layout.roles, layout.shape == "player rows"

    def guessed(role: str) -> list[str]:
        if role not in roles or role in given:
            return []
        heading = layout.headings[roles[role]]
        return [
            text for _line, cells in rows if (text := tidy(cells[roles[role]])) not in ("", heading)
        ]

    if not has_player_rows and "winner" not in given and "result" in roles:
        # Results such as 1-0 say it all, so a winner that is no player is about something else.
        results = [parse_result(cell) for _line, cells in rows if (cell := cells[roles["result"]])]
        names = {cells[roles[role]] for role in layout.numbered("player") for _line, cells in rows}
        is_chess = results and all(result and result.scores in CHESS for result in results)
        if is_chess and names.isdisjoint(guessed("winner")):
            roles.pop("winner", None)
    if layout.family == "colour" and guessed("score1") and "result" in roles:
        # A pairing list has each player's points so far on either side of the result.
        left, right = sorted((roles["score1"], roles["score2"]))
        if left < roles["result"] < right:
            del roles["score1"], roles["score2"]
    if any(mark(cell) is None for cell in guessed("finished")):
        del roles["finished"]
    if len(ids := guessed("match")) > 1:
        is_vague = bare(layout.headings[roles["match"]]) in ("id", "uuid")
        if is_vague and len(set(ids)) == len(ids):
            del roles["match"]
    if titles := guessed("game"):
        counts = all(re.fullmatch(r"(?i)(?:game|g|juego|partida)?\W*\d+", t) for t in titles)
        if counts or {*titles} <= {"GM", "IM", "FM", "CM", "WGM", "WIM", "WFM"}:
            index = roles.pop("game")
            if has_player_rows and counts:
                roles.setdefault("table" if "match" in roles else "match", index)
    if "winner" in roles and "sets" not in given and not all(map(parse_result, guessed("set1"))):
        for role in layout.numbered("set"):
            del roles[role]
    if _is_a_game(layout, rows):
        return Layout(
            layout.shape, layout.line - 1, [""] * len(layout.headings), roles, layout.family
        )
    # Under `1st` and `2nd` there may be the scores of two halves.
    if layout.family == "order" and (firsts := guessed("player1")) and "wins" not in given:
        return None if all(map(is_numeric, firsts)) else layout
    return layout


def _is_a_game(layout: Layout, rows: Sequence[Line]) -> bool:
    """Whether the supposed headings are the first game of a sheet that has none."""
    headings, roles = layout.headings, layout.roles
    result = parse_result(headings[roles["result"]]) if "result" in roles else None
    figures = [headings[at] for role, at in roles.items() if role.startswith(("score", "place"))]
    if result and result.meaning in ("scores", "draw"):
        return True
    if figures and all(map(is_numeric, figures)) and layout.family != "names":
        return True
    players = [at for role, at in roles.items() if role.startswith("player")]
    own = {headings[at] for at in players}
    if "winner" in roles and headings[roles["winner"]] in own - {""}:
        return True
    if any(map(roles_of, own)):
        return False
    below = [cells for _line, cells in rows if [*map(tidy, cells)] != headings]
    shared = [at for role, at in roles.items() if role in GROUPING and headings[at]]
    return any(cells[at] == headings[at] for cells in below for at in shared) or any(
        cells[at] in own for cells in below for at in players if cells[at]
    )


def wanted(columns: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each role that the user gave a heading for."""
    pairs = []
    for role, text in columns.items():
        if role in ("scores", "sets"):
            pairs += [(f"{role[:-1]}{n}", part) for n, part in enumerate(several(text), 1)]
        elif text and role not in SETTINGS:
            pairs.append((role, text))
    return pairs


def _given(headings: list[str], columns: Mapping[str, str]) -> Roles | None:
    found = {role: index_of(headings, heading) for role, heading in wanted(columns)}
    given = {role: index for role, index in found.items() if index is not None}
    return given if len(given) == len(found) else None


def index_of(headings: list[str], heading: str) -> int | None:
    """A column by its heading, or as `#3` by its place."""
    for spelling in (tidy, folded, bare):
        found = [at for at, each in enumerate(headings) if spelling(each) == spelling(heading)]
        if heading[:1] == "#" and heading[1:].isdecimal() and not (found and spelling is tidy):
            at = int(heading[1:9]) - 1
            return at if 0 <= at < len(headings) and sum(map(bool, headings)) > 1 else None
        if len(found) > 1 and spelling(heading):
            raise BadInput(
                _(
                    "two columns are called {heading}; name one by place, as #{column}",
                    heading=heading,
                    column=found[0] + 1,
                )
            )
        if found and spelling(heading):
            return found[0]
    return None
