"""Excel's and LibreOffice's files, read by calamine."""

import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final

from msgspec.structs import asdict, replace
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
)

from analytics.results.plays import LeftOut, Play, Remark, Row
from analytics.results.readers.sheets.layout import MAX_TITLE_ROWS, find_layout, why_no_layout
from analytics.results.readers.sheets.shapes import read_sheet
from analytics.results.readers.sheets.sheet import Line, Sheet
from analytics.results.readers.words import folded, quoted
from eventcore.errors import BadInput

MAX_UNPACKED_MIB: Final = 1024


class LeftOutOfSheet(LeftOut, frozen=True, gc=False):
    """Where several sheets are read, a line alone does not find the row."""

    sheet: str = ""


def read(path: Path, columns: Mapping[str, str]) -> Iterator[Row]:
    pages = _pages(path)
    wanted = columns.get("sheet", "")
    if wanted not in ("", "*"):
        if not (named := [page for page in pages if folded(page.name) == folded(wanted)]):
            raise BadInput(f"no sheet is called {quoted(wanted)}; it has {_listed(pages)}")
        pages = named
    sheets = {page.name: sheet for page in pages if (sheet := _sheet(page, columns))}
    if not sheets:
        top = [line for page in pages for line in islice(_rows(page, 1), MAX_TITLE_ROWS)]
        raise BadInput(why_no_layout(top, columns))
    if len(sheets) > 1 and not wanted:
        raise BadInput(
            f"several sheets hold results: {', '.join(map(quoted, sheets))}. Choose one with "
            f'--columns "sheet={next(iter(sheets))}", or all with --columns "sheet=*"'
        )
    if others := [page for page in pages if page.name not in sheets]:
        yield Remark(f"not read, for want of known headings: sheet {_listed(others)}", True)
    remarks = defaultdict(list)
    for name, sheet in sheets.items():
        try:
            for row in read_sheet(sheet):
                if isinstance(row, Remark):
                    remarks[row].append(quoted(name))
                else:
                    yield _placed(row, name) if wanted == "*" else row
        except BadInput as error:
            raise BadInput(f"sheet {quoted(name)}: {error}") from None
    for remark, names in remarks.items():
        shown = [*names[:2], f"{len(names) - 2} more"] if len(names) > 3 else names
        where = f"sheet{'s' * (len(names) > 1)} {', '.join(shown)}"
        yield replace(remark, text=f"{where}: {remark.text}")


def _placed(row: Play | LeftOut, sheet: str) -> Play | LeftOut:
    if isinstance(row, Play):
        return replace(row, event=row.event or sheet)
    return LeftOutOfSheet(**asdict(row), sheet=sheet)


def _pages(path: Path) -> list[CalamineSheet]:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as packed:
                if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED_MIB << 20:
                    raise BadInput(f"it unpacks to more than the limit of {MAX_UNPACKED_MIB:,} MiB")
        # Given a file and not a name, calamine goes by the content.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            pages = [
                book.get_sheet_by_name(about.name)
                for about in book.sheets_metadata
                if about.typ == SheetTypeEnum.WorkSheet
            ]
    except PasswordError:
        raise BadInput("it has a password; save a copy without one") from None
    except (CalamineError, zipfile.BadZipFile) as error:
        raise BadInput(f"it is not a workbook that can be read ({error}); save it as CSV") from None
    return [page for page in pages if page.start]


def _sheet(page: CalamineSheet, columns: Mapping[str, str]) -> Sheet | None:
    for number, cells in islice(_rows(page, 1), MAX_TITLE_ROWS):
        if layout := find_layout(number, cells, columns):
            return Sheet(partial(_rows, page, number), layout, columns)
    return None


def _rows(page: CalamineSheet, first: int) -> Iterator[Line]:
    for number, cells in islice(enumerate(page.iter_rows(), 1), first - 1, None):
        yield number, [cell if type(cell) is str else _text(cell) for cell in cells]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # More than three decimals, so that 1.234 is not asked about as a thousand and more.
        return str(int(cell)) if cell.is_integer() else f"{cell:.9f}".replace(".500000000", ".5")
    return str(cell)


def _listed(pages: list[CalamineSheet]) -> str:
    return ", ".join(quoted(page.name) for page in pages)
