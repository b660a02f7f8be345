"""Where games are: `LOG`, `LOG#3` for the third game of a file, and folders of logs."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from pathlib import Path
from typing import Final, Self

from msgspec import Struct

from eventcore import shell
from eventcore.errors import BadInput, reason_of
from replays.catalogue import _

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
            yield from map(Address, filter(_is_log, _files_in(address.path)))
        elif address.path.exists():
            yield address
        else:
            refuse_abandoned_line(address.path)
            raise BadInput(_("{path}: there is no such file or folder", path=address.path))


def abandoned_line_in(place: Place) -> tuple[str, int] | None:
    """The log and the number in `LOG@2`, unless a file has that very name."""
    found = re.fullmatch(r"(.+)@([0-9]{1,9})", os.fspath(place), re.DOTALL)
    return (found[1], int(found[2])) if found and not os.path.lexists(place) else None


def refuse_abandoned_line(path: Path) -> None:
    """For a command that takes only whole logs."""
    if (found := abandoned_line_in(path)) and Path(found[0]).is_file():
        redo = shell.join(["eventcore", "redo", found[0], "--line", str(found[1])])
        fork = shell.join(["eventcore", "fork", str(path), "NEW"])
        raise BadInput(
            _(
                "{path} names an abandoned line, and this takes a whole log. Return to the "
                "line with `{redo}`, or copy it with `{fork}`",
                path=path,
                redo=redo,
                fork=fork,
            )
        )


def passed_over(places: Iterable[Place]) -> Iterator[Path]:
    """The files in these folders that `find_logs` leaves out, because of their names."""
    for folder in filter(Path.is_dir, map(Path, places)):
        yield from filterfalse(_is_log, _files_in(folder))


def _is_log(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES)


def _files_in(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise BadInput(f"{error.filename}: {reason_of(error)}")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        inside = Path(parent)
        for name in sorted(files):
            if not name.startswith("."):
                yield inside / name
