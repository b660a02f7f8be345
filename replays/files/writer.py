"""Writes a new log, and adds to one."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from io import FileIO
from itertools import islice, zip_longest
from pathlib import Path
from typing import Self

from eventcore.errors import BadInput, reason_of
from eventcore.log.codec import link_as_written
from eventcore.log.history import History
from eventcore.log.records import Header, Record
from eventcore.play.match import Match
from replays.catalogue import _
from replays.files.address import Address, Place, refuse_abandoned_line
from replays.files.disk import naming, write_durably, write_new
from replays.files.locking import locked
from replays.files.reader import decode
from replays.files.splitting import is_gzipped, split, why_unreadable

log = logging.getLogger(__name__)


class NotSaved(BadInput):
    """New records did not reach the log. The `LogFile` is back at what the log holds."""


def as_bytes(history: History) -> bytes:
    """A game as the text of a log. Such texts may be joined into a file of many games."""
    lines = history.lines()
    if fault := why_unreadable(lines):
        raise BadInput(_("a log cannot hold this game: {fault}", fault=fault))
    return b"".join(lines)


def write_log(place: Place, history: History) -> None:
    """Writes a game to a new file, durably. It never overwrites one."""
    if not isinstance(history, History):
        raise BadInput(
            _("a log is written from `match.history`, not a {kind}", kind=type(history).__name__)
        )
    _require_chain("", [history.header, *history.records], history.lines())
    write_new(Path(place), as_bytes(history))


def _require_chain(previous: str, records: Sequence[Header | Record], lines: list[bytes]) -> None:
    for record, line in zip_longest(records, lines):
        if not (record and line) or link_as_written(previous, line) != record.hash:
            raise BadInput(
                _("a log cannot hold this history: it was changed other than by playing")
            )
        previous = record.hash


class LogFile:
    """A log of one game, open to be played on: play on `match`, then `save`.

    `match` gets a new history whenever the file is read again. `warn` hears of a torn line being
    cut off.
    """

    match: Match

    def __init__(self, place: Place, warn: Callable[[str], object] = log.warning) -> None:
        address = Address.parse(place)
        if address.number is not None:
            raise _read_only(address)
        refuse_abandoned_line(address.path)
        self.path = address.path
        self._whole_path = self.path.absolute()  # The program may change its folder.
        self.gate: Callable[[], AbstractContextManager[object]] = nullcontext
        """`exclusive` goes through it first, so whoever else has a say in the log can refuse."""
        self._warn = warn
        self._file: FileIO | None = None
        # What the file held when last seen: its records, lines and bytes, and how it ended.
        self._saved = self._lines = self._end = 0
        self._last_line = self._torn = b""
        self._last_hash = ""
        with self._locked() as file:
            self._read(file)

    @classmethod
    def create(
        cls, place: Place, match: Match, warn: Callable[[str], object] = log.warning
    ) -> Self:
        """Writes `match` to a new file, and opens that."""
        if Path(place).suffix.lower() == ".gz":
            raise BadInput(_("{path}: a gzipped log cannot be played on", path=place))
        write_log(place, match.history)
        opened = cls(place, warn)
        if opened.match.history.last_hash != match.history.last_hash:
            match.go_on_from(opened.match.history)  # Another program was that quick.
        opened.match = match
        return opened

    @property
    def is_torn(self) -> bool:
        return bool(self._torn)

    def save(self) -> None:
        """Appends the match's new records with one write and one sync, or raises `NotSaved`."""
        history = self.match.history
        records = history.records[self._saved :]
        before = history.records[self._saved - 1 : self._saved] if self._saved else [history.header]
        if [each.hash for each in before] != [self._last_hash]:
            raise BadInput(
                _("{path}: this is not the match that it holds; create a new log", path=self.path)
            )
        _require_chain(self._last_hash, records, lines := history.lines(self._saved + 1))
        if not records:
            return
        with self._locked() as file:
            if self._has_changed(file):
                self._read(file)
                raise NotSaved(_("another program added to the log first"))
            if fault := why_unreadable(lines, self._lines, self._end):
                self._read(file)
                raise NotSaved(f"{self.path}: {fault}")
            data = b"".join(lines)
            if not self._last_line.endswith(b"\n"):
                data = b"\n" + data
            try:
                self._append(file, data)
            except OSError as error:
                self._read(file)
                raise NotSaved(f"{self.path}: {reason_of(error)}") from None
            self._saved, self._last_hash = len(history.records), history.last_hash
            self._lines += len(lines)
            self._end += len(data)
            self._last_line = data[-64:]
        log.debug("records appended", extra={"path": str(self.path), "records": len(records)})

    def refresh(self) -> bool:
        """Reads the file again if another program has changed it, and says whether one had."""
        with self._locked() as file:
            if has_changed := self._has_changed(file):
                self._read(file)
        return has_changed

    @contextmanager
    def exclusive(self) -> Iterator[Match]:
        """The up-to-date match, with other writers kept waiting until the block ends."""
        with self.gate(), self._locked():
            self.refresh()
            yield self.match

    def _append(self, file: FileIO, data: bytes) -> None:
        if self._torn:
            file.truncate(self._end)
            self._warn(
                _(
                    "{path}: cut off a torn last line of {n} bytes",
                    path=self.path,
                    n=len(self._torn),
                )
            )
            self._torn = b""
        file.seek(self._end)
        try:
            write_durably(file, data)
        except OSError:
            # If this fails too, what was written is whole records and at most a torn line.
            with suppress(OSError):
                file.truncate(self._end)
            raise

    def _has_changed(self, file: FileIO) -> bool:
        # The size alone would miss a torn line replaced by a record of the same length.
        expected = self._last_line + self._torn
        file.seek(self._end - len(self._last_line))
        return file.read(len(expected) + 1) != expected

    def _read(self, file: FileIO) -> None:
        file.seek(0)
        with open(file.fileno(), "rb", closefd=False) as reader:
            is_packed = is_gzipped(reader)
            source, *others = islice(split(reader), 2)
        if is_packed or others:
            raise _read_only(Address(self.path))
        stored = decode(Address(self.path), source)
        if hasattr(self, "match"):
            if stored.history.header.id != self.match.history.header.id:
                raise BadInput(_("{path} now holds another game", path=self.path))
            self.match.go_on_from(stored.history)
        else:
            self.match = Match(stored.history)
        self._torn, self._saved = stored.torn, len(stored.history.records)
        self._last_hash = stored.history.last_hash
        whole, torn = [*source.lines], len(stored.torn)
        while torn:
            torn -= len(whole.pop())
        self._lines, self._end, self._last_line = len(whole), sum(map(len, whole)), whole[-1]

    @contextmanager
    def _locked(self) -> Iterator[FileIO]:
        if self._file:
            yield self._file
            return
        with naming(self.path):
            file = FileIO(self._whole_path, "r+b")
        with file:
            if not file.seekable():
                raise _read_only(Address(self.path))
            with locked(file):
                self._file = file
                try:
                    yield file
                finally:
                    self._file = None


def _read_only(address: Address) -> BadInput:
    return BadInput(
        _(
            "{log} is read-only: only a plain file of one game can be added to. "
            "Copy the game out with `eventcore fork`",
            log=address,
        )
    )
