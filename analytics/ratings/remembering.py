"""The last ratings are kept beside the store's cache, since the fit is most of a second run."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack

from analytics.ratings.rating import Ratings


class _Answer(Struct, frozen=True):
    key: bytes
    rated: list[Ratings]


def remembered(
    folder: Path | None, inputs: object, work_out: Callable[[], list[Ratings]]
) -> list[Ratings]:
    """`inputs` must be all that the answer depends on, apart from the code of this package."""
    if not folder:
        return work_out()
    code = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    code += [path.read_bytes() for path in sorted(Path(__file__).parent.glob("sql/*.sql"))]
    key, path = sha256(repr((inputs, code)).encode()).digest(), folder / "ratings.msgpack"
    with suppress(OSError, DecodeError, UnicodeDecodeError):
        if (last := msgpack.decode(path.read_bytes(), type=_Answer)).key == key:
            return last.rated
    rated = work_out()
    with suppress(OSError):
        path.write_bytes(msgpack.encode(_Answer(key, rated)))
    return rated
