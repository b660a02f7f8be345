"""The user's data folder: the games, which log `last` stands for, and what is remembered."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Final, TypeVar

import msgspec

from cli.catalogue import _
from eventcore import BadInput

if TYPE_CHECKING:
    from replays import LogFile

LAST: Final = "last"

T = TypeVar("T")


def data_folder() -> Path:
    if chosen := os.environ.get("EVENTCORE_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("eventcore", appauthor=False)


def new_log(game: str, folder: str = "games") -> Path:
    stem = f"{game}-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (f"{stem}.jsonl" if n == 1 else f"{stem}-{n}.jsonl" for n in count(1))
    return next(path for name in names if not (path := data_folder() / folder / name).exists())


def remember(log: Path) -> None:
    """Lets `last` and `recent` find a log that is kept outside the data folder."""
    import hashlib

    target = os.fsencode(log.resolve())
    # A convenience, which a read-only home folder must not turn into an error.
    with suppress(OSError):
        pointer = data_folder() / "elsewhere" / hashlib.sha256(target).hexdigest()[:16]
        if not pointer.exists():
            pointer.parent.mkdir(parents=True, exist_ok=True)
            pointer.write_bytes(target)


def open_to_play(log: str | Path, warn: Callable[[str], object] = lambda _text: None) -> "LogFile":
    """A tournament's game takes moves only for as long as it counts."""
    from replays import LogFile

    file = LogFile(log, warn)
    if (header := file.match.history.header).tournament:
        from analytics.tournament.gate import Gate  # Other games need not wait for it.

        if gate := Gate.of(header, file.path):
            try:
                gate.slot()
            except BadInput as refusal:
                raise BadInput(f"{file.path}: {refusal}") from None
            file.gate = gate
    return file


def recall(name: str, kind: type[T]) -> T:
    """What `keep` stored. If that is missing or damaged, a `kind` with nothing in it."""
    try:
        return msgspec.json.decode((data_folder() / name).read_bytes(), type=kind)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return kind()


def keep(name: str, value: object) -> None:
    """Stores a convenience, so a folder that cannot be written is no error."""
    from replays.files.disk import replace_file

    with suppress(OSError, BadInput):
        data_folder().mkdir(parents=True, exist_ok=True)
        replace_file(data_folder() / name, msgspec.json.encode(value, order="deterministic"))


def recent_logs() -> list[Path]:
    """The logs that were played here and still exist, the last one added to first."""
    changed = {}
    for log in _known_logs():
        with suppress(OSError):
            changed[log.resolve()] = log.stat().st_mtime_ns
    return sorted(changed, key=changed.__getitem__, reverse=True)


def _known_logs() -> Iterator[Path]:
    yield from (data_folder() / "games").glob("*.jsonl")
    for pointer in (data_folder() / "elsewhere").glob("*"):
        with suppress(OSError):
            yield Path(os.fsdecode(pointer.read_bytes()))


def resolve(place: str) -> str:
    """`place`, or the latest log if it is the word `last` and no file has that name."""
    if place.lower() != LAST or os.path.lexists(place):
        return place
    if not (logs := recent_logs()):
        raise BadInput(_("there is no last game yet; start one with `eventcore play`"))
    return str(logs[0])
