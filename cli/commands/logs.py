"""The arguments that name logs, and opening them with a word about anything amiss."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument

from cli import saved
from cli.catalogue import _
from cli.terminal.output import warn
from eventcore import BadInput, History
from replays import DamagedLog, LogFile
from replays.files.address import Address
from replays.files.reader import StoredGame, read_game

Log = Annotated[str, Argument(metavar="LOG", help="A file, FILE#3 for its third game, or last.")]
New = Annotated[Path, Argument(metavar="NEW", help="The file to create.")]
Paths = Annotated[
    list[str], Argument(metavar="PATH...", help="Logs, and folders to search for logs.")
]


def resolve_all(paths: list[str]) -> list[str]:
    return [saved.resolve(path) for path in paths]


def stored_game(log: str, *, fold: bool = True) -> StoredGame:
    """The game as far as it is sound."""
    stored = read_game(Address.parse(saved.resolve(log)), fold=fold)
    _warn_if_torn(stored)
    return stored


def whole_game(log: str) -> History:
    stored = stored_game(log)
    with _suggesting_repair():
        return stored.history


def open_log(log: str) -> LogFile:
    """The log, ready to be added to."""
    with _suggesting_repair():
        file = LogFile(saved.resolve(log), warn)
    _warn_if_torn(file.stored)
    saved.remember(file.path)
    return file


def _warn_if_torn(stored: StoredGame) -> None:
    if stored.torn and stored.sound:
        warn(
            _(
                "{log}: its last line was cut short while being written; the rest is whole",
                log=stored.address,
            )
        )


@contextmanager
def _suggesting_repair() -> Iterator[None]:
    try:
        yield
    except DamagedLog as error:
        if not error.has_sound_part:
            raise
        advice = _("`eventcore repair` copies what comes before it to a new log")
        raise BadInput(f"{error}. {advice}") from None
