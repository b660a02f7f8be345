"""Puts the rows of somebody else's results file into the cache."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Final

from duckdb import DuckDBPyConnection
from msgspec import Struct
from msgspec.structs import asdict

from analytics.catalogue import _
from analytics.results import readers
from analytics.results.plays import LeftOut, Play, Plays, Remark, Row
from analytics.store.inserting import insert
from analytics.store.rows import name_of
from eventcore.translation import in_every_language
from replays.files.address import Address

ROWS_PER_BATCH: Final = 20_000


class Guidance(Struct, frozen=True):
    """How results files are to be read. If it changes, they are read again."""

    columns: dict[str, str]
    reading: readers.OwnReading | None
    is_alone: bool
    """Only one file was given, so none of its games can be a repeat of another file's."""


def take_in(db: DuckDBPyConnection, address: Address, kind: str, guidance: Guidance) -> None:
    from analytics.store.plays import PlayWriter, as_columns  # Logs alone may need no NumPy.

    file = name_of(address)
    writer = PlayWriter(db, file, kind)
    rows = readers.read(
        address.path, kind, guidance.columns, guidance.reading, is_alone=guidance.is_alone
    )
    for batch in _batches(rows):
        if plays := [row for row in batch if type(row) is Play]:
            writer.add(as_columns(plays))
        if type(batch[-1]) is Plays:
            writer.add(batch[-1])
        insert(db, "left_out", [_left_out(row, file) for row in batch if type(row) is LeftOut])
        insert(db, "remarks", [_remark(row, file) for row in batch if type(row) is Remark])
    writer.finish()


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """`Plays` are many rows in themselves, so they end a batch."""
    batch: list[Row] = []
    for row in rows:
        batch.append(row)
        if len(batch) == ROWS_PER_BATCH or type(row) is Plays:
            yield batch
            batch = []
    if batch:
        yield batch


def pass_over(db: DuckDBPyConnection, address: Address, original: str) -> None:
    file = name_of(address)
    said = _.later(
        "{file}: it is the same as {other}, so its games are counted once",
        file=file,
        other=Path(original).name,
    )
    insert(db, "remarks", [_remark(Remark(said, True), file)])


def _remark(remark: Remark, file: str) -> dict[str, Any]:
    return {
        "file": file,
        "texts": in_every_language(remark.wording),
        "is_warning": remark.is_warning,
    }


def _left_out(row: LeftOut, file: str) -> dict[str, Any]:
    return asdict(row) | {"file": file, "title": row.game, "tournament": row.event}
