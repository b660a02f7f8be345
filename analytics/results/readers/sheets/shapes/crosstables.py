"""A row for each player, with a column for each round or for each opponent.

Every game is there twice, once in the row of each player, and the two cells must agree.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Final

import msgspec
import numpy as np
from msgspec import Struct

from analytics.catalogue import _
from analytics.results.readers.results import parse_result
from analytics.results.readers.sheets.cells.column import Column, on_line
from analytics.results.readers.sheets.cells.table import Line, Tab
from analytics.results.readers.sheets.reading import About, Reading, Seats
from analytics.results.readers.sheets.shapes.codes import NIL_REASONS, code, nil_in_doubt
from analytics.results.readers.sheets.shapes.headings import roles_of
from analytics.results.readers.sheets.values import is_numeric, name
from analytics.results.readers.spelling import bare, folded, is_bye, quoted, tidy
from eventcore.errors import BadInput
from eventcore.translation import Phrase

_ROUND: Final = re.compile(r"(?:r|rd|rnd|round|ronda)?(\d\d?)(?:r|rd|rnd|round|ronda|aronda)?")
_POINTS: Final = {
    **dict.fromkeys(("1", "w", "+"), 1.0),
    **dict.fromkeys(("0.5", "d", "="), 0.5),
    **dict.fromkeys(("0", "l", "-"), 0.0),
}
_RESULT: Final = r"1/2|0?[.,]5|[10½=+-]"
MEETING: Final = re.compile(rf"(?P<rival>\d{{1,4}})(?P<colour>[wbsn])(?P<result>{_RESULT})?")
"""As Swiss-Manager writes it: `4w1` is a win with White against number 4."""
_RESULT_FIRST: Final = re.compile(
    r"(?P<result>[wdlxf+=-])(?P<colour>[wb])?(?P<rival>\d{1,4})(?P<after>[wb])?"
)
_SAT_OUT: Final = {"-1": 1.0, "b": 1.0, "-½": 0.5, "h": 0.5, "-0": 0.0, "u": 0.0, "z": 0.0}
_FORFEITS: Final = {"x": 1.0, "f": 0.0}
_NUMBERS: Final = (
    *("no", "n", "nr", "sno", "num", "pair"),
    *("rk", "rank", "pos", "pl", "place", "puesto", ""),
)
_FIGURES: Final = ("wins", "losses", "draws", "lost", "drawn", "games", "byes", "sum", "suma")
_BLANK: Final = re.compile(r"(?i)[\Wx_]*")
_DIAGONAL: Final = re.compile(r"(?i)[\Wx_0]*")


class Entry(Struct, frozen=True):
    """One cell: a game as one of its players had it. Players go by their rows, from 0."""

    own: int
    rival: int | None
    nth: int
    """The round, or in a grid which of their games it was."""
    points: float | None
    reason: str = ""
    is_first: bool | None = None
    scores: tuple[float, ...] = ()
    is_nil: bool = False
    """Whether the rival has no points either."""


class Crosstable(Struct, frozen=True):
    line: int
    headings: list[str]
    player: int
    """The column of the names."""
    columns: dict[int, int]
    """For each column of results, its round; or in a grid, the row of its opponent."""
    is_grid: bool
    has_colour_rows: bool = False
    """US Chess gives each player a second row, with the colour for each round."""


def find_crosstable(rows: Sequence[Line]) -> Crosstable | None:
    if table := _of_us_chess(rows):
        return table
    (line, headings), *below = rows
    below = _players(below, headings)
    if len(below) < 2:
        return None
    keys = [folded(heading) for heading in headings]
    named = [at for at, each in enumerate(headings) if {"player", "team"} & roles_of(each)]
    for at in dict.fromkeys([*named, *range(min(3, len(headings)))]):
        names = [folded(cells[at]) for _line, cells in below]
        if not all(names) or all(map(is_numeric, names)):
            continue
        for labels in names, [str(n + 1) for n in range(len(names))]:
            if len({*labels}) == len(labels) and {*labels} <= {*keys}:
                columns = {keys.index(label): row for row, label in enumerate(labels)}
                if all(_DIAGONAL.fullmatch(below[row][1][n]) for n, row in columns.items()):
                    return Crosstable(line, headings, at, columns, True)
        rounds = {
            n: int(found[1]) for n, h in enumerate(headings) if (found := _ROUND.fullmatch(bare(h)))
        }
        cells = [cell for _line, row in below for n in rounds if (cell := _plain(row[n]))]
        if at in named and _are_meetings(cells, len(below)):
            return Crosstable(line, headings, at, rounds, False)
    return None


def _of_us_chess(rows: Sequence[Line]) -> Crosstable | None:
    """Its headings take two rows as well: `Round` stands above each round's number."""
    if len(rows) < 2 or [*map(bare, rows[0][1][:2])] != ["pair", "playername"]:
        return None
    (_line, headings), (line, numbers), *_below = rows
    rounds = {
        at: int(number[:9])
        for at, number in enumerate(numbers)
        if bare(headings[at]) == "round" and number.isdecimal()
    }
    return Crosstable(line, headings, 1, rounds, False, True) if rounds else None


def _with_colours(rows: list[Line], table: Crosstable) -> list[Line]:
    """One row for each player, in which `W  39` above `B` has become `W  39b`."""
    players: list[Line] = []
    for line, cells in rows:
        if cells[0].isdecimal() or not players:
            players.append((line, cells))
            continue
        above = players[-1][1]
        for at in table.columns:
            if cells[at] not in ("", "W", "B"):
                raise on_line(line, _("{cell} is not a colour, W or B", cell=quoted(cells[at])))
            above[at] += cells[at] if re.search("[1-9]", above[at]) else ""
    return players


def _are_meetings(cells: list[str], players: int) -> bool:
    """`+2` and `-3` may also be golf scores, so each must be the number of a player."""
    meetings = [found for found in map(_meeting, cells) if found]
    if 4 * sum(not is_numeric(each[0]) for each in meetings) > len(cells):
        return True
    is_signed = 2 * len(meetings) > len(cells) and any(cell[0] == "+" for cell in cells)
    return is_signed and all(int(each["rival"]) <= players for each in meetings)


def read_crosstable(tab: Tab, table: Crosstable, nil: str | None) -> Reading:
    """`nil` is what the user said that 0-0 means, if anything."""
    rows = _players(tab.below(table.line), table.headings)
    if table.has_colour_rows:
        rows = _with_colours(rows, table)
    names = [name(cells[table.player]) for _line, cells in rows]
    numbers = _numbers(table, rows)
    if table.is_grid:
        _refuse_cut_grid(table, rows)
    # Where a win is written +4, -1 is a loss to number 1 and no bye.
    is_signed = any(
        row[at].startswith("+") and row[at][1:] for _line, row in rows for at in table.columns
    )
    sat_out = {text: points for text, points in _SAT_OUT.items() if text != "-1" or not is_signed}
    if table.has_colour_rows:
        sat_out |= _FORFEITS
    entries: list[Entry] = []
    for own, (line, cells) in enumerate(rows):
        for at, nth in table.columns.items():
            try:
                if not table.is_grid:
                    entries += _in_round(own, nth, cells[at], numbers, sat_out)
                elif nth != own:
                    entries += _against(own, nth, cells[at])
            except BadInput as error:
                raise on_line(line, error) from None
    games = sorted(_once_each(entries, rows, names), key=lambda entry: entry.nth)
    games = [*_settle_nils(games, table, rows, nil)]
    said = (
        _.later("read as a grid, in which a cell is the result of its row's player")
        if table.is_grid
        else _.later("read as a cross-table, with a column for each round")
    )
    return _reading(games, table, rows, names, said)


def _players(rows: Sequence[Line], headings: list[str]) -> list[Line]:
    """A row with one cell is a caption or a footnote, unless a grid has a column for it."""
    return [
        row
        for row in rows
        if (sum(map(bool, row[1])) > 1 or "".join(row[1]) in headings[1:])
        and row[1] != headings
        and "total" not in map(bare, row[1][:2])
    ]


def _refuse_cut_grid(table: Crosstable, rows: list[Line]) -> None:
    """A column of results right beside the others is an opponent whose row is missing."""
    for at in {n + 1 for n in table.columns} - {*table.columns, table.player, len(table.headings)}:
        heading, cells = table.headings[at], [row[at] for _line, row in rows if row[at]]
        is_figure = roles_of(heading) or len(heading) < 3 or bare(heading) in _FIGURES
        are_results = all(code(c) in _POINTS or re.fullmatch(r"\d+[-:]\d+", c) for c in cells)
        if cells and are_results and (heading.isdecimal() or not is_figure):
            raise BadInput(
                _("{name} has a column but no row; the grid must be whole", name=quoted(heading))
            )


def _numbers(table: Crosstable, rows: list[Line]) -> dict[int, int]:
    """The row of each number that a cell may name. Those who share a rank go by their place."""
    for word in _NUMBERS:
        for at, heading in enumerate(table.headings):
            cells = [row[at].rstrip(".") for _line, row in rows]
            if (
                bare(heading) == word
                and all(map(str.isdecimal, cells))
                and len({*cells}) == len(cells)
            ):
                return {int(cell[:9]): row for row, cell in enumerate(cells)}
    return {row + 1: row for row in range(len(rows))}


def _plain(cell: str) -> str:
    return "".join(cell.lower().replace("−", "-").lstrip("'").split())


def _meeting(text: str) -> re.Match[str] | None:
    return MEETING.fullmatch(text) or _RESULT_FIRST.fullmatch(text)


def _in_round(
    own: int, round: int, cell: str, numbers: dict[int, int], sat_out: dict[str, float]
) -> Iterator[Entry]:
    text = _plain(cell)
    if not text.strip("-0") and text != "-0":
        return
    due = sat_out.get(letter := re.sub(r"(?<=[a-z])[-0]+$", "", text))
    if due is not None or is_bye(cell):
        due = 1.0 if due is None else due
        reason = "no-show" if letter in _FORFEITS else "bye" if due == 1 else "absent"
        yield Entry(own, None, round, due, reason)
        return
    if not (found := _meeting(text)):
        raise BadInput(_("{cell} is not a round's game, such as 4w1 or W4", cell=quoted(cell)))
    if int(found["rival"]) not in numbers:
        raise BadInput(
            _(
                "{cell} is a game against number {number}, who has no row; the cross-table must "
                "be whole",
                cell=quoted(cell),
                number=found["rival"],
            )
        )
    result, colour = found["result"], found["colour"] or found.groupdict().get("after")
    is_forfeit = result in (("+", "-") if found.re is MEETING else _FORFEITS)
    points = _FORFEITS.get(result, _POINTS.get(code(result or "")))
    reason = "no-show" if is_forfeit else "no result" if points is None else ""
    yield Entry(
        own, numbers[int(found["rival"])], round, points, reason, colour == "w" if colour else None
    )


def _against(own: int, rival: int, cell: str) -> Iterator[Entry]:
    if _BLANK.fullmatch(cell) and cell not in ("+", "=") and "½" not in cell:
        return
    written = parse_result(cell)
    if written and len(written.scores) == 2:
        yield Entry(own, rival, 0, None, scores=written.scores)
        return
    for nth, part in enumerate(cell.split()):
        if code(part) not in _POINTS:
            raise BadInput(
                _("{cell} is not a result in a grid, such as 1, ½, 0, W or 3-1", cell=quoted(cell))
            )
        yield Entry(own, rival, nth, _POINTS[code(part)], "no-show" if part in "+-" else "")


def _once_each(entries: list[Entry], rows: list[Line], names: list[str]) -> Iterator[Entry]:
    cells = {(each.own, each.rival, each.nth): each for each in entries}
    others = {
        each: cells.get((each.rival or 0, each.own, each.nth))
        for each in entries
        if each.rival is not None
    }
    agreed = [
        own.scores == other.scores[::-1]
        for own, other in others.items()
        if other and len({*own.scores}) > 1
    ]
    # A league's grid has the home game in one cell, and the away game in the other.
    is_home_and_away = 2 * sum(agreed) <= len(agreed) > 0
    for each in entries:
        other = others.get(each)
        if each.rival is None or (each.scores and is_home_and_away):
            yield msgspec.structs.replace(each, is_first=True if each.scores else None)
        elif other is None and not each.nth:
            yield each
        elif other is None or not _agree(each, other):
            raise on_line(
                rows[each.own][0],
                _(
                    "{name}'s game against {rival} is not the same in the row of {rival}, on "
                    "line {line}",
                    name=names[each.own],
                    rival=names[each.rival],
                    line=rows[each.rival][0],
                ),
            )
        elif each.is_first or (not other.is_first and each.own < each.rival):
            yield msgspec.structs.replace(each, is_nil=each.points == other.points == 0)


def _settle_nils(
    games: list[Entry], table: Crosstable, rows: list[Line], nil: str | None
) -> Iterator[Entry]:
    """Both players of a round's pairing get 0 if neither came, but a grid starts full of zeros."""
    has_draws = any(len({*game.scores}) == 1 and any(game.scores) for game in games)
    for game in games:
        if game.is_nil:
            meaning = nil or ("unplayed" if table.is_grid else "no-show")
        elif game.scores == (0, 0):
            meaning = nil or ("draw" if has_draws else "")
        else:
            yield game
            continue
        if not meaning:
            raise on_line(rows[game.own][0], nil_in_doubt())
        reason = NIL_REASONS.get(meaning, "")
        yield msgspec.structs.replace(
            game, reason=reason, points=0.0 if reason else 0.5, is_nil=bool(reason)
        )


def _agree(own: Entry, other: Entry) -> bool:
    if own.points is None or other.points is None:
        return own.points == other.points and own.scores == other.scores[::-1]
    return own.points + other.points == 1 or (own.points == other.points == 0)


def _reading(
    games: list[Entry], table: Crosstable, rows: list[Line], names: list[str], said: Phrase
) -> Reading:
    lines = np.array([rows[game.own][0] for game in games], int)
    keys = {
        at: tidy(each).lower()
        for at, each in enumerate(table.headings)
        if each and at not in (table.player, *table.columns)
    }
    extras = [{key: cells[at] for at, key in keys.items() if cells[at]} for _line, cells in rows]
    texts = [msgspec.json.encode(each).decode() if each else "" for each in extras]
    seats: list[tuple[int, float | None, float | None]] = []
    for game in games:
        own, other = game.scores or (None, None)
        seats.append((game.own, game.points, own))
        if game.rival is not None:
            points = game.points if game.points is None or game.is_nil else 1 - game.points
            seats.append((game.rival, points, other))
    sizes = np.array([1 + (game.rival is not None) for game in games], int)
    seat_lines, nothing = lines.repeat(sizes), Column.all("", lines)
    rounds = nothing if table.is_grid else Column.of((str(game.nth) for game in games), lines)
    return Reading(
        Seats(
            Column.of((names[seat[0]] for seat in seats), seat_lines),
            np.array([seat[1] for seat in seats], float),
            np.array([seat[2] for seat in seats], float),
            np.full(len(seats), np.nan),
            Column.all("", seat_lines),
            Column.of((texts[seat[0]] for seat in seats), seat_lines),
        ),
        About(nothing, nothing, rounds, nothing, nothing, nothing),
        sizes,
        Column.of((game.reason for game in games), lines),
        np.zeros(len(games), bool),
        np.array([bool(game.is_first) for game in games], bool),
        [said],
    )
