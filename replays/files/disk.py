"""Writing files so that a full disk or a power cut leaves nothing half done."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from eventcore import BadInput
from eventcore.errors import reason_of
from replays.catalogue import _

log = logging.getLogger(__name__)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turns the system's error into one that names `path`, as a failed write does not."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: {reason_of(error)}") from None


def taken(path: Path) -> BadInput:
    return BadInput(_("{path} already exists, and is left as it is", path=path))


def write_new(path: Path, data: bytes) -> None:
    """Creates a file, gzipped if its name says so. If that fails, no part of it is left."""
    if path.suffix.lower() == ".gz":
        import gzip

        data = gzip.compress(data, mtime=0)
    with naming(path):
        make_folder(path.parent)
        try:
            _create(path, data)
        except FileExistsError:
            raise taken(path) from None
    sync_folder(path.parent)
    log.info("file created", extra={"path": str(path), "bytes": len(data)})


def write_page(path: Path, html: str) -> None:
    """Writes a web page. It replaces an earlier page, but no other file: that might be a log."""
    with naming(path):
        if path.is_file():
            with path.open("rb") as file:
                if file.read(15).lower() not in (b"<!doctype html>", b""):
                    raise taken(path)
        elif path.exists():  # Such as a pipe, which cannot be replaced.
            path.write_bytes(html.encode())
            return
        replace_file(path.resolve(), html.encode())


def replace_file(path: Path, data: bytes) -> None:
    """The old file stays until the new one is whole."""
    make_folder(path.parent)
    _create(draft := path.with_name(f".eventcore-{os.urandom(6).hex()}"), data)
    try:
        with suppress(FileNotFoundError):
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def _create(path: Path, data: bytes) -> None:
    file = FileIO(path, "xb")
    try:
        with file:
            write_durably(file, data)
    except BaseException:
        path.unlink()
        raise


def write_durably(file: FileIO, data: bytes) -> None:
    left = memoryview(data)
    while left:
        left = left[file.write(left) :]
    os.fsync(file.fileno())


def make_folder(folder: Path) -> None:
    """Makes a folder and those above it, so that a power cut cannot take a new file with them."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for each in missing:
        sync_folder(each.parent)


def sync_folder(folder: Path) -> None:
    """Makes a new file's name as durable as its contents, where the system allows it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
