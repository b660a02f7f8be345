"""Ids name a file or a folder without saying where it lies, since exports are passed on."""

import os
from collections.abc import Collection
from itertools import count
from pathlib import Path

from duckdb import DuckDBPyConnection

from analytics.store.sql import literal


def add_short_path(db: DuckDBPyConnection) -> None:
    """A macro for a path's name, after as many folders as it takes to tell all events apart."""
    found = db.execute(
        "SELECT file FROM store.occasions UNION SELECT file FROM store.left_out"
        " UNION SELECT folder FROM store.chosen WHERE folder IS NOT NULL"
    ).fetchall()
    body = "parse_filename(path, 'system')"
    if (parts := _parts_needed({Path(path).parts for (path,) in found})) > 1:
        body = f"array_to_string(string_split(path, {literal(os.sep)})[-{parts}:], '/')"
    db.execute(f"CREATE MACRO short_path(path) AS {body}")


def _parts_needed(paths: Collection[tuple[str, ...]]) -> int:
    return next(n for n in count(1) if len({path[-n:] for path in paths}) == len(paths))
