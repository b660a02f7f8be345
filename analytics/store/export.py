"""Tables and answers on their way to other programs."""

import json
import re
from collections.abc import Iterator
from datetime import date, datetime
from pathlib import Path
from typing import Any, Final, Literal

import msgspec
from duckdb import DuckDBPyRelation

from analytics.catalogue import _
from analytics.run.folder import publish
from analytics.store import Store
from analytics.store.sql import identifier, literal, query
from eventcore import BadInput
from replays.files.disk import make_folder

Format = Literal["parquet", "csv"]

SPREADSHEET_ROWS: Final = 1_048_575
FORMULA: Final = "^(\\s*[=+\\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n])"
"""How a cell starts that a spreadsheet would run."""

_INFINITE: Final = (date.min, date.max, datetime.min, datetime.max)
"""What DuckDB gives Python for an infinite time inside a list or a struct."""
_encode = msgspec.json.Encoder(decimal_format="number").encode


def export(store: Store, folder: Path, format: Format) -> Iterator[tuple[Path, int]]:
    """Writes a file for each table, and yields it with its count of rows. It overwrites none."""
    files = {name: folder / f"{name.replace('.', '_')}.{format}" for name in tables(store)}
    if taken := [path for path in files.values() if path.exists()]:
        raise BadInput(
            _("{path} already exists, and is left as it is; use another folder", path=taken[0])
        )
    make_folder(folder)
    for name, path in files.items():
        table = store.connection.sql(f"FROM {'.'.join(map(identifier, name.split('.')))}")
        how = "FORMAT parquet"
        if format == "csv":
            # Without the byte order mark, Excel garbles accents.
            header = literal("\ufeff" + ",".join(table.columns) + "\n")
            how = f"FORMAT csv, HEADER false, PREFIX {header}, SUFFIX {literal(chr(10))}"
            table = as_cells(table)
        draft = path.with_name(f".{path.name}").absolute()
        try:
            [written] = store.rows(f"COPY ({table.sql_query()}) TO {literal(str(draft))} ({how})")
            publish(draft, path)
        finally:
            draft.unlink(missing_ok=True)
        yield path, written["Count"]


def tables(store: Store) -> dict[str, dict[str, Any]]:
    """Each table's `comment`, `columns` and `types`, by name."""
    return {row.pop("name"): row for row in store.rows(query("schema"))}


def is_number(kind: str) -> bool:
    return bool(re.fullmatch(r"[A-Z]*INT(EGER)?|DOUBLE|FLOAT|DECIMAL\(.*\)", kind))


def as_cells(answer: DuckDBPyRelation) -> DuckDBPyRelation:
    """Every value as text, with an apostrophe before what a spreadsheet would run."""
    cells = []
    for n, kind in enumerate(map(str, answer.types), 1):
        guarded = rf"regexp_replace(#{n}::VARCHAR, {literal(FORMULA)}, '''\1')"
        cells.append(f"{f'#{n}::VARCHAR' if is_number(kind) else guarded} AS c{n}")
    return answer.project(", ".join(cells))


def as_text(answer: DuckDBPyRelation) -> DuckDBPyRelation:
    places = range(1, len(answer.columns) + 1)
    return answer.project(", ".join(f"#{n}::VARCHAR AS c{n}" for n in places))


def as_json(answer: DuckDBPyRelation) -> Iterator[dict[str, Any]]:
    """Each row as plain JSON values. What is not finite is null."""
    names, kinds = answer.columns, [*map(str, answer.types)]
    if len({*names}) < len(names):
        names = answer.project("*").columns
    plain = answer.project(", ".join(f"{_for_json(n, k)} AS c{n}" for n, k in enumerate(kinds, 1)))
    for row in plain.iter_rows():
        values = [
            _plain(json.loads(value) if kind == "JSON" and value is not None else value)
            for kind, value in zip(kinds, row, strict=True)
        ]
        yield dict(zip(names, values, strict=True))


def _for_json(n: int, kind: str) -> str:
    if re.fullmatch(r"DATE|TIMESTAMP[\w ]*", kind):
        # Python needs a further library for a zone.
        return f"if(isfinite(#{n}), #{n}, NULL){'::VARCHAR' * ('ZONE' in kind)}"
    return f"#{n}::VARCHAR" if "TIME ZONE" in kind else f"#{n}"


def _plain(value: Any) -> Any:
    match value:
        case dict():
            return {_key(key): _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [*map(_plain, value)]
        case datetime() | date() if value in _INFINITE:
            return None
    return msgspec.json.decode(_encode(value))


def _key(key: Any) -> str:
    return plain if isinstance(plain := _plain(key), str) else json.dumps(plain)
