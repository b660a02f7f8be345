"""Makes a log's other writers wait, but not its readers. A process that dies loses its lock."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from typing import Final

_POLL: Final = 0.01

if sys.platform == "win32":
    import msvcrt

    # A locked byte cannot be read by others, so this locks one far beyond the end of any log.
    _FAR_BYTE: Final = 2**31 - 2

    @contextmanager
    def locked(file: FileIO) -> Iterator[None]:
        file.seek(_FAR_BYTE)
        while True:
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                break
            except PermissionError:
                time.sleep(_POLL)
        try:
            yield
        finally:
            # Closing the file would release it too, but not at once.
            file.seek(_FAR_BYTE)
            msvcrt.locking(file.fileno(), msvcrt.LK_UNLCK, 1)

else:

    @contextmanager
    def locked(file: FileIO) -> Iterator[None]:
        """Closing the file releases it."""
        from filelock import lock_descriptor

        lock_descriptor(file.fileno(), poll_interval=_POLL)
        yield
