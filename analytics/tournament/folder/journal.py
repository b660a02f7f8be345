"""The two files in which a tournament's folder keeps everything except the results."""

from io import FileIO
from pathlib import Path
from typing import Final, Literal

import msgspec
from msgspec import Struct, field

from analytics.catalogue import _
from analytics.results.scoring import Edition
from analytics.run.folder import write_whole
from analytics.tournament.events import Event
from analytics.tournament.folder.logs import listed_in
from analytics.tournament.state import Tournament, fold
from analytics.tournament.terms import Terms
from eventcore import BadInput
from eventcore.errors import reason_of
from eventcore.log.header import now
from replays.files.disk import naming, sync_folder, write_durably

BEGINNING: Final = "tournament.json"
JOURNAL: Final = "tournament.journal"
FORMAT: Final = 3


class _Beginning(Struct, forbid_unknown_fields=True):
    format: Literal[3]
    settings: Terms
    salt: str
    tiebreak_rules: Edition


class _AnyBeginning(Struct):
    format: int
    salt: str = ""


class _Line(Struct, tag="events", forbid_unknown_fields=True):
    """The events of one request share a line, so that a kill leaves either all of them or none."""

    events: list[Event]
    time: int = field(default_factory=now)


_lines: Final = msgspec.json.Decoder(_Line)


def begin(folder: Path, tournament: Tournament) -> None:
    beginning = _Beginning(FORMAT, tournament.terms, tournament.salt, tournament.edition)
    text = msgspec.json.format(msgspec.json.encode(beginning)) + b"\n"
    write_whole(folder, folder / BEGINNING, text)


def salt_of(folder: Path) -> str:
    """The random text that identifies a tournament.

    It is empty if the folder has no readable one.
    """
    try:
        return msgspec.json.decode((folder / BEGINNING).read_bytes(), type=_AnyBeginning).salt
    except (OSError, msgspec.DecodeError, UnicodeDecodeError):
        return ""


class Journal:
    """Follows a folder, and reads each line once."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._path = folder, folder / JOURNAL
        self._reading = folder
        """The file to name in an error."""
        self._identity: tuple[int, int] | None = None
        self._size = 0
        self._carried_over: list[Event] | None = None
        """What an older folder says, in today's events. The next line begins with them."""

    def follow(self, known: Tournament | None) -> Tournament:
        """Folds the journal's new lines into `known`, which is the last state that this gave, with
        any logs that were read since."""
        beginning = self._folder / BEGINNING
        with naming(beginning):
            stat = beginning.stat()
        identity = stat.st_ino, stat.st_mtime_ns
        size = self._path.stat().st_size if self._path.exists() else 0
        if identity != self._identity or size < self._size:
            known = None
        if known and size == self._size:
            return known
        try:
            if known and self._carried_over is None:
                return self._fold(known, self._read(self._size), self._size)
            tournament = self._from_the_start(beginning)
        except (msgspec.DecodeError, UnicodeDecodeError, LookupError) as error:
            self._identity = None
            raise BadInput(
                _("{path} cannot be read: {error}", path=self._reading, error=reason_of(error))
            ) from None
        self._identity = identity
        return tournament

    def _from_the_start(self, beginning: Path) -> Tournament:
        self._reading, self._carried_over = beginning, None
        data = beginning.read_bytes()
        format = msgspec.json.decode(data, type=_AnyBeginning).format
        if format > FORMAT:
            raise BadInput(
                _("{folder} was begun by a newer eventcore; update to open it", folder=self._folder)
            )
        if format == FORMAT:
            if not self._path.exists() and listed_in(self._folder):
                raise BadInput(
                    _(
                        "{path} is missing. It says who was paired, so put it back from a copy",
                        path=self._path,
                    )
                )
            begun = msgspec.json.decode(data, type=_Beginning)
            tournament = Tournament.begin(begun.settings, begun.tiebreak_rules, begun.salt)
            return self._fold(tournament, self._read(0), 0)
        from analytics.tournament.folder.older import OlderFolder

        older = OlderFolder(self._folder, data)
        text = self._read(0)
        start = older.take_in(text)
        if start < len(text):
            return self._fold(older.beginning, text[start:], start)
        self._carried_over, self._size = older.events(), start
        return fold(older.beginning, self._carried_over)

    def _read(self, start: int) -> bytes:
        """Ignores what follows the last newline, which is a line that a kill cut short."""
        self._reading = self._path
        if not self._path.exists():
            return b""
        with naming(self._path), self._path.open("rb") as file:
            file.seek(start)
            text = file.read()
        return text[: text.rfind(b"\n") + 1]

    def _fold(self, tournament: Tournament, text: bytes, start: int) -> Tournament:
        for line in text.splitlines(keepends=True):
            try:
                tournament = fold(tournament, _lines.decode(line).events if line.strip() else ())
            except (msgspec.DecodeError, UnicodeDecodeError, LookupError) as error:
                self._identity = None
                raise BadInput(
                    _(
                        "{path} cannot be read at line {line}: {error}. Put it back from a copy",
                        path=self._path,
                        line=self._path.read_bytes().count(b"\n", 0, start) + 1,
                        error=reason_of(error),
                    )
                ) from None
            start += len(line)
        self._size = start
        return tournament

    def append(self, events: list[Event]) -> None:
        """Appends and syncs the events.

        The caller must hold the folder's lock, and must have followed the journal since taking it.
        """
        if not (events := [*(self._carried_over or ()), *events]):
            return
        line = msgspec.json.encode(_Line(events)) + b"\n"
        try:
            _lines.decode(line)
        except msgspec.ValidationError as error:  # It would shut everybody out of the folder.
            raise BadInput(reason_of(error)) from None
        with naming(self._path), FileIO(self._path, "ab") as file:
            file.truncate(self._size)
            write_durably(file, line)
        if not self._size:
            sync_folder(self._folder)
        self._size, self._carried_over = self._size + len(line), None
