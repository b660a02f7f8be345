"""Writing into a folder that a run may be killed in at any moment."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from analytics.catalogue import _
from eventcore import BadInput
from replays.files.disk import make_folder, naming, sync_folder, taken


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keeps a second run out. The lock dies with the process."""
    if folder.exists() and not folder.is_dir():
        raise BadInput(_("{folder} is a file, and a folder is needed", folder=folder))
    make_folder(folder)
    try:
        lock = FileLock(folder / ".lock").acquire(timeout=1)
    except Timeout:
        raise BadInput(_("another run is writing to {folder}", folder=folder)) from None
    with lock:
        yield


def draft_in(folder: Path) -> Path:
    """Where a file is written before it has its name. No reader takes it for a log."""
    return folder / ".draft"


def publish(draft: Path, path: Path, *, replace: bool = False) -> None:
    """Gives a whole file its name, so that nobody ever sees part of it."""
    if not replace and os.path.lexists(path):
        raise taken(path)
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    make_folder(path.parent)
    draft.replace(path)
    sync_folder(path.parent)


def write_whole(folder: Path, path: Path, data: bytes, *, replace: bool = False) -> None:
    with naming(path):
        draft_in(folder).write_bytes(data)
        publish(draft_in(folder), path, replace=replace)
