"""Excel's and LibreOffice's files, read by calamine."""

import zipfile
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

from analytics.catalogue import Later, _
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
            raise BadInput(
                _(
                    "no sheet is called {name}; it has {names}",
                    name=quoted(wanted),
                    names=_listed(pages),
                )
            )
        pages = named
    sheets = {page.name: sheet for page in pages if (sheet := _sheet(page, columns))}
    if not sheets:
        top = [line for page in pages for line in islice(_rows(page, 1), MAX_TITLE_ROWS)]
        raise BadInput(why_no_layout(top, columns))
    if len(sheets) > 1 and not wanted:
        raise BadInput(
            _(
                "several sheets hold results: {names}. Choose one with --columns "
                '"sheet={first}", or all with --columns "sheet=*"',
                names=", ".join(map(quoted, sheets)),
                first=next(iter(sheets)),
            )
        )
    if others := [page for page in pages if page.name not in sheets]:
        yield Remark(
            Later(
                lambda: _.plural(
                    "not read, for want of known headings: sheet {names}",
                    "not read, for want of known headings: sheet {names}",
                    len(others),
                    names=_listed(others),
                )
            ),
            True,
        )
    remarks: dict[str, tuple[Remark, list[str]]] = {}
    for name, sheet in sheets.items():
        try:
            for row in read_sheet(sheet):
                if isinstance(row, Remark):
                    remarks.setdefault(row.text, (row, []))[1].append(quoted(name))
                else:
                    yield _placed(row, name) if wanted == "*" else row
        except BadInput as error:
            raise BadInput(_("sheet {name}: {error}", name=quoted(name), error=error)) from None
    for remark, names in remarks.values():
        yield remark.about(Later(partial(_sheets_called, names)))


def _sheets_called(names: list[str]) -> str:
    if len(names) > 3:
        return _("sheets {names}, {n} more", names=", ".join(names[:2]), n=len(names) - 2)
    return _.plural("sheet {names}", "sheets {names}", len(names), names=", ".join(names))


def _placed(row: Play | LeftOut, sheet: str) -> Play | LeftOut:
    if isinstance(row, Play):
        return replace(row, event=row.event or sheet)
    return LeftOutOfSheet(**asdict(row), sheet=sheet)


def _pages(path: Path) -> list[CalamineSheet]:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as packed:
                if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED_MIB << 20:
                    raise BadInput(
                        _(
                            "it unpacks to more than the limit of {limit:,} MiB",
                            limit=MAX_UNPACKED_MIB,
                        )
                    )
        # Given a file and not a name, calamine goes by the content.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            pages = [
                book.get_sheet_by_name(about.name)
                for about in book.sheets_metadata
                if about.typ == SheetTypeEnum.WorkSheet
            ]
    except PasswordError:
        raise BadInput(_("it has a password; save a copy without one")) from None
    except (CalamineError, zipfile.BadZipFile) as error:
        raise BadInput(
            _("it is not a workbook that can be read ({error}); save it as CSV", error=error)
        ) from None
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
