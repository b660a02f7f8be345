"""Brings the cache in line with the files: reads what is new or changed, forgets what is gone."""

import logging
import stat
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from hashlib import file_digest
from typing import Any, Final

import msgspec
from duckdb import DuckDBPyConnection
from msgspec import Struct
from msgspec.structs import replace

from analytics.results import readers
from analytics.run.workers import Workers, workers
from analytics.store import plug_ins, results_files, rows
from analytics.store.box_names import BoxName, box_names, stored_name
from analytics.store.inserting import as_json, insert
from analytics.store.results_files import Guidance
from analytics.store.rows import STANDARD_BOX, Batch
from analytics.store.sql import query
from eventcore import load_game
from replays.files.address import SUFFIXES, Address

BYTES_PER_TASK: Final = 16 << 20
STREAM_ABOVE: Final = 256 << 20
"""A worker returns all of a file's rows at once, so a larger file is streamed instead."""
PACKING: Final = 8

Progress = Callable[[int, int], object]
"""Hears how many files have been read, and out of how many."""

log = logging.getLogger(__name__)


class File(Struct, frozen=True, gc=False):
    address: Address
    stamp: str
    size: int
    kind: str | None = None
    """Of a results file, and None for a log."""
    copy_of: str = ""

    @classmethod
    def at(cls, address: Address, guidance: Guidance) -> "File":
        with suppress(OSError):
            found = address.path.stat()
            if stat.S_ISREG(found.st_mode):
                stamp = f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns} {found.st_ino}"
                if not address.path.name.endswith(SUFFIXES) and (
                    kind := readers.kind_of(address.path, may_be_any_text=bool(guidance.reading))
                ):
                    return cls(address, f"{stamp} {as_json(guidance)}", found.st_size, kind)
                return cls(address, stamp, found.st_size)
        # A pipe is never the same twice, and only this process can read it.
        return cls(address, str(time.time_ns()), STREAM_ABOVE + 1)

    @property
    def unpacked_size(self) -> int:
        return self.size * (PACKING if self.address.path.suffix.lower() == ".gz" else 1)


def marking_copies(files: Mapping[str, File]) -> dict[str, File]:
    """Most results have no ids, so a results file that repeats another is known by its bytes."""
    sizes = Counter(file.size for file in files.values() if file.kind)
    first: dict[bytes, str] = {}
    marked = dict(files)
    for name, file in files.items():
        if file.kind and sizes[file.size] > 1:
            with suppress(OSError), file.address.path.open("rb") as content:
                original = first.setdefault(file_digest(content, "sha256").digest(), name)
                if original != name:
                    marked[name] = replace(file, stamp=f"copy of {original}", copy_of=original)
    return marked


def known_stamps(db: DuckDBPyConnection) -> dict[str, str]:
    """A file's stamp is empty if it must be read again although it has not changed."""
    # What could not be read may be readable now: a game was installed, or a permission given.
    again = (
        "SELECT file FROM store.problems WHERE kind = 'unreadable'"
        " UNION SELECT file FROM store.copies WHERE list_contains(?::VARCHAR[], game)"
    )
    stamps = f"SELECT file, if(file IN ({again}), '', stamp) FROM store.files"
    return dict(db.execute(stamps, [plug_ins.changed(db)]).fetchall())


def update(
    db: DuckDBPyConnection,
    files: Mapping[str, File],
    known: Mapping[str, str],
    guidance: Guidance,
    jobs: int | None,
    progress: Progress,
    everything: bool,
) -> None:
    """All or nothing, so that an interrupted load leaves the cache as it was."""
    new = {name: file for name, file in files.items() if known.get(name) != file.stamp}
    gone = [name for name in known if name not in files or name in new]
    log.info("store updating", extra={"read": len(new), "forgotten": len(gone)})
    logs = [file for file in new.values() if not file.kind]
    is_small = sum(file.unpacked_size for file in logs) <= BYTES_PER_TASK
    with workers(1 if is_small else jobs) as pool:
        # The workers have the cores. DuckDB's file also comes out half the size from one thread.
        db.execute("SET threads = 1" if logs else "RESET threads")
        db.begin()
        if gone:
            db.execute(
                "CREATE OR REPLACE TEMP TABLE gone AS SELECT unnest(?::JSON::VARCHAR[]) AS file",
                [as_json(gone)],
            )
            db.execute(query("forget"))
        insert(db, "files", [{"file": name, "stamp": file.stamp} for name, file in new.items()])
        [(copies,)] = db.execute("SELECT coalesce(max(copy) + 1, 0) FROM store.copies").fetchall()
        progress(done := 0, len(new))
        for file in new.values():
            if file.kind:
                if file.copy_of:
                    results_files.pass_over(db, file.address, file.copy_of)
                else:
                    results_files.take_in(db, file.address, file.kind, guidance)
                progress(done := done + 1, len(new))
        for batch in _read(logs, pool, everything):
            _take_in(db, batch, copies)
            copies += len(batch.copies)
            progress(done := done + batch.files, len(new))
    db.execute("RESET threads")
    db.execute(query("choose_copies"))
    _name_boxes(db)
    plug_ins.remember(db)
    db.commit()  # It takes the most memory, so it waits for the workers to give theirs back.


def names_of_boxes(rows: Iterable[Sequence[str]]) -> dict[tuple[str, str], BoxName]:
    """From rows of `store.boxes`, the name of each game's each box, in the order to show them."""
    boxes: dict[str, dict[str, Any]] = defaultdict(dict)
    for game, code, components in rows:
        boxes[game][code] = msgspec.json.decode(components)
    names: dict[tuple[str, str], BoxName] = {}
    for game, own in boxes.items():
        # A game that is not installed has only the one, empty box.
        standard = own.get(STANDARD_BOX)
        if standard is None:
            standard = msgspec.json.decode(msgspec.json.encode(load_game(game).components))
        names |= {(game, code): name for code, name in box_names(standard, own).items()}
    return names


def _name_boxes(db: DuckDBPyConnection) -> None:
    used = db.execute(
        "FROM store.boxes SEMI JOIN store.chosen USING (game, box) ORDER BY game, box"
    )
    names = names_of_boxes(used.fetchall())
    db.execute("DELETE FROM store.box_names")
    named = [
        {"game": game, "box": box, "name": stored_name(name)} for (game, box), name in names.items()
    ]
    insert(db, "box_names", named)


def _read(files: Sequence[File], pool: Workers, everything: bool) -> Iterator[Batch]:
    tasks: list[list[Address]] = []
    huge, size = [], BYTES_PER_TASK
    for file in files:
        if file.unpacked_size > STREAM_ABOVE:
            huge.append(file.address)
            continue
        if size >= BYTES_PER_TASK:
            tasks.append([])
            size = 0
        tasks[-1].append(file.address)
        size += file.unpacked_size
    for batches in pool.map(partial(rows.all_batches, everything=everything), tasks):
        yield from batches
    yield from rows.batches(huge, everything)


def _take_in(db: DuckDBPyConnection, batch: Batch, first_copy: int) -> None:
    import numpy

    insert(db, "problems", batch.problems)
    if not batch.copies:
        return
    insert(db, "copies", [row | {"copy": n} for n, row in enumerate(batch.copies, first_copy)])
    boxes = [
        {"game": g, "box": box, "components": as_json(c)} for (g, box), c in batch.boxes.items()
    ]
    insert(db, "boxes", boxes)
    lengths = numpy.array([row["records"] + 1 for row in batch.copies])
    stands = numpy.ones(len(batch.n), bool)
    stands[batch.undone] = False
    records = {
        "copy": numpy.repeat(first_copy + numpy.arange(len(lengths)), lengths),
        "record": numpy.arange(len(stands)) - numpy.repeat(lengths.cumsum() - lengths, lengths),
        "n": numpy.asarray(batch.n),
        "body": numpy.asarray(batch.body),
        "time": numpy.minimum(batch.time, rows.LAST_TIME),
        "stands": stands,
    }
    db.register("new_records", records)
    db.execute(
        "CREATE OR REPLACE TEMP TABLE new_bodies AS SELECT unnest(texts) AS text,"
        " generate_subscripts(texts, 1) - 1 AS number FROM (SELECT string_split(?, chr(10)) texts)",
        [b"".join(batch.bodies).decode().rstrip()],
    )
    db.execute(query("take_in"))
    db.unregister("new_records")
    records.clear()  # DuckDB holds on to what was registered until the transaction ends.
