"""A column of a sheet, which can say on what line a cell is at fault."""

from collections.abc import Callable, Iterable, Sequence
from typing import Self, TypeVar

import numpy as np

from analytics.catalogue import _
from analytics.results.coded import Bools, Coded, Ints, Rows, coded, distinct, interleaved, repeated
from eventcore.errors import BadInput

T = TypeVar("T")


class Column(Coded[str]):
    """Row `n` comes from the line `lines[n]`. An empty cell is `""`."""

    def __init__(self, cells: Sequence[str], codes: Ints, lines: Ints) -> None:
        super().__init__(cells, codes)
        self.lines = lines

    @classmethod
    def of(cls, texts: Iterable[str], lines: Ints) -> Self:
        return cls._on(coded(texts), lines)

    @classmethod
    def all(cls, text: str, lines: Ints) -> Self:
        return cls._on(repeated(text, len(lines)), lines)

    @classmethod
    def across(cls, columns: Sequence["Column"]) -> Self:
        """The cells of the first row from left to right, then those of the second, and so on."""
        return cls._on(interleaved(columns), columns[0].lines.repeat(len(columns)))

    def __getitem__(self, rows: Rows) -> "Column":
        return Column(self.values, self.codes[rows], self.lines[rows])

    def mapped(self, read: Callable[[str], str]) -> "Column":
        """Rows whose cells read the same get the same code."""
        return self._on(self.converted(read), self.lines)

    def where(self, rows: Bools, text: str) -> "Column":
        """The same, with `text` in those rows."""
        if not rows.any():
            return self
        cells = self.values if text in self.values else [*self.values, text]
        return Column(cells, np.where(rows, np.int32(cells.index(text)), self.codes), self.lines)

    def filled_down(self) -> "Column":
        above = np.maximum.accumulate(np.where(self.each(bool), np.arange(len(self)), 0))
        return Column(self.values, self.codes[above], self.lines)

    @classmethod
    def _on(cls, cells: Coded[str], lines: Ints) -> Self:
        return cls(cells.values, cells.codes, lines)

    def _read(self, read: Callable[[str], T]) -> list[T]:
        try:
            return super()._read(read)
        except BadInput:
            # The cells are in no order, and it is the first line with a fault that is named.
            for row in distinct(self.codes)[0].tolist():
                try:
                    read(self.at(row))
                except BadInput as error:
                    raise on_line(self.lines[row], error) from None
            raise


def as_slice(rows: Ints) -> Ints | slice:
    """Rows in rising order, as a slice if they have no gap, since that copies nothing."""
    is_whole = len(rows) and rows[-1] - rows[0] == len(rows) - 1
    return slice(rows[0], rows[-1] + 1) if is_whole else rows


def on_line(line: object, error: object) -> BadInput:
    """An error stays of its kind."""
    placed = error if isinstance(error, BadInput) else BadInput()
    placed.args = (_("line {line}: {error}", line=line, error=error),)
    return placed
