"""Excel's and LibreOffice's files, read by calamine."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import IO, Final

from duckdb import DuckDBPyConnection
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from analytics.catalogue import _
from analytics.results.readers.sheets.cells.table import Line, Tab, from_rows, letters
from analytics.results.readers.spelling import folded, quoted
from eventcore.errors import BadInput

MAX_UNPACKED_MIB: Final = 1024
MAX_EMPTY_CELLS: Final = 10_000_000
"""Calamine keeps 32 bytes for every cell between the first and the last, even an empty one."""

_FILLED_CELL: Final = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)><[^/]')
_ODS_TAG: Final = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)([ />][^<>]*)")
_REPEATED: Final = re.compile(rb'-repeated="(\d{1,9})"')
_XLS_RANGE: Final = re.compile(rb"\0\x02\x0e\0..\0\0(..[\0\1]\0).\0(.[\0\1])\0\0", re.DOTALL)
"""The record DIMENSIONS: the first row and the one after the last, and the columns likewise."""
_XLSB_RANGE: Final = re.compile(rb"\x94\x01\x10.{4}(.{4}).{4}(.{4})", re.DOTALL)
"""The record BrtWsDim: the first and last row, and the first and last column."""

Extent = tuple[int, int, int]
"""How many of a sheet's cells hold anything, and the last column and row that do."""


def load(db: DuckDBPyConnection, path: Path, wanted: str, scratch: Path) -> list[Tab]:
    try:
        if zipfile.is_zipfile(path):
            _check_size(path)
        else:
            _check_declared(_XLS_RANGE, path.read_bytes(), path.stat().st_size, 0)
        # Given a file and not a name, calamine goes by the content.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            return [
                from_rows(db, f"tab{n}", name, _rows(book.get_sheet_by_name(name)), scratch)
                for n, name in enumerate(_names(book, wanted))
            ]
    except PasswordError:
        raise BadInput(_("it has a password; save a copy without one")) from None
    except (CalamineError, zipfile.BadZipFile) as error:
        raise BadInput(
            _("it is not a workbook that can be read ({error}); save it as CSV", error=error)
        ) from None


def _names(book: CalamineWorkbook, wanted: str) -> list[str]:
    """A hidden sheet is read only if it is asked for by name."""
    pages = [page for page in book.sheets_metadata if page.typ == SheetTypeEnum.WorkSheet]
    if wanted in ("", "*"):
        names = [page.name for page in pages if page.visible == SheetVisibleEnum.Visible]
    else:
        names = [page.name for page in pages if folded(page.name) == folded(wanted)]
    if not names:
        raise BadInput(
            _(
                "no sheet is called {name}; it has {names}",
                name=quoted(wanted),
                names=", ".join(quoted(page.name) for page in pages),
            )
        )
    return names


def _check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as packed:
        if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED_MIB << 20:
            raise BadInput(
                _("it unpacks to more than the limit of {limit:,} MiB", limit=MAX_UNPACKED_MIB)
            )
        for name in packed.namelist():
            if name == "content.xml" or re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with packed.open(name) as part:
                    extents = _ods_extents if name == "content.xml" else _xlsx_extents
                    for extent in extents(_whole_rows(part)):
                        _refuse_stray_cell(*extent)
            elif re.fullmatch(r"xl/worksheets/[^/]+\.bin", name):
                with packed.open(name) as part:
                    _check_declared(_XLSB_RANGE, part.read(1024), packed.getinfo(name).file_size, 1)


def _check_declared(record: re.Pattern[bytes], data: bytes, size: int, first: int) -> None:
    """A binary sheet declares its last row and column, and each cell takes 6 bytes or more."""
    for found in record.findall(data):
        height, width = (int.from_bytes(last, "little") + first for last in found)
        _refuse_stray_cell(size // 6, width, height)


def _whole_rows(part: IO[bytes]) -> Iterator[bytes]:
    rest = b""
    while block := part.read(1 << 22):
        text, row, rest = (rest + block).rpartition(b"row>")
        yield text + row


def _xlsx_extents(blocks: Iterator[bytes]) -> Iterator[Extent]:
    count = width = height = 0
    for block in blocks:
        cells = _FILLED_CELL.findall(block)
        count += len(cells)
        for column, row in dict(cells).items():
            width = max(width, reduce(lambda n, letter: 26 * n + letter - ord("A") + 1, column, 0))
            height = max(height, int(row))
    yield count, width, height


def _ods_extents(blocks: Iterator[bytes]) -> Iterator[Extent]:
    """Its cells have no addresses, but an empty row or cell says how often it is repeated."""
    count = width = height = row = column = 0
    for block in blocks:
        for tag, attributes in _ODS_TAG.findall(block):
            times = int(found[1]) if (found := _REPEATED.search(attributes)) else 1
            if not tag:
                yield count, width, height
                count = width = height = row = 0
            elif tag == b"-row":
                row, column = row + times, 0
            else:
                column += times
                if b"value-type" in attributes:
                    count, width, height = count + 1, max(width, column), row
    yield count, width, height


def _refuse_stray_cell(count: int, width: int, height: int) -> None:
    if width * height > 4 * count + MAX_EMPTY_CELLS:
        raise BadInput(
            _(
                "a sheet is nearly empty, but has cells as far out as {cells}; delete the rows "
                "and columns beyond the results, or save it as CSV",
                cells=letters(width - 1).strip('"') + str(height),
            )
        )


def _rows(page: CalamineSheet) -> Iterator[Line]:
    if not page.start or not page.end:
        return
    # A cell that is merged downwards belongs to each of its rows. Sideways it is only wide.
    last_rows: dict[int, dict[int, int]] = defaultdict(dict)
    for (top, left), (bottom, _right) in page.merged_cell_ranges or ():
        last_rows[top][left] = bottom
    merged: dict[int, tuple[str, int]] = {}
    width = page.end[1] + 1
    for row, values in enumerate(page.iter_rows()):
        if values.count("") == len(values):
            continue
        cells = [""] * (width - len(values)) + [*map(_text, values)]
        for at, bottom in last_rows.get(row, {}).items():
            if at < width:
                merged[at] = cells[at], bottom
        for at, (text, bottom) in merged.items():
            if row <= bottom:
                cells[at] = text
        yield row + 1, cells


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # More than three decimals, so that 1.234 is not asked about as a thousand and more.
        text = str(int(cell)) if cell.is_integer() else repr(cell)
        return text + "0" * bool(re.search(r"\.\d{3}$", text))
    return str(cell)
