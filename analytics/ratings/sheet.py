"""Reads results that were kept in a spreadsheet: `first,second,result`."""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Final

from analytics.results.outcomes import Cluster, Outcome
from eventcore import BadInput
from eventcore.rules.values import ResultKind

SUFFIXES: Final = (".csv", ".tsv", ".txt")
WORKBOOKS: Final = (".xlsx", ".xls", ".ods", ".numbers")
COLUMNS: Final = ("first", "second", "result")
SEPARATORS: Final = ",;\t|"
MAX_BYTES: Final = 32 << 20
MAX_TITLE_ROWS: Final = 50

_HALF: Final = "(?:1[/\u2044]2|0?[.,]5)"
_RESULTS: Final[dict[str, tuple[ResultKind, tuple[int, ...]]]] = {
    "1-0": ("win", (1,)),
    "0-1": ("win", (2,)),
    f"{_HALF}-{_HALF}": ("draw", ()),
}
_DATE: Final = re.compile(r"\d+[-/.]\d+[-/.]\d+.*|[^\W\d]+\.?-\d+|\d+-[^\W\d]+\.?(-\d+)?|\d{5}")


def is_sheet(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES + WORKBOOKS and not path.is_dir()


def read_sheets(paths: list[Path], warn: Callable[[str], object]) -> list[Cluster]:
    """Each row is a game by itself. Names that differ only in case or width are one player's."""
    rows = [row for path in paths for row in _rows(path, warn)]
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for game in rows:
        for name in game.players:
            spellings[_key(name)][name] += 1
    usual = {key: seen.most_common(1)[0][0] for key, seen in spellings.items()}
    games = Counter(
        Outcome(tuple(usual[_key(name)] for name in game.players), game.kind, game.winners)
        for game in rows
    )
    return [Cluster((game,), count) for game, count in games.items()]


def _rows(path: Path, warn: Callable[[str], object]) -> Iterator[Outcome]:
    text = _text(path)
    separator, start, places = _layout(path, text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [_tidy(row[place]) if place < len(row) else "" for place in places]
            first, second, result = cells
            if reader.line_num < start or not any(cells) or _is_header(cells):
                continue
            where = f"{path}: line {reader.line_num}"
            if not (first and second):
                raise BadInput(f"{where}: a game needs two names, parted by {separator!r}")
            if _key(first) == _key(second):
                raise BadInput(f"{where}: {first} is both players")
            if not result:
                warn(f"{where}: {first} against {second} has no result, and is left out")
            elif found := _result(result):
                yield Outcome((first, second), *found)
            else:
                raise BadInput(f"{where}: {_why_no_result(result)}")
    except csv.Error as error:
        raise BadInput(f"{path}: line {reader.line_num}: {error}") from None


def _text(path: Path) -> str:
    if path.suffix.lower() in WORKBOOKS:
        raise BadInput(f"{path}: this is a workbook; save it as CSV UTF-8")
    if path.stat().st_size > MAX_BYTES:
        raise BadInput(f"{path}: it is larger than the limit of {MAX_BYTES >> 20} MiB")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(f"{path}: it is not UTF-8; save it as CSV UTF-8") from None


def _layout(path: Path, text: str) -> tuple[str, int, list[int]]:
    """The separator, the line where the table starts, and the place of each column."""
    for number, line in enumerate(text.split("\n", MAX_TITLE_ROWS)[:MAX_TITLE_ROWS], 1):
        for separator in SEPARATORS:
            row = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))
            cells = [_tidy(cell).lower() for cell in row]
            if {*COLUMNS} <= {*cells}:
                if twice := [name for name in COLUMNS if cells.count(name) > 1]:
                    raise BadInput(f"{path}: line {number}: two columns are called {twice[0]}")
                return separator, number, [cells.index(name) for name in COLUMNS]
            if number == 1 and len(cells) == len(COLUMNS) and _result(cells[-1]):
                return separator, number, [0, 1, 2]
    raise BadInput(f"{path}: no row names the columns {', '.join(COLUMNS)}")


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _is_header(cells: list[str]) -> bool:
    return tuple(cell.lower() for cell in cells) == COLUMNS


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", re.sub("[\ufeff\u200b]", "", cell)).split())


def _result(cell: str) -> tuple[ResultKind, tuple[int, ...]] | None:
    # An apostrophe or ="…" is how people keep a spreadsheet from making a date of it.
    text = re.sub(r"""[\s'"=]""", "", unicodedata.normalize("NFKC", cell))
    text = re.sub("[\u2010-\u2015\u2212:]", "-", text)
    return next((found for form, found in _RESULTS.items() if re.fullmatch(form, text)), None)


def _why_no_result(cell: str) -> str:
    reason = f"the result '{cell[:40]}' is none of 1-0, 0-1 and 1/2-1/2"
    if _DATE.fullmatch(cell):
        reason += "; the spreadsheet made a date of it, so format the column as text and retype it"
    return reason
