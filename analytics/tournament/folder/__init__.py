"""A tournament on disk: its journal and its logs, read into one state."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final, Self

from filelock import FileLock, Timeout
from msgspec.structs import replace

from analytics.catalogue import _
from analytics.tournament.decide import game_called
from analytics.tournament.events import Event, LogRead
from analytics.tournament.folder.journal import BEGINNING, Journal
from analytics.tournament.folder.logs import Reader, listed_in
from analytics.tournament.formats import format_of
from analytics.tournament.report import Pairing, Report, pairing_of, report_of
from analytics.tournament.slots import Found, Place, Slot
from analytics.tournament.state import Tournament, evolve, fold
from eventcore import BadInput
from replays.files.disk import naming

Finder = Callable[[Path], Found | None]

PATIENCE: Final = 60
"""Seconds to wait for another writer, which may be pairing a large round."""

log = logging.getLogger(__name__)


class Folder:
    """Each method reads only what has changed since the last. One thread may use it at a time."""

    def __init__(self, path: Path, find: Finder | None = None) -> None:
        """A caller who has read the logs already can give `find`, which says what each holds."""
        self.path = path
        self._find = find or Reader()
        self._journal = Journal(path)
        self._known: Tournament | None = None

    @classmethod
    def at(cls, path: Path, find: Finder | None = None) -> Self | None:
        """Gives None if `path` holds no readable tournament.

        Its logs then count as ordinary games.
        """
        if not (path / BEGINNING).exists():
            return None
        try:
            (folder := cls(path, find)).journal()
        except BadInput as error:
            log.warning("%s", error)
            return None
        return folder

    def has_begun(self) -> bool:
        if (self.path / BEGINNING).exists():
            return True
        if self.path.is_dir() and listed_in(self.path):
            raise BadInput(
                _(
                    "{folder} holds a tournament's logs, but its {file} is gone",
                    folder=self.path,
                    file=BEGINNING,
                )
            )
        return False

    def journal(self) -> Tournament:
        """The tournament as its journal has it, with only the logs that were read before."""
        self._known = self._journal.follow(self._known)
        return self._known

    def read(self, tables: Iterable[tuple[int, int]] | None = None) -> Tournament:
        """The tournament with the logs of `tables`, by round and number, or of every table."""
        tournament = self.journal()
        for round, table in tournament.tables() if tables is None else tables:
            before, done = None, 0
            while tournament is not before:  # A result may call for a replay.
                before = tournament
                for slot in format_of(tournament).slots_at(round, table)[done:]:
                    tournament, done = self._with_log(tournament, slot), done + 1
        self._known = tournament
        return tournament

    def note_written(self, slot: Slot, found: Found) -> Tournament:
        """Takes in a log that was just written. Its players may have been renamed meanwhile."""
        tournament = self.journal()
        slot = replace(slot, names=tuple(map(tournament.called_now, slot.names)))
        self._known = evolve(tournament, LogRead(slot, found))
        return self._known

    def game(self, name: str) -> Pairing:
        """One game as it now is, by its log's name. It refuses one that is void or gone."""
        tournament = self.read_for([name])
        return pairing_of(tournament, game_called(tournament, name), self.path)

    def read_for(self, names: Iterable[str]) -> Tournament:
        """Reads only the tables of the named games, so it is quick however large the event is."""
        places = filter(self.journal().has_table, filter(None, map(Place.of, names)))
        return self.read([(place.round, place.table) for place in places])

    def report(self) -> Report:
        self.read()
        return self.report_as_read()

    def report_as_read(self) -> Report:
        """Like `report`, but it does not look at every log again, and bots may have millions."""
        return report_of(self.journal(), self.path, listed_in(self.path))

    def _with_log(self, tournament: Tournament, slot: Slot) -> Tournament:
        found = self._find(path := self.path / slot.log)
        if found == tournament.logs.get(slot.log):
            return tournament
        names = found and tuple(map(tournament.called_now, found.names))
        if found and (names, found.round) != (slot.names, slot.place.round):
            raise BadInput(_("{path} is not the game that was scheduled there", path=path))
        return evolve(tournament, LogRead(slot, found))

    # For the runner.

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Nobody else adds to the journal, or to a log of this tournament, during the block."""
        with naming(path := self.path / ".journal.lock"):
            try:
                lock = FileLock(path).acquire(timeout=PATIENCE, poll_interval=0.005)
            except Timeout:
                raise BadInput(_("another run is writing to {folder}", folder=self.path)) from None
        with lock:
            yield

    def append(self, events: list[Event]) -> None:
        assert self._known
        self._journal.append(events)
        self._known = fold(self._known, events)
