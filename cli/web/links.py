"""The keys in links. They are kept in the data folder, never in a log, and outlive the server.

The folder alone says which links work, so all the servers that share it agree.
"""

import os
import secrets
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import Final, Literal

import msgspec
from msgspec import Struct, structs

from analytics.tournament.folder.journal import BEGINNING
from cli.catalogue import _
from eventcore import BadInput
from replays.files.disk import make_folder, naming, replace_file
from replays.files.locking import locked

HOST: Final = "host"
WATCH: Final = "watch"
"""The roles without a seat. A seat's role is its number; see `roles.py` for an entrant's."""

Kind = Literal["home", "table", "tournament"]


class Trial(Struct, frozen=True):
    """How a copy of a finished game began: `role` tried the move `new` in place of move `n`."""

    table: str
    game: str
    """The ids of the place that it was tried from, and of the game that was there."""
    role: str
    n: int
    seat: int
    new: str
    old: str
    time: float


class Place(Struct):
    """What some links lead to. `path` is a log or a tournament's folder, and `keys` are by role."""

    id: str
    kind: Kind
    path: str
    keys: dict[str, str]
    game: str = ""
    """The game's id or the tournament's salt, since another may later be saved at the same path."""
    sources: list[str] | None = None
    """The ids of the places whose links have led here. These links end when any of those do.

    It is None in a file from a release that did not record them.
    """
    trial: Trial | None = None
    """It is set for a copy, whose links lead to those of the first table and back, role by role."""

    def address(self, role: str) -> str:
        """A link, without the server's name."""
        return f"/{self.kind}/{self.keys[role]}"


class Links:
    """Each place is one object, which is kept up to date for whoever holds it."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, folder / "lock"
        self._places: dict[str, Place] = {}
        """The places whose links work, by their ids."""
        self._roles: dict[str, tuple[Place, str]] = {}
        self._read_at: tuple[int, int] | None = None
        self.catch_up()
        if any(place.sources is None for place in self._places.values()):
            self._give_sources()

    def find(self, key: str, kind: Kind) -> tuple[Place, str] | None:
        """Where a key leads, and in which role."""
        self.catch_up()
        found = self._roles.get(key)
        return found if found and found[0].kind == kind else None

    def working(self) -> Container[str]:
        """The keys of all the links that work now."""
        self.catch_up()
        return self._roles

    def at(self, kind: Kind, path: Path) -> Place | None:
        self.catch_up()
        return next(iter(self._all_at(kind, str(path.resolve()))), None)

    def place(self, kind: Kind, path: Path, roles: Iterable[str], game: str = "") -> Place:
        """The same path and game always have the same keys. A role that has none yet gets one."""
        where, wanted = str(path.resolve()), [*roles]
        if (place := self.at(kind, path)) and place.game == game and place.keys.keys() >= {*wanted}:
            return place
        with self._changing():
            same = (each for each in self._all_at(kind, where) if each.game == game)
            place = next(same, None) or Place(secrets.token_hex(8), kind, where, {}, game, [])
            self._end_others_at(place)
            self._save(place, keys={role: _new_key() for role in wanted} | place.keys)
        return place

    def lead_on(self, source: Place, place: Place, role: str) -> str:
        """The address to send a visitor to, whose link was one of `source`'s."""
        if source.id not in (place.sources or ()):
            with self._changing(place):
                self._save(place, sources=[*(place.sources or ()), source.id])
        return place.address(role)

    def add_copy(self, path: Path, game: str, trial: Trial) -> Place:
        with self._changing():
            first = self._places.get(trial.table)
            if not first:
                raise BadInput(_("This link leads nowhere. Ask the host for a new one."))
            place = Place(secrets.token_hex(8), "table", str(path.resolve()), {}, game, [first.id])
            self._save(place, keys={role: _new_key() for role in first.keys}, trial=trial)
        return place

    def first_table(self, place: Place) -> Place:
        """The table that a copy was tried from. Any other place is its own."""
        return self._places.get(place.trial.table, place) if place.trial else place

    def copies_from(self, place: Place) -> list[Place]:
        return [p for p in self._places.values() if p.trial and p.trial.table == place.id]

    def replace(self, place: Place, role: str, ending: Container[str] = ()) -> None:
        """The old link stops working, and so do those of the roles that are `ending`."""
        with self._changing(place):
            self._end_others_at(place)
            first = self.first_table(place)
            for joined in [first, *self.copies_from(first)]:
                kept = {each: key for each, key in joined.keys.items() if each not in ending}
                self._save(joined, keys=kept | {role: _new_key()})

    def move(self, place: Place, path: Path, game: str = "") -> None:
        """The same links lead to another log, as after a rematch."""
        with self._changing(place):
            self._save(place, path=str(path.resolve()), game=game)

    # Reading the folder.

    def catch_up(self) -> None:
        """Takes in what another server has changed, and notices a file that was deleted."""
        if (edition := self._edition()) == self._read_at:
            return
        stored: dict[str, Place] = {}
        for path in sorted(self._folder.glob("*.json")):
            with suppress(OSError, msgspec.DecodeError):
                place = msgspec.json.decode(path.read_bytes(), type=Place)
                stored[place.id] = place
        while ended := [id for id, each in stored.items() if {*(each.sources or ())} - {*stored}]:
            stored = {id: each for id, each in stored.items() if id not in ended}
        known, self._places, self._roles, self._read_at = self._places, {}, {}, edition
        for id, place in stored.items():
            self._know(known.get(id, place), place)

    def _edition(self) -> tuple[int, int] | None:
        """A folder's time is too coarse by itself, so each change also lengthens the lock file.

        This is asked for every request and frame, so it opens no file.
        """
        try:
            changed = self._folder.stat().st_mtime_ns
        except OSError:
            return None
        with suppress(OSError):
            return changed, self._lock.stat().st_size
        return changed, 0

    def _know(self, place: Place, now: Place) -> None:
        for key in place.keys.values():
            self._roles.pop(key, None)
        place.path, place.keys, place.game = now.path, now.keys, now.game
        place.sources, place.trial = now.sources, now.trial
        self._places[place.id] = place
        self._roles |= {key: (place, role) for role, key in place.keys.items()}

    def _all_at(self, kind: Kind, path: str) -> list[Place]:
        return [each for each in self._places.values() if each.path == path and each.kind == kind]

    # Changing it.

    @contextmanager
    def _changing(self, place: Place | None = None) -> Iterator[None]:
        """Other servers wait, so none saves a key again that has just been replaced."""
        with naming(self._folder):
            make_folder(self._folder)
            self._folder.chmod(0o700)
            self._lock.touch()
            with FileIO(self._lock, "r+b") as lock, locked(lock):
                self.catch_up()
                if place and self._places.get(place.id) is not place:
                    raise BadInput(_("This link leads nowhere. Ask the host for a new one."))
                yield
                lock.seek(0, os.SEEK_END)
                lock.write(b".")
                self._read_at = self._read_at and self._edition()

    def _save(self, place: Place, **changes: object) -> None:
        """Saves a change before it takes effect, so that the same links work after a restart."""
        changed = structs.replace(place, **changes)
        replace_file(self._folder / f"{place.id}.json", msgspec.json.encode(changed))
        self._know(place, changed)

    def _end(self, place: Place) -> None:
        (self._folder / f"{place.id}.json").unlink(missing_ok=True)
        self._read_at = None  # Reading the folder again ends the places that it led to.

    def _end_others_at(self, place: Place) -> None:
        for other in self._all_at(place.kind, place.path):
            if other is not place:
                self._end(other)

    def _give_sources(self) -> None:
        """Assumes that the home page led wherever it could have, if a file does not say.

        A tournament's table may have been reached by an organiser's link that was since replaced,
        so its links end. The tournament's own links lead to new ones.
        """
        with self._changing():
            homes = [each for each in self._places.values() if each.kind == "home"]
            for place in [each for each in self._places.values() if each.sources is None]:
                path, is_table = Path(place.path), place.kind == "table"
                if is_table and (path.parent.parent / BEGINNING).exists():
                    self._end(place)
                else:
                    led = (each for each in homes if is_table or Path(each.path) in path.parents)
                    self._save(place, sources=[each.id for each in led])


def _new_key() -> str:
    return secrets.token_urlsafe(16)
