"""Tables and answers on their way to other programs."""

import json
import re
from collections.abc import Iterator
from datetime import date, datetime
from pathlib import Path
from typing import Any, Final, Literal

import duckdb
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

_FORMULA: Final = '(^|[;\t\r\n])([\\s"]*[=+\\-@\uff1d\uff0b\uff0d\uff20])'
"""What a spreadsheet would run. One that splits at semicolons or tabs ignores our quotes."""
_CONTROL: Final = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x{9f}\x{2028}-\x{202e}\x{2066}-\x{2069}]"
_FOLDERS: Final = r"""(^|[\s'"(=:,])(?:(?:/[^/'"\\\n:]+)+/|[A-Za-z]:(?:\\+[^\\'"\n:]+)*\\+)"""
_PATHS: Final = ("log", "file")
_SENTENCES: Final = ("bot", "reason")
"""The columns that are a path, and those that may mention one."""
_INFINITE: Final = (date.min, date.max, datetime.min, datetime.max)
"""What DuckDB gives Python for an infinite time inside a list or a struct."""
_encode = msgspec.json.Encoder(decimal_format="number").encode


def export(store: Store, folder: Path, format: Format) -> Iterator[tuple[Path, int]]:
    """Writes a file for each table that has rows, and yields it with their count.

    It overwrites none. `positions` is left out, since it would dwarf all the others.
    """
    names = [name for name in tables(store) if name != "positions"]
    files = {name: folder / f"{name.replace('.', '_')}.{format}" for name in names}
    if taken := [path for path in files.values() if path.exists()]:
        raise BadInput(
            _("{path} already exists, and is left as it is; use another folder", path=taken[0])
        )
    make_folder(folder)
    for name, path in files.items():
        table = _to_share(store, name)
        how = "FORMAT parquet"
        if format == "csv":
            # Without the byte order mark, Excel garbles accents.
            header, end = literal(f"\ufeff{csv_heading(table)}\n"), literal("\n")
            how = f"FORMAT csv, HEADER false, QUOTE '', ESCAPE '', PREFIX {header}, SUFFIX {end}"
            table = csv_lines(table)
        draft = path.with_name(f".{path.name}").absolute()
        try:
            [written] = store.rows(f"COPY ({table.sql_query()}) TO {literal(str(draft))} ({how})")
            if written["Count"]:
                publish(draft, path)
                yield path, written["Count"]
        finally:
            draft.unlink(missing_ok=True)


def _to_share(store: Store, name: str) -> DuckDBPyRelation:
    """An export gets passed on, so it names files without saying where they are."""
    table = store.connection.sql(f"FROM {'.'.join(map(identifier, name.split('.')))}")

    def without_folders(column: str) -> str:
        return rf"regexp_replace({column}, {literal(_FOLDERS)}, '\1', 'g')"

    changed = {column: f"short_path({column})" for column in _PATHS}
    changed |= {column: without_folders(column) for column in _SENTENCES}
    if name == "remarks":
        changed["data"] = f"if(type = 'note', data, {without_folders('data')}::JSON)"
    columns = (
        f"{changed.get(each, identifier(each))} AS {identifier(each)}" for each in table.columns
    )
    return table if "." in name else table.project(", ".join(columns))


def tables(store: Store) -> dict[str, dict[str, Any]]:
    """Each table's `comment`, `columns` and `types`, by name."""
    return {row.pop("name"): row for row in store.rows(query("schema"))}


def is_number(kind: str) -> bool:
    return bool(re.fullmatch(r"[A-Z]*INT(EGER)?|DOUBLE|FLOAT|DECIMAL\(.*\)", kind))


def csv_heading(answer: DuckDBPyRelation) -> str:
    cells = [_csv_text(literal(name)) for name in answer.columns]
    with duckdb.connect() as db:
        [(line,)] = db.execute(f"SELECT concat_ws(',', {', '.join(cells)})").fetchall()
    return str(line)


def csv_lines(answer: DuckDBPyRelation) -> DuckDBPyRelation:
    """Each row as a line, in which text stays text in any spreadsheet."""
    # A line with nothing on it would be passed over.
    null = literal('""' if len(answer.columns) == 1 else "")
    cells = [
        f"coalesce({f'c{n}' if is_number(str(kind)) else _csv_text(f'c{n}')}, {null})"
        for n, kind in enumerate(answer.types, 1)
    ]
    return as_text(answer).project(f"concat_ws(',', {', '.join(cells)}) AS line")


def _csv_text(text: str) -> str:
    """SQL for one cell: controls spelled out, an apostrophe before a formula, and quotes."""
    control = literal(_CONTROL)
    spelled = (
        f"if(regexp_matches({text}, {control}), array_to_string(list_transform("
        f"regexp_extract_all({text}, '(?s).'), lambda c: if(regexp_matches(c, {control}),"
        rf" printf(if(unicode(c) < 256, '\x%02x', '\u%04x'), unicode(c)), c)), ''), {text})"
    )
    guarded = rf"regexp_replace({spelled}, {literal(_FORMULA)}, '\1''\2', 'g')"
    return (
        rf"""if(regexp_matches({text}, '[,;"\t\r\n]|^$'),"""
        f""" '"' || replace({guarded}, '"', '""') || '"', {guarded})"""
    )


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
