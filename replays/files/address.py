"""Where games are: `LOG`, `LOG#3` for the third game of a file, and folders of logs."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final, Self

from msgspec import Struct

from eventcore.errors import BadInput

SUFFIXES: Final = (".jsonl", ".jsonl.gz")

Place = str | os.PathLike[str]


class Address(Struct, frozen=True):
    """A file, and which of its games if only one is meant."""

    path: Path
    number: int | None = None

    @classmethod
    def parse(cls, place: Place) -> Self:
        text = os.fspath(place)
        found = re.fullmatch(r"(.+)#([0-9]{1,9})", text, re.DOTALL)
        if found and not os.path.lexists(text):
            return cls(Path(found[1]), int(found[2]))
        return cls(Path(text))

    def __str__(self) -> str:
        return str(self.path) if self.number is None else f"{self.path}#{self.number}"


def find_logs(places: Iterable[Place]) -> Iterator[Address]:
    """Each file that is named, and the logs at any depth in each folder, in order of name."""
    for place in places:
        address = Address.parse(place)
        if address.path.is_dir():
            yield from map(Address, _logs_in(address.path))
        elif address.path.exists():
            yield address
        else:
            raise BadInput(f"{address.path}: there is no such file or folder")


def _logs_in(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise BadInput(f"{error.filename}: {error.strerror}")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        inside = Path(parent)
        for name in sorted(files):
            if name.lower().endswith(SUFFIXES) and not name.startswith("."):
                yield inside / name
