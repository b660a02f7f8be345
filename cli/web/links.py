"""The keys in links. They are kept in the data folder, never in a log, and outlive the server."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Final, Literal

import msgspec
from msgspec import Struct

from replays.files.disk import make_folder, naming, replace_file

HOST: Final = "host"
WATCH: Final = "watch"
"""The roles that are no seat. A seat's is its number, and an entrant's is `=` and their name."""

Kind = Literal["home", "table", "tournament"]


class Place(Struct):
    """What some links lead to. `path` is a log or a tournament's folder, and `keys` are by role."""

    id: str
    kind: Kind
    path: str
    keys: dict[str, str]


class Links:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._places: dict[tuple[Kind, str], Place] = {}
        self._roles: dict[str, tuple[Place, str]] = {}
        for path in folder.glob("*.json"):
            with suppress(OSError, msgspec.DecodeError):
                self._know(msgspec.json.decode(path.read_bytes(), type=Place))

    def find(self, key: str, kind: Kind) -> tuple[Place, str] | None:
        """Where a key leads, and in which role."""
        found = self._roles.get(key)
        return found if found and found[0].kind == kind else None

    def place(self, kind: Kind, path: Path, roles: Iterable[str]) -> Place:
        """The same path always has the same keys. A role that has none yet gets one."""
        where = str(path.resolve())
        place = self._places.get((kind, where)) or Place(secrets.token_hex(8), kind, where, {})
        if new := [role for role in roles if role not in place.keys]:
            place.keys |= {role: secrets.token_urlsafe(16) for role in new}
            self._save(place)
        return place

    def replace(self, place: Place, role: str) -> None:
        """The old link stops working."""
        del self._roles[place.keys[role]]
        place.keys[role] = secrets.token_urlsafe(16)
        self._save(place)

    def move(self, place: Place, path: Path) -> None:
        """The same links lead to another log, as after a rematch."""
        del self._places[place.kind, place.path]
        place.path = str(path.resolve())
        self._save(place)

    def _save(self, place: Place) -> None:
        with naming(self._folder):
            make_folder(self._folder)
            self._folder.chmod(0o700)
            replace_file(self._folder / f"{place.id}.json", msgspec.json.encode(place))
        self._know(place)

    def _know(self, place: Place) -> None:
        self._places[place.kind, place.path] = place
        self._roles |= {key: (place, role) for role, key in place.keys.items()}
