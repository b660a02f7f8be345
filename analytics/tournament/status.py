"""Where a tournament stands, by its folder. Nothing here changes it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from analytics.catalogue import Later, Wording, _
from analytics.tournament.changes import change_in
from analytics.tournament.games import Found, is_a_tables_log, logs_matching, on_disk
from analytics.tournament.plan import Plan
from analytics.tournament.report import Report
from analytics.tournament.rounds import stages
from analytics.tournament.saved import SavedTournament
from analytics.tournament.tally import Tally
from eventcore.language import all_of
from replays import read_log

Finder = Callable[[Path], Found | None]


def find_on_disk(path: Path) -> Found | None:
    return Found.of(read_log(found)) if (found := on_disk(path)) else None


def status(saved: SavedTournament, find: Finder = find_on_disk) -> Report:
    """As far as the first game that `find` does not have."""
    tally = Tally(saved)
    for stage in stages(tally, may_pair=False):
        for slot in stage:
            if not (found := find(slot.path)):
                if slot.was_begun(saved):
                    note = _.later(
                        "{path} is missing, so these standings stop there.", path=slot.path
                    )
                    tally.report.notes.append(note)
                return tally.finish(is_whole=slot.pairing.round > tally.report.round)
            tally.add(slot, found)
            if tally.is_decided:
                return tally.finish()
    return tally.finish()


def status_of(plan: Plan, folder: Path) -> Report:
    saved = SavedTournament.read(folder) or SavedTournament(folder, plan.terms)
    report = note_what_is_amiss(status(saved), saved)
    if change_in(plan, saved, is_re_pairing=True):
        report.notes.append(
            _.later("The file has changes, which hold once this is run without --status.")
        )
    return report


def note_what_is_amiss(report: Report, saved: SavedTournament) -> Report:
    """Adds what the organiser may have to put right."""
    number, then = report.round or 1, saved.terms_of(report.round or 1)
    away, were_there = saved.terms.away(number), {*then.names} - then.away(number).keys()
    waiting = [name for game in report.outstanding for name in game.players]
    if seated := [name for name in waiting if name in away]:
        report.notes.append(Later(partial(_paired_but_away, seated)))
    if waiting and (
        late := [name for name in saved.terms.names if name not in were_there and name not in away]
    ):
        report.notes.append(Later(partial(_not_yet_paired, late)))
    report.notes += stray_logs(saved)
    return report


def stray_logs(saved: SavedTournament) -> list[Wording]:
    """A note for each that is no table's, such as a repaired copy."""
    void = saved.void_folders
    return [
        _.later(
            "{path} does not count in the standings, unless it takes the name of its table's log.",
            path=path,
        )
        for path in logs_matching(saved.folder, "round-*/*")
        if path.parent not in void and not is_a_tables_log(path)
    ]


def _paired_but_away(names: list[str]) -> str:
    return _.plural(
        "{who} will not play, but had been paired already. "
        "Use --re-pair before any game begins, or record a no-show.",
        "{who} will not play, but had been paired already. "
        "Use --re-pair before any game begins, or record a no-show.",
        len(names),
        who=all_of(names),
    )


def _not_yet_paired(names: list[str]) -> str:
    return _.plural(
        "{who} will play from the next round, or with --re-pair in this one.",
        "{who} will play from the next round, or with --re-pair in this one.",
        len(names),
        who=all_of(names),
    )
