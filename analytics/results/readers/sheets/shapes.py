"""Reads a sheet of either shape, and says how."""

import re
from collections.abc import Iterator

from analytics.catalogue import Later, Wording, _
from analytics.results.plays import LeftOut, Remark, Row
from analytics.results.readers.columns import spoken
from analytics.results.readers.results import CHESS, parse_result
from analytics.results.readers.sheets.across import Across
from analytics.results.readers.sheets.down import Down
from analytics.results.readers.sheets.layout import GROUPING_WORDS
from analytics.results.readers.sheets.sheet import Sheet
from analytics.results.readers.words import bare
from eventcore.text import printable


def read_sheet(sheet: Sheet) -> Iterator[Row]:
    _correct_by_content(sheet)
    shape = Down(sheet) if sheet.layout.shape == "down" else Across(sheet)
    said = [_described(sheet), *shape.assumptions()]
    if sparse := sheet.once_a_block:
        roles = Later(lambda: _(" or ").join(str(GROUPING_WORDS[role]) for role in sparse))
        said.append(_.later("an empty {roles} is the one above", roles=roles))
    yield Remark(Later(lambda: "; ".join(map(str, said))))
    yield from shape.rows()
    yield from (LeftOut(line, "total", detail) for line, detail in sheet.totals.items())
    yield from sheet.dates.doubts()


def _correct_by_content(sheet: Sheet) -> None:
    """Some headings mean two things, and the cells below them tell which."""
    roles, given = sheet.roles, sheet.columns
    is_down = sheet.layout.shape == "down"
    if not is_down and "winner" in roles and "winner" not in given:
        # Results such as 1-0 say it all, so the column may be about something else.
        results = [parse_result(text) for text in sheet.sample("result")]
        if results and all(result and result.scores in CHESS for result in results):
            del roles["winner"]
    if "match" in roles and "match" not in given and len(ids := sheet.sample("match")) > 1:
        is_vague = bare(sheet.layout.headings[roles["match"]]) in ("id", "uuid")
        if is_vague and len(set(ids)) == len(ids):
            del roles["match"]
    if "game" in roles and "game" not in given:
        titles = sheet.sample("game")
        counts = all(re.fullmatch(r"(?i)(?:game|g|juego|partida)?\W*\d+", t) for t in titles)
        is_chess_title = titles and {*titles} <= {"GM", "IM", "FM", "CM", "WGM", "WIM", "WFM"}
        if counts or is_chess_title:
            index = roles.pop("game")
            if is_down and titles and counts:
                roles.setdefault("table" if "match" in roles else "match", index)


def _described(sheet: Sheet) -> Wording:
    layout = sheet.layout
    if not layout.headings:
        return _.later("read as first, second and result, with no headings")
    names = {"player1": "winner", "player2": "loser"} if layout.family == "fate" else {}
    roles = ", ".join(
        f"{names.get(role) or spoken(role)}={printable(layout.headings[index]) or f'#{index + 1}'}"
        for role, index in sorted(sheet.roles.items(), key=lambda pair: pair[1])
    )
    if layout.shape == "down":
        return _.later("read with a row for each player: {roles}", roles=roles)
    return _.later("read with a row for each game: {roles}", roles=roles)
