"""The tournaments that were started from the home page, which the data folder keeps."""

import re
from datetime import date
from itertools import count
from pathlib import Path

from analytics.tournament.folder import Folder
from analytics.tournament.folder.journal import BEGINNING
from analytics.tournament.runner import Runner
from cli import saved
from cli.web.hosting import HOSTED, Hosting, Reading, first_reading
from cli.web.table import in_thread
from cli.web.tables import Tables
from eventcore import EventcoreError
from eventcore.rules.notation import plain_words


def kept() -> list[Path]:
    """The tournaments' folders, the latest first."""
    begun = sorted(_home().glob(f"*/{BEGINNING}"), key=lambda file: -file.stat().st_mtime_ns)
    return [file.parent for file in begun]


def read_all() -> tuple[dict[Path, Reading], dict[Path, str]]:
    """The tournaments that can be read, and what is wrong with each of the others."""
    sound, damaged = {}, {}
    for folder in kept():
        try:
            sound[folder] = Reading.of(Folder(folder))
        except EventcoreError as error:
            damaged[folder] = str(error)
    return sound, damaged


def is_kept(folder: Path) -> bool:
    return folder.parent == _home() and (folder / BEGINNING).exists()


def new_folder(name: str) -> Path:
    """A folder with a name that is easy to type, such as `2026-05-08-club-night`."""
    words = re.findall(r"[a-z0-9]+", " ".join(plain_words(name))[:40])
    stem = "-".join([date.today().isoformat(), *words])
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(path for each in names if not (path := _home() / each).exists())


async def hosting_of(folder: Path, tables: Tables) -> Hosting:
    """A kept event is hosted from the first time that somebody asks for it.

    A folder that has been replaced is hosted anew. If it holds another tournament, that ends the
    old links.
    """

    def hosted() -> Hosting | None:
        place = tables.links.at("tournament", folder)
        return HOSTED.get(place.id) if place else None

    if (before := hosted()) and before.is_current:
        return before
    commands = before.commands if before and not is_kept(folder) else {}
    runner = Runner(Folder(folder), commands)
    now = await in_thread(lambda: first_reading(runner.folder, commands))
    meanwhile = hosted()
    return meanwhile if meanwhile and meanwhile.is_current else Hosting(runner, now, tables)


def _home() -> Path:
    return (saved.data_folder() / "events").resolve()
