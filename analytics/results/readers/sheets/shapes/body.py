"""The rows under a sheet's headings, without its totals and repeated headings."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from itertools import dropwhile, pairwise
from operator import not_
from typing import Final

import numpy as np

from analytics.catalogue import _
from analytics.results.coded import Bools, Ints
from analytics.results.plays import LeftOut
from analytics.results.readers.columns import set_aside
from analytics.results.readers.sheets.cells.column import Column, as_slice
from analytics.results.readers.sheets.cells.table import SAMPLE_ROWS, Tab
from analytics.results.readers.sheets.reading import About
from analytics.results.readers.sheets.shapes.roles import GROUPING, Layout
from analytics.results.readers.sheets.values import is_numeric, mark, name
from analytics.results.readers.spelling import bare, folded, quoted, round_number, tidy
from eventcore.errors import BadInput
from eventcore.translation import Phrase, one_of

_NOT_OVER: Final = (
    *("scheduled", "upcoming", "notstarted", "inprogress", "postponed", "cancelled", "canceled"),
    *("programado", "enjuego", "aplazado", "cancelado"),
)
_TOTAL: Final = re.compile(
    r"(?i)\W*(?:(?:grand |sub-?|suma )?total(?:s|es| general)?|suma)(?: \d+)?\W*"
)


class Body:
    def __init__(self, tab: Tab, layout: Layout, columns: Mapping[str, str]) -> None:
        self.tab, self.layout, self.roles, self.columns = tab, layout, layout.roles, columns
        self.left_out: list[LeftOut] = []
        self._columns: dict[int, Column] = {}
        self._rows: Ints = np.flatnonzero(tab.lines > layout.line)
        self._keep(~self._repeated_headings())
        self._refuse_long_rows()
        self.leave_out(self._totals(), "total")
        if layout.shape == "game rows":
            self.leave_out(self.unfinished(), "unfinished")

    @property
    def lines(self) -> Ints:
        return self.tab.lines[as_slice(self._rows)]

    def at(self, index: int) -> Column:
        if index not in self._columns:
            self._columns[index] = self.tab.column(index)[as_slice(self._rows)]
        return self._columns[index]

    def __getitem__(self, role: str) -> Column:
        """The column of a role that the sheet lacks is empty."""
        return self.at(self.roles[role]) if role in self.roles else Column.all("", self.lines)

    def as_json(self, columns: Mapping[str, int]) -> Column:
        return self.tab.as_json(columns)[as_slice(self._rows)]

    def sample(self, index: int) -> Column:
        """A column's first rows, which are already in memory."""
        top = self.tab.top
        rows = self._rows[: np.searchsorted(self._rows, len(top))][:SAMPLE_ROWS]
        return Column.of((top[row][1][index] for row in rows.tolist()), self.tab.lines[rows])

    def unfinished(self) -> Bools:
        """An app's export has scores, often 0-0, for games that are under way or still to come."""
        is_open: Bools = self["note"].each(lambda cell: bare(cell) in _NOT_OVER)
        is_open |= self["finished"].each(lambda cell: mark(cell) is False)
        return is_open

    def leave_out(self, rows: Bools, reason: str) -> None:
        if rows.any():
            for line, cells in self.tab.rows_at(self.lines[rows]):
                self.left_out.append(LeftOut(line, reason, tidy(" ".join(cells))[:80]))
            self._keep(~rows)

    def unused(self, but: Iterable[str] = ()) -> dict[str, int]:
        """The columns with no role, or with one of these, by a key such as `faction`."""
        spare = {*but, "season"} if "event" in self.roles else {*but}
        rounds = self.sample(self.roles["round"]).used() if "round" in self.roles else ()
        if any(cell and round_number(cell) is None for cell in rounds):
            spare.add("round")  # A game's round is a number, so `Final` would be lost.
        taken = {at for role, at in self.roles.items() if role not in spare}
        keys: dict[str, int] = {}
        for at, heading in enumerate(self.layout.headings):
            if heading and at not in taken:
                key = heading.lower()
                keys[f"{key} #{at + 1}" if key in keys else key] = at
        return keys

    def suspects(self) -> dict[str, int]:
        """The unused columns by heading or number, less those that the user has set aside."""
        return {
            heading or f"#{at + 1}": at
            for at, heading in enumerate(self.layout.headings)
            if at not in self.roles.values() and not set_aside(self.columns, heading, at)
        }

    @cached_property
    def once_a_block(self) -> list[str]:
        """The roles that are written once for a block of rows, and left empty below that."""

        def is_sparse(column: Column) -> bool:
            below = [*dropwhile(not_, map(column.at, range(len(column))))]
            gaps, repeats = below.count(""), sum(a == b != "" for a, b in pairwise(below))
            return gaps > repeats and 4 * repeats <= len(below) - gaps

        roles = [role for role in GROUPING if role in self.roles and self.layout.line]
        return [role for role in roles if is_sparse(self.sample(self.roles[role]))]

    def filled(self, role: str) -> Column:
        return self[role].filled_down() if role in self.once_a_block else self[role]

    def about(self, extra: Column) -> About:
        roles = ("game", "date", "round", "event" if "event" in self.roles else "season")
        game, date, round, event = map(self.filled, roles)
        return About(game, date, round, event, extra, Column.all("", self.lines))

    def headings_of(self, roles: Iterable[str]) -> list[str]:
        """For messages, in the order of the sheet."""
        columns = sorted(self.roles[role] for role in roles)
        return [quoted(self.layout.headings[at] or f"#{at + 1}") for at in columns]

    def how_filled(self) -> list[Phrase]:
        if not (sparse := self.headings_of(self.once_a_block)):
            return []
        headings = Phrase(partial(one_of, sparse))
        return [_.later("an empty cell under {headings} repeats the one above", headings=headings)]

    def _keep(self, rows: Bools) -> None:
        if not rows.all():
            self._rows = self._rows[rows]
            self._columns = {index: each[rows] for index, each in self._columns.items()}

    def _repeated_headings(self) -> Bools:
        rows = np.full(len(self._rows), bool(self.layout.line))
        for role, at in self.roles.items():
            if role.startswith(("player", "result", "score")) and rows.any():
                heading = folded(self.layout.headings[at])
                rows &= self.at(at).mapped(folded).each(heading.__eq__)
        return rows

    def _refuse_long_rows(self) -> None:
        """An unquoted comma in a name or a number shifts the scores, which would still be read."""
        beyond = range(self.tab.widths.get(self.layout.line, self.tab.width), self.tab.width)
        is_brittle = {"score", "score1", "place", "place1"} & self.roles.keys()
        if beyond and is_brittle and "result" not in self.roles:
            lines = self.lines[self.tab.has_any(beyond)[self._rows].each(bool)]
            if len(lines):
                raise BadInput(
                    _("line {line}: it has more cells than there are headings", line=lines[0])
                )

    def _totals(self) -> Bools:
        """The rows of totals. `Suma` is a player if she has an opponent, or a score of her own."""
        players = [at for role, at in self.roles.items() if role.startswith("player")]
        rows: Bools = np.zeros(len(self._rows), bool)
        names = [self.roles.get(role) for role in ("partner1", "partner2", "winner", "result")]
        if 0 not in players + names and self.layout.line:
            rows |= self.at(0).each(_is_total)
        if not players:
            return rows
        first, *others = map(self.at, players)
        sumas: Bools = first.each(lambda cell: bare(cell) == "suma")
        rows |= first.each(_is_total) & ~sumas
        if sumas.any() and "player" in self.roles:
            return rows | (sumas & self._add_up(sumas, rows))
        for other in others if sumas.any() else ():
            sumas &= ~other.each(lambda c: name(c) != "" and not (is_numeric(c) or _is_total(c)))
        return rows | sumas

    def _add_up(self, rows: Bools, totals: Bools) -> bool:
        """Whether the score of each of these rows is the sum of two or more just above it."""
        scores = self["score"].each(lambda cell: float(cell) if cell.isdecimal() else 0, float)
        sums = np.concatenate([[0], np.cumsum(np.where(rows | totals, 0, scores))])
        at = np.flatnonzero(rows)
        start = np.searchsorted(sums, sums[at] - scores[at])
        is_sum = (sums[start] == sums[at] - scores[at]) & (start < at - 1) & (scores[at] > 0)
        return bool(is_sum.all())


def _is_total(cell: str) -> bool:
    return not cell[:1].isdigit() and bool(_TOTAL.fullmatch(cell))
