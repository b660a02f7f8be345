"""Lets a tournament refuse changes to one of its logs, even when that is opened by its path."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from analytics.tournament.decide import slot_of
from analytics.tournament.folder import Folder
from analytics.tournament.slots import Place, Slot
from eventcore.log.records import Header


class Gate:
    """Keeps moves and results out of a game that no longer counts."""

    def __init__(self, folder: Folder, place: Place) -> None:
        self.folder, self.place = folder, place

    @classmethod
    def of(cls, header: Header, log: Path) -> Self | None:
        """None unless the log lies in its tournament's folder, under a table's name."""
        # A link may lead into the folder, or out of it.
        for path in dict.fromkeys([log.resolve(), log.absolute()] if header.tournament else []):
            place = Place.of(f"{path.parent.name}/{path.name}".removesuffix(".gz"))
            if place and (folder := Folder.at(path.parent.parent)):
                return cls(folder, place)
        return None

    def slot(self) -> Slot | None:
        """The game's present slot in the tournament. It refuses a game that is void."""
        # Whether a replay counts depends on the games before it.
        tournament = self.folder.read_for([self.place.log] if self.place.replay else [])
        return slot_of(tournament, self.place)

    @contextmanager
    def __call__(self) -> Iterator[None]:
        """For `LogFile.gate`: a move is saved before its round is paired again, or not at all."""
        with self.folder.locked():
            self.slot()
            yield
