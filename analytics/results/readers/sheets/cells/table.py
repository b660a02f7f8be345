"""The cells of one tab in DuckDB. An empty cell is NULL, and an empty row is not there."""

import csv
import glob
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Final

import msgspec
from duckdb import DuckDBPyConnection

from analytics.catalogue import _
from analytics.results.coded import Ints
from analytics.results.readers.sheets.cells.column import Column
from eventcore.errors import BadInput

MAX_COLUMNS: Final = 2_000
MAX_TITLE_ROWS: Final = 50
SAMPLE_ROWS: Final = 1_000

Line = tuple[int, list[str]]


class Tab:
    """A table with the columns `A`, `B` and so on, in the order of its rows.

    `line` is the SQL for a row's line. Cells are trimmed as they are read, once for each text.
    """

    def __init__(
        self, db: DuckDBPyConnection, table: str, name: str, width: int, line: str = "line"
    ) -> None:
        self._db, self._table, self.name, self.width, self._line = db, table, name, width, line
        self.widths: Mapping[int, int] = {}
        """How many cells the first lines of a CSV file have, the empty ones too."""
        cells = ", ".join(f"{_cell(at)} AS {letters(at)}" for at in range(width))
        self.query = f"SELECT ({line})::INTEGER AS line, {cells} FROM {table}"

    @cached_property
    def top(self) -> list[Line]:
        """Enough rows to find the headings, and to see what is under them."""
        return self._rows(f"FROM ({self.query}) LIMIT {MAX_TITLE_ROWS + SAMPLE_ROWS}")

    @cached_property
    def lines(self) -> Ints:
        return self._numbers(f"({self._line})::INTEGER")

    def below(self, line: int) -> list[Line]:
        return self._rows(f"FROM ({self.query}) WHERE line > {line}")

    def rows_at(self, lines: Ints) -> list[Line]:
        listed = ",".join(map(str, lines.tolist()))
        wanted = f"SELECT unnest('[{listed}]'::INTEGER[])"
        return self._rows(f"FROM ({self.query}) WHERE line IN ({wanted}) ORDER BY line")

    def _rows(self, query: str) -> list[Line]:
        found = self._db.execute(query).fetchall()
        return [(line, [cell or "" for cell in cells]) for line, *cells in found]

    def column(self, at: int) -> Column:
        return self._column(letters(at))

    def has_any(self, columns: Iterable[int]) -> Column:
        """For each row, the first of these cells that holds anything."""
        return self._column(f"coalesce({', '.join(map(_cell, columns))})")

    def as_json(self, columns: Mapping[str, int]) -> Column:
        """For each row, an object of these cells by name, less the empty ones."""
        if not columns:
            return Column.all("", self.lines)
        pairs = (f"{_quoted(key)} || ':' || to_json({_cell(at)})" for key, at in columns.items())
        return self._column(f"'{{' || nullif(concat_ws(',', {', '.join(pairs)}), '') || '}}'")

    def _column(self, expression: str) -> Column:
        cell = f"coalesce({expression}, '')"
        self._db.execute(
            "DROP TYPE IF EXISTS kinds;"
            f"CREATE TYPE kinds AS ENUM (SELECT {cell} FROM {self._table} UNION SELECT '')"
        )
        trimmed = f"list_transform(enum_range(NULL::kinds), lambda cell: {_trimmed('cell')})"
        [(texts,)] = self._db.execute(f"SELECT to_json({trimmed})").fetchall()
        kinds = Column.of((text or "" for text in msgspec.json.decode(texts)), self.lines)
        codes = kinds.codes.take(self._numbers(f"enum_code({cell}::kinds)"))
        return Column(kinds.values, codes, self.lines)

    def _numbers(self, expression: str) -> Ints:
        found = self._db.execute(f"SELECT {expression} AS n FROM {self._table}").fetchnumpy()
        numbers: Ints = found["n"]
        return numbers


def letters(at: int) -> str:
    """A column's name in SQL, from 0. It is quoted, since there comes one called AS."""
    name = ""
    while at >= 0:
        name, at = chr(ord("A") + at % 26) + name, at // 26 - 1
    return f'"{name}"'


def from_csv(
    db: DuckDBPyConnection, table: str, path: Path, width: int, separator: str, *, numbered: bool
) -> None:
    """If `numbered`, the file's first column is `line`."""
    if width > MAX_COLUMNS:
        raise BadInput(_("it has more columns than the limit of {limit:,}", limit=MAX_COLUMNS))
    types = ["line: 'INTEGER'"] * numbered + [f"{letters(at)}: 'VARCHAR'" for at in range(width)]
    db.execute(
        f"CREATE OR REPLACE TABLE {table} AS FROM read_csv(?, columns = {{{', '.join(types)}}},"
        " delim = ?, quote = '\"', escape = '\"', header = false, auto_detect = false,"
        " null_padding = true, compression = 'none', hive_partitioning = false,"
        f" parallel = {not numbered})",
        [glob.escape(str(path.absolute())), separator],
    )


def without_empty_rows(db: DuckDBPyConnection, table: str, name: str, width: int, line: str) -> Tab:
    db.execute(f"DELETE FROM {table} WHERE coalesce({', '.join(map(_cell, range(width)))}) IS NULL")
    return Tab(db, table, name, width, line)


def from_rows(
    db: DuckDBPyConnection, table: str, name: str, rows: Iterable[Line], scratch: Path
) -> Tab:
    """For what DuckDB cannot read as it is."""
    width = 1
    with scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        for line, cells in rows:
            if any(cells):
                width = max(width, len(cells))
                writer.writerow([line, *cells])
    from_csv(db, table, scratch, width, ",", numbered=True)
    return without_empty_rows(db, table, name, width, "line")


def join_tabs(db: DuckDBPyConnection, tabs: Sequence[Tab]) -> None:
    first, *others = (f"{literal(tab.name)} AS tab, * FROM ({tab.query})" for tab in tabs)
    rest = "".join(f" UNION ALL BY NAME SELECT {other}" for other in others)
    db.execute(f"CREATE VIEW sheet AS SELECT {first}{rest}")


def literal(text: str) -> str:
    plain = text.encode(errors="replace").decode().replace("\0", "")
    return "'" + plain.replace("'", "''") + "'"


def _cell(at: int) -> str:
    return _trimmed(letters(at))


def _trimmed(cell: str) -> str:
    """Trimming is slow, and few cells need it."""
    return f"if({cell} LIKE ' %' OR {cell} LIKE '% ', nullif(trim({cell}), ''), {cell})"


def _quoted(key: str) -> str:
    return f"to_json({literal(key)})"
