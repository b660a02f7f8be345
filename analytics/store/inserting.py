"""Putting many rows into a table of the cache."""

from collections.abc import Sequence

import msgspec
from duckdb import DuckDBPyConnection


def insert(db: DuckDBPyConnection, table: str, values: Sequence[object]) -> None:
    """Rows go as one JSON text, many times quicker than as parameters. The table types them."""
    if values:
        empty = db.table(f"store.{table}")
        types = [str(each).replace("JSON", "VARCHAR") for each in empty.types]
        shape = as_json([dict(zip(empty.columns, types, strict=True))])
        rows = "unnest(from_json(?, ?)) AS each"
        db.execute(
            f"INSERT INTO store.{table} SELECT each.* FROM (SELECT {rows})",
            [as_json(values), shape],
        )


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
