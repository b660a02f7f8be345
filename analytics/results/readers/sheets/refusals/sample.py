"""What the columns of a refused sheet seem to hold, going by its first rows."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Final

from analytics.results.readers.results import parse_result
from analytics.results.readers.sheets.cells.table import MAX_TITLE_ROWS, Line
from analytics.results.readers.sheets.shapes.headings import roles_of, words_of
from analytics.results.readers.sheets.shapes.layout import index_of, wanted
from analytics.results.readers.sheets.shapes.roles import GROUPING
from analytics.results.readers.sheets.values import TIME, is_numeric, mark, name
from analytics.results.readers.spelling import bare, folded, tidy

_MOST_COLUMNS: Final = 40
_MOST_ROWS: Final = 200
_SIDE: Final = re.compile(r"\d+|(?<![a-z])[ab](?![a-z])")
_SEAT: Final = re.compile(r"player\d")
_NO_SCORE: Final = re.compile(r"elo|rating|glicko|seed|^rd|(?<![a-z])id|id$")


class Sample:
    """Columns go by their index. A table is the columns that hold the players of a row's game."""

    def __init__(self, rows: Sequence[Line], columns: Mapping[str, str]) -> None:
        named = {heading for _role, heading in wanted(columns)}

        def promise(row: Line) -> tuple[bool, bool, int]:
            filled = [cell for cell in row[1] if cell.strip()]
            # `Draw` and `Win` are cells as often as they are headings.
            words = [cell for cell in filled if not parse_result(cell) and mark(cell) is None]
            is_named = not named.isdisjoint(filled)
            is_known = len(filled) > 1 and (is_named or any(map(roles_of, words)))
            return is_known, is_named, sum(not cell[0].isdigit() for cell in filled)

        self.line, first = max(rows[:MAX_TITLE_ROWS], key=promise, default=(1, []))
        self._result = columns.get("result")
        self.headings = [tidy(cell) for cell in first[:_MOST_COLUMNS]]
        is_known = promise((self.line, first))[0]
        self._take([row for n, row in rows if n > self.line and not (is_known and row == first)])
        self.has_headings = not any(
            is_numeric(heading)
            if at in self.numbers
            else folded(heading) in {*self.cells[at]} - {""} and not roles_of(heading)
            for at, heading in enumerate(self.headings)
        )
        if not self.has_headings:
            self._take([row for _line, row in rows if sum(map(bool, row)) > 1])
        self.results = self.holding(self._is_result)
        self.names = [at for at in self.holding(_is_name) if at not in self.results]
        # Players may go by numbers, but then the headings must say so.
        self._ids = [at for at in self.numbers if re.search(r"(?i)id$|^id", self.headings[at])]
        self.tables = self._sharing(self.names) or self._sharing(self._ids)
        # In a short sheet nobody may have played twice.
        has_scores = self.numbers == [at + 1 for at in self.names]
        if len(self.names) == 2 and (self.results or has_scores):
            self.tables = self.tables or [self.names]
        seats = [at for at in self.names if any(map(_SEAT.match, roles_of(self.headings[at])))]
        self.tables = self.tables or [seats] * (len(seats) > 1)

    def _take(self, rows: list[Sequence[str]]) -> None:
        columns = range(len(self.headings))
        self.cells = [[folded(name(row[at])) for row in rows[:_MOST_ROWS]] for at in columns]
        numbers = self.holding(is_numeric)
        # In a short sheet a side's scores may happen to rise, but a count of rows has no twin.
        twins = {at for group in self.twins(numbers) for at in group}
        self.numbers = [at for at in numbers if at in twins or not _counts(self.cells[at])]

    def holding(self, fits: Callable[[str], bool]) -> list[int]:
        return [at for at, cells in enumerate(self.cells) if mostly([fits(c) for c in cells if c])]

    def rows(self, *columns: int) -> Iterator[tuple[str, ...]]:
        return zip(*(self.cells[at] for at in columns), strict=True)

    def words(self, at: int) -> set[str]:
        return words_of(self.headings[at])

    def is_about_results(self, at: int) -> bool:
        """Whether its heading or the user says so."""
        is_given = self._result and index_of(self.headings, self._result) == at
        roles = map(roles_of, (self.headings[at], *self.words(at)))
        return bool(is_given or any(each & {"result", "winner"} for each in roles))

    def winners(self, table: list[int]) -> list[int]:
        """The columns that name a player of their row."""
        return [
            at
            for at in (*self.names, *self._ids)
            if at not in table and mostly([own in rest for own, *rest in self.rows(at, *table)])
        ]

    def mentions(self, table: list[int]) -> bool:
        """Whether another column speaks of its row's players, as `Ana by 3` does."""
        return any(
            mostly(
                [any(one and one in own for one in rest) for own, *rest in self.rows(at, *table)]
            )
            for at in (*self.names, *self._ids)
            if at not in table
        )

    def spare(self, table: list[int]) -> list[int]:
        """The columns that are left to say how the game ended."""
        return [
            at
            for at, heading in enumerate(self.headings)
            if at not in table and roles_of(heading).isdisjoint(GROUPING)
        ]

    def figures(self, table: list[int]) -> list[list[int]]:
        """The sets of columns that may hold a number for each side."""
        numbers = [
            at
            for at in self.spare(table)
            if at in self.numbers and not _NO_SCORE.search(self.headings[at].lower())
        ]
        return self.twins(numbers) or ([numbers] if len(numbers) in (2, len(table)) else [])

    def twins(self, columns: list[int]) -> list[list[int]]:
        """Columns with like headings: `Tore 1` and `Tore 2`, or `red_pts` and `blue_pts`."""
        groups: dict[str, list[int]] = {}
        for at in columns:
            words = re.findall(r"[^\W_]+", self._stem(at))
            for word in {*words[:1], *words[-1:]}:
                groups.setdefault(word, []).append(at)
        return [[*group] for group in sorted({*map(tuple, groups.values())}) if len(group) > 1]

    def _stem(self, at: int) -> str:
        return _SIDE.sub("", self.headings[at].lower())

    def _sharing(self, columns: list[int]) -> list[list[int]]:
        """The sets of columns that share their names, but not within a row."""
        tables: list[list[int]] = []
        for at in columns:
            for table in tables:
                is_shared = {*self.cells[at]} & {c for n in table for c in self.cells[n]} - {""}
                is_twin = self._stem(at) in map(self._stem, table)
                is_apart = [not (own and own in rest) for own, *rest in self.rows(at, *table)]
                # Singles are often written among doubles with each name twice.
                if (is_shared and all(is_apart)) or (is_twin and mostly(is_apart)):
                    table.append(at)
                    break
            else:
                tables.append([at])
        return [table for table in tables if len(table) > 1]

    def _is_result(self, cell: str) -> bool:
        """Such as `3-1`, `draw`, or the heading of the side that won, but not `18:30`."""
        if not TIME.fullmatch(cell) and (written := parse_result(cell)):
            return len(written.scores) == 2 or written.meaning == "draw"
        return self.has_headings and _is_name(cell) and bare(cell) in map(bare, self.headings)


def mostly(answers: list[bool]) -> bool:
    return 4 * sum(answers) >= 3 * len(answers) > 0


def _counts(cells: list[str]) -> bool:
    """Whether the column only numbers the rows or the rounds."""
    numbers = [int(cell[:9]) for cell in cells if cell.isdecimal()]
    return len(numbers) == len(cells) > 3 and numbers == sorted(numbers) != numbers[::-1]


def _is_name(cell: str) -> bool:
    return len(cell) > 1 and cell.lstrip("'\"@")[:1].isalpha()
