"""The one place where a stranger's bytes become text. charset-normalizer decides how."""

import io
import math
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import filterfalse
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, Final

from eventcore.errors import BadInput
from replays.catalogue import _

BLOCK_BYTES: Final = 1 << 20
ENCODINGS: Final = ["utf_8", "utf_16", "cp1252"]
"""In order of preference. Nearly any bytes are valid Windows-1252, so it comes last."""

_UNREADABLE: Final = _.later("it is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")


def read_text(path: Path) -> str:
    """All of a file, with no byte order mark and with its line ends as they are."""
    with as_utf8(path) as utf8:
        return utf8.read_bytes().decode("utf-8-sig")


def as_text(data: bytes) -> str:
    try:
        return data.decode(_encoding_of(io.BytesIO(data)))
    except UnicodeDecodeError:
        raise BadInput(str(_UNREADABLE)) from None


@contextmanager
def as_utf8(path: Path) -> Iterator[Path]:
    """The file itself if it is UTF-8, which may begin with a byte order mark; or else a copy."""
    with path.open("rb") as file:
        encoding = _encoding_of(file)
    try:
        if encoding == "utf_8":
            yield path
            return
        with TemporaryDirectory(prefix="eventcore-") as folder:
            copy = Path(folder, "text")
            with (
                path.open(encoding=encoding, newline="") as source,
                copy.open("w", encoding="utf-8", newline="") as target,
            ):
                shutil.copyfileobj(source, target)
            yield copy
    except UnicodeDecodeError:
        raise BadInput(str(_UNREADABLE)) from None


def _encoding_of(file: BinaryIO) -> str:
    from charset_normalizer import from_bytes

    # There is no threshold, because the library takes a sound grid full of ½ for noise.
    matches = from_bytes(
        b"".join(_without_plain_ascii(file)),
        threshold=math.inf,
        cp_isolation=ENCODINGS,
        preemptive_behaviour=False,
    )
    if not matches:
        raise BadInput(str(_UNREADABLE))
    return min((match.encoding for match in matches), key=ENCODINGS.index)


def _without_plain_ascii(file: BinaryIO) -> Iterator[bytes]:
    """Plain ASCII says nothing about the encoding, and a whole file may not fit in memory."""
    for block in filterfalse(bytes.isascii, iter(partial(file.read, BLOCK_BYTES), b"")):
        stretches = iter(partial(io.BytesIO(block).read, 32), b"")
        yield b"".join([*filterfalse(bytes.isascii, stretches)])
