"""Where the store is kept between runs. Deleting it costs only time."""

import logging
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Final

from filelock import FileLock
from platformdirs import user_cache_path

from analytics.store.sql import query
from eventcore import __version__
from replays.files.address import Address, Place

KEEP_SECONDS: Final = 14 * 24 * 3600

log = logging.getLogger(__name__)


@contextmanager
def folder_for(places: Iterable[Place], everything: bool) -> Iterator[Path]:
    """A folder for this process alone. It raises `OSError` if that is busy or read-only.

    A store with `everything` has a folder of its own, so that no other can find a secret in it.
    """
    folder = user_cache_path("eventcore", appauthor=False) / _key(places, everything)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    with FileLock(folder / "lock", timeout=1):
        folder.touch()
        _prune(folder.parent)
        log.info("store opened", extra={"path": str(folder)})
        yield folder


def _key(places: Iterable[Place], everything: bool) -> str:
    # Files are known by their folder, so that `logs/*.jsonl` keeps its cache as it grows.
    paths = {Address.parse(place).path.absolute() for place in places}
    names = sorted({str(path if path.is_dir() else path.parent / "*") for path in paths})
    layout = [query(name) for name in ("cache", "take_in", "choose_copies")]
    parts = [__version__, str(everything), *layout, *names]
    return sha256(os.fsencode("\0".join(parts))).hexdigest()[:16]


def _prune(root: Path) -> None:
    # On Windows a lock's file cannot be deleted while it is held, and goes when it is released.
    for folder in root.glob("[0-9a-f]" * 16):
        with suppress(OSError):
            if folder.stat().st_mtime < time.time() - KEEP_SECONDS:
                with FileLock(folder / "lock", timeout=0):
                    shutil.rmtree(folder, ignore_errors=True)
                folder.rmdir()
