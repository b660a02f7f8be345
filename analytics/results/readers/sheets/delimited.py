"""CSV and its like, with any of the usual separators."""

import csv
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final, TextIO

from analytics.catalogue import _
from analytics.results.plays import Row
from analytics.results.readers.sheets.layout import MAX_TITLE_ROWS, find_layout, why_no_layout
from analytics.results.readers.sheets.shapes import read_sheet
from analytics.results.readers.sheets.sheet import Line, Sheet
from eventcore.errors import BadInput

SEPARATORS: Final = ",;\t|"
_MAX_HEADINGS_CHARS: Final = 100_000


def read(path: Path, columns: Mapping[str, str]) -> Iterator[Row]:
    with _open(path) as file:
        top = list(islice(iter(partial(file.readline, _MAX_HEADINGS_CHARS), ""), MAX_TITLE_ROWS))
    tried = []
    for number, line in enumerate(top, 1):
        for separator in SEPARATORS:
            cells = next(_reader(top[number - 1 : number + 4], separator), [])
            tried.append((number, cells if separator in line else []))
            if layout := find_layout(*tried[-1], columns):
                rows = partial(_rows, path, separator, number)
                return read_sheet(Sheet(rows, layout, columns))
    raise BadInput(why_no_layout(tried, columns))


def _open(path: Path) -> TextIO:
    return path.open(encoding="utf-8-sig")


def _reader(lines: list[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    try:
        yield from csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    except csv.Error:
        return


def _rows(path: Path, separator: str, first: int) -> Iterator[Line]:
    with _open(path) as file, _open(path) as again:
        lines = islice(file, first - 1, None)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        start, behind = first, 1
        try:
            for cells in reader:
                end = first + reader.line_num
                if end > start + 1:
                    text = list(islice(again, start - behind, end - behind))
                    behind = end
                    if _swallows_rows(text, cells, separator):
                        raise BadInput(_unclosed(start))
                yield start, cells
                start = end
        except csv.Error as error:
            is_long = first + reader.line_num > start + 1
            if is_long:
                raise BadInput(_unclosed(start)) from None
            raise BadInput(_("line {line}: {error}", line=start, error=error)) from None


def _swallows_rows(lines: list[str], cells: list[str], separator: str) -> bool:
    """Whether a row of several lines comes of a stray quote, and not of a note with line breaks."""
    if not any(_reader([line.rstrip() + "\n" for line in lines], separator, strict=True)):
        return True
    inner = (part for cell in cells for part in cell.split("\n")[1:])
    return any(
        part.count(separator) == len(cells) - 1 > 1 and any(map(str.isdigit, part))
        for part in inner
    )


def _unclosed(line: int) -> str:
    return _(
        'line {line}: a quote (") opens and is not closed, so it would swallow the rows after it',
        line=line,
    )
