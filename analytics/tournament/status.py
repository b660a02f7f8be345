"""Where a tournament stands, by its folder. Nothing here changes it."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

from analytics.tournament.changes import change_in
from analytics.tournament.games import Found
from analytics.tournament.plan import Plan
from analytics.tournament.report import Report
from analytics.tournament.rounds import stages
from analytics.tournament.saved import SavedTournament
from analytics.tournament.tally import Tally
from eventcore import History
from eventcore.language import all_of
from eventcore.log.records import Note
from replays import read_log

VOID: Final = "This round was paired again, so this game does not count."
"""The note that ends a void log."""

Finder = Callable[[Path], Found | None]


def find_on_disk(path: Path) -> Found | None:
    return Found.of(read_log(path)) if path.exists() else None


def status(saved: SavedTournament, find: Finder = find_on_disk) -> Report:
    """As far as the first game that `find` does not have."""
    tally = Tally(saved)
    for stage in stages(tally, may_pair=False):
        for slot in stage:
            if not (found := find(slot.path)):
                return tally.finish(is_whole=slot.pairing.round > tally.report.round)
            tally.add(slot, found)
            if tally.is_decided:
                return tally.finish()
    return tally.finish()


def status_of(plan: Plan, folder: Path) -> Report:
    saved = SavedTournament.read(folder) or SavedTournament(folder, plan.terms)
    report = note_what_is_amiss(status(saved), saved)
    if change_in(plan, saved, is_re_pairing=True):
        report.notes.append("The file has changes, which hold once this is run without --status.")
    return report


def note_what_is_amiss(report: Report, saved: SavedTournament) -> Report:
    """Adds what the organiser may have to put right."""
    away, kept = saved.terms.away(report.round), saved.terms_of(report.round or 1).names
    waiting = [name for game in report.outstanding for name in game.players]
    if seated := [name for name in waiting if name in away]:
        report.notes.append(
            f"{all_of(seated)} will not play, but had been paired already. "
            "Use --re-pair before any game begins, or record a no-show."
        )
    if waiting and (late := [name for name in saved.terms.names if name not in kept]):
        report.notes.append(
            f"{all_of(late)} will play from the next round, or with --re-pair in this one."
        )
    for path in sorted(path for folder in saved.void_folders for path in folder.glob("*.jsonl")):
        history = read_log(path)
        if _was_played_while_void(history):
            report.notes.append(f"{path} is void, so what was added to it does not count.")
    return report


def _was_played_while_void(history: History) -> bool:
    records = history.records
    return any(isinstance(each, Note) and each.text == VOID for each in records[:-1])
