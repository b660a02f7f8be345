"""A column of many rows that say few different things, so that each is worked out only once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Value = TypeVar("Value")
Other = TypeVar("Other")

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Rows = Ints | Bools | slice


class Coded(Generic[Value]):
    """Row `n` holds `values[codes[n]]`. A value that is in no row is never read."""

    def __init__(self, values: Sequence[Value], codes: Ints) -> None:
        self.values, self.codes = values, codes

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Rows) -> "Coded[Value]":
        return Coded(self.values, self.codes[rows])

    def at(self, row: int) -> Value:
        return self.values[int(self.codes[row])]

    def used(self) -> list[Value]:
        """Each value that some row holds."""
        return [*map(self.values.__getitem__, self._used.tolist())]

    def each(self, read: Callable[[Value], object], kind: DTypeLike = bool) -> NDArray[Any]:
        """What `read` makes of each row's value. In floats, None is NaN."""
        return self._for_rows(np.array(self._read(read), kind))

    def converted(self, read: Callable[[Value], Other]) -> "Coded[Other]":
        """The same as a column. Rows whose values read the same get the same code."""
        merged = coded(self._read(read))
        if len(merged.values) == len(self.values):
            return Coded(merged.values, self.codes)
        return Coded(merged.values, self._for_rows(merged.codes))

    def compact(self) -> "Coded[Value]":
        """The same rows, with only the values that they hold."""
        if len(self._used) == len(self.values):
            return Coded(self.values, self.codes.astype(np.int32, copy=False))
        return Coded(self.used(), self._for_rows(np.arange(len(self._used), dtype=np.int32)))

    @cached_property
    def _used(self) -> Ints:
        if len(self.values) == 1:
            return np.arange(min(len(self), 1))
        is_used = np.zeros(len(self.values), bool)
        is_used[self.codes] = True
        return np.flatnonzero(is_used)

    def _read(self, read: Callable[[Value], Other]) -> list[Other]:
        return [*map(read, self.used())]

    def _for_rows(self, answers: NDArray[Any]) -> NDArray[Any]:
        """From an answer for each value that is used, the answer for each row."""
        if len(answers) and answers.tobytes() == answers[:1].tobytes() * len(answers):
            return np.full(len(self), answers[0], answers.dtype)
        table = np.zeros(len(self.values), answers.dtype)
        table[self._used] = answers
        return table.take(self.codes)


def coded(rows: Iterable[Value]) -> Coded[Value]:
    numbers = defaultdict[Value, int](count().__next__)
    codes = np.fromiter(map(numbers.__getitem__, rows), np.int32)
    return Coded([*numbers], codes)


def repeated(value: Value, times: int) -> Coded[Value]:
    return Coded([value], np.zeros(times, np.uint8))


def interleaved(columns: Sequence[Coded[Value]]) -> Coded[Value]:
    """The values of the first row from left to right, then those of the second, and so on."""
    merged = coded(value for each in columns for value in each.values)
    if len(merged.values) == 1:
        return repeated(merged.values[0], sum(map(len, columns)))
    parts = np.split(
        merged.codes, np.cumsum([len(each.values) for each in columns[:-1]], dtype=int)
    )
    codes = [part.take(each.codes) for each, part in zip(columns, parts, strict=True)]
    return Coded(merged.values, np.stack(codes, 1).ravel())


def combined(work_out: Callable[..., Value], *columns: Coded[Any]) -> Coded[Value]:
    """One call for each different way in which a row fills the columns."""
    firsts, which = distinct(*(column.codes for column in columns))
    given = (map(column.values.__getitem__, column.codes[firsts].tolist()) for column in columns)
    return Coded([*map(work_out, *given)], which)


def distinct(*columns: Ints | Bools) -> tuple[Ints, Ints]:
    """The first row of each combination, in order, and for each row which combination it has.

    The values are whole numbers from 0.
    """
    count = len(columns[0])
    key, span = np.zeros(count, np.int64), 1
    for column in columns:
        if (size := int(column.max(initial=0)) + 1) > 1:
            if span * size >= 1 << 62:
                key, span = np.unique(key, return_inverse=True)[1], count
            key *= size
            key += column
            span *= size
    if span > 4 * count:
        key, span = np.unique(key, return_inverse=True)[1], count
    first = np.full(span, count, np.int32)
    np.minimum.at(first, key, np.arange(count, dtype=np.int32))
    firsts = np.sort(first[first < count])
    first[key[firsts]] = np.arange(len(firsts))
    return firsts, first.take(key)
