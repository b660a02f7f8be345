"""CSV and its like, with any of the usual separators."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final, TextIO

import duckdb

from analytics.catalogue import _
from analytics.results.readers.sheets.cells.column import on_line
from analytics.results.readers.sheets.cells.table import (
    MAX_TITLE_ROWS,
    Line,
    Tab,
    from_csv,
    from_rows,
    without_empty_rows,
)
from eventcore.errors import BadInput
from replays.files.decoding import BLOCK_BYTES, as_utf8

SEPARATORS: Final = "\t;,|"
_MAX_LINE: Final = 100_000


def load(db: duckdb.DuckDBPyConnection, path: Path, _wanted: str, scratch: Path) -> list[Tab]:
    with as_utf8(path) as utf8:
        with _open(utf8) as file:
            top = [*islice(iter(partial(file.readline, _MAX_LINE), ""), 2 * MAX_TITLE_ROWS)]
        separator = max(SEPARATORS, key=partial(_fit, top))
        widths = _widths(top, separator)
        width = max(widths, default=1)
        if _load_plain(db, utf8, separator, width, scratch):
            tab = without_empty_rows(db, "tab", path.stem, width, "rowid + 1")
        else:
            tab = from_rows(db, "tab", path.stem, _rows(utf8, separator), scratch)
    tab.widths = dict(enumerate(widths, 1))
    return [tab]


def _widths(lines: list[str], separator: str) -> list[int]:
    return [len(next(_reader([line], separator), [])) or 1 for line in lines]


def _fit(lines: list[str], separator: str) -> tuple[int, int, int]:
    """The right separator parts the most lines, and into the same number of cells."""
    widths = Counter(width for width in _widths(lines, separator) if width > 1)
    usual, times = max(widths.most_common(1), default=(0, 0))
    return widths.total(), times, usual


def _load_plain(
    db: duckdb.DuckDBPyConnection, path: Path, separator: str, width: int, scratch: Path
) -> bool:
    """DuckDB reads a file in which each line is one well-formed row, as nearly all are."""
    ends, spaced, is_last_open = Counter[bytes](), f"{separator} ".encode(), False
    with path.open("rb") as raw:
        while data := raw.read(BLOCK_BYTES) + raw.readline():
            if b'"' in data and spaced in data and re.search(re.escape(spaced) + b' *"', data):
                return False
            both = data.count(b"\r\n") if b"\r" in data else 0
            ends[b"\r\n"] += both
            ends.update({end: data.count(end) - both for end in (b"\r", b"\n") if end in data})
            is_last_open = not data.endswith((b"\r", b"\n"))
    lines, has_one_line_end = ends.total() + is_last_open, len(+ends) == 1

    def has_every_line(source: Path) -> bool:
        try:
            from_csv(db, "tab", source, width, separator, numbered=False)
        except duckdb.InterruptException:
            raise
        except duckdb.Error:
            return False
        return db.execute("SELECT count(*) FROM tab").fetchall() == [(lines,)]

    if has_one_line_end and has_every_line(path):
        return True
    # DuckDB passes over an empty line, and the next ones would get the wrong numbers.
    with _open(path) as file, scratch.open("w", encoding="utf-8", newline="") as copy:
        copy.writelines(re.sub(r"(?m)^\n", " \n", text) for text in _whole_lines(file))
    return has_every_line(scratch)


def _whole_lines(file: TextIO) -> Iterator[str]:
    while text := file.read(BLOCK_BYTES) + file.readline():
        yield text if text.endswith("\n") else f"{text}\n"


def _open(path: Path) -> TextIO:
    return path.open(encoding="utf-8-sig")


def _reader(lines: list[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    with suppress(csv.Error):
        yield from csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(path: Path, separator: str) -> Iterator[Line]:
    with _open(path) as file, _open(path) as again:
        # A title is one cell, whatever quotes it has.
        first = 1
        while (title := again.readline()) and not title.rstrip(f"{separator} \n").count(separator):
            yield first, next(_reader([file.readline().rstrip(f"{separator} \n")], separator), [])
            first += 1
        again.seek(0)
        reader = csv.reader(file, delimiter=separator, skipinitialspace=True)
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
            if first + reader.line_num > start + 1:
                raise BadInput(_unclosed(start)) from None
            raise on_line(start, error) from None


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
