"""The logs of a round that was paired again. The journal is what makes them void."""

from contextlib import suppress
from pathlib import Path
from typing import Final

from analytics.catalogue import _
from analytics.tournament.saved import SavedTournament, find_tournaments
from eventcore import BadInput
from eventcore.log.records import Header
from replays import DamagedLog, LogFile
from replays.live import ANYBODY, LiveGame

VOID: Final = "This round was paired again, so this game does not count."


def mark_void_logs(saved: SavedTournament) -> None:
    """Says so in each, for whoever has one open."""
    for path in (path for folder in saved.void_folders for path in folder.glob("*.jsonl")):
        if VOID.encode() not in path.read_bytes():
            with suppress(DamagedLog), LiveGame(LogFile(path)) as live:
                live.note(ANYBODY, VOID)


def tournament_of(header: Header, log: Path) -> SavedTournament | None:
    if not header.tournament:
        return None
    # A link may lead into the tournament's folder, or out of it.
    folders = dict.fromkeys(str(path.parent.parent) for path in (log.resolve(), log.absolute()))
    return next(iter(find_tournaments(folders).values()), None)


def is_void_in(saved: SavedTournament, log: Path) -> bool:
    return log.resolve().parent in map(Path.resolve, saved.void_folders)


def counted_in(header: Header, log: Path) -> SavedTournament | None:
    """The tournament that a log counts in, if any. A void log is refused."""
    saved = tournament_of(header, log)
    if saved and header.tournament and is_void_in(saved, log):
        folder = saved.folder_of(header.tournament.round)
        raise BadInput(
            _("{path} is void: its round was paired again, in {folder}", path=log, folder=folder)
        )
    return saved
