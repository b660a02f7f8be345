"""The logs in a tournament's folder: finding them, reading them, and adding a result to one."""

from pathlib import Path

from msgspec.structs import replace

from analytics.tournament.events import Declared
from analytics.tournament.slots import Found
from eventcore.present import narration
from replays import LogFile, read_log
from replays.files.address import SUFFIXES
from replays.live import LiveGame


def on_disk(path: Path) -> Path | None:
    """A finished tournament's logs may have been gzipped."""
    return next((each for each in (path, path.with_suffix(".jsonl.gz")) if each.exists()), None)


def listed_in(folder: Path) -> list[str]:
    """Every log in the rounds' folders, whether or not it counts."""
    found = (path for round in folder.glob("round-*/") for path in round.iterdir())
    return [f"{path.parent.name}/{path.name}" for path in found if path.name.endswith(SUFFIXES)]


class Reader:
    """Reads a log again only when it has changed."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[tuple[int, ...], Found]] = {}

    def __call__(self, path: Path) -> Found | None:
        try:
            stat = path.stat()
        except FileNotFoundError:
            return self(packed) if (packed := on_disk(path)) else None
        version, known = (stat.st_ino, stat.st_size, stat.st_mtime_ns), self._known.get(str(path))
        if not known or known[0] != version:
            known = self._known[str(path)] = version, Found.of(read_log(path))
        return known[1]


def write_result(folder: Path, declared: Declared) -> str:
    """Adds a result to a log, and gives a sentence about it with the players' present names."""
    path = folder / declared.slot.log
    with LiveGame(LogFile(on_disk(path) or path)) as live:
        record = live.declare(declared.said, declared.reason)
    shown = live.history.copy()
    players = zip(shown.header.players, declared.slot.names, strict=True)
    shown.header = replace(shown.header, players=tuple(replace(p, name=n) for p, n in players))
    return narration.remark(shown, record)
