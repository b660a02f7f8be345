"""Runs a tournament as far as it can go. Killed and run again, it ends up the same."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import tee
from pathlib import Path

from analytics.catalogue import _
from analytics.run.fixtures import stopped, was_stopped
from analytics.run.folder import claimed, write_whole
from analytics.run.workers import Workers
from analytics.tournament.changes import change_in
from analytics.tournament.games import Found, Task, begin, on_disk
from analytics.tournament.plan import Plan
from analytics.tournament.re_pairing import pair_again
from analytics.tournament.report import Report
from analytics.tournament.rounds import Stage, stages
from analytics.tournament.saved import Begun, SavedTournament
from analytics.tournament.status import note_what_is_amiss
from analytics.tournament.tally import Tally
from analytics.tournament.void import mark_void_logs
from eventcore.language import all_of
from replays import read_log

Progress = Callable[[Report], object]
"""Hears of each game. The report has no standings yet."""

log = logging.getLogger(__name__)


def run(
    plan: Plan,
    folder: Path,
    workers: Workers,
    progress: Progress = lambda _report: None,
    *,
    re_pair: bool = False,
    by_hand: Sequence[str] = (),
) -> Report:
    """Takes in changes and results, plays the bots' games, and pairs as many rounds as it can."""
    with claimed(folder):
        saved = SavedTournament.read(folder) or SavedTournament.begin(folder, plan.terms)
        change = change_in(plan, saved, is_re_pairing=re_pair)
        if re_pair:
            pair_again(saved, change, by_hand)
        elif change:
            saved.add(change)
        mark_void_logs(saved)
        tally = Tally(saved)
        for stage in stages(tally, may_pair=True):
            with _minding_logs(stage, saved) as slots:
                _play(slots, plan, tally, workers, progress)
            if tally.is_decided:
                break
        return note_what_is_amiss(tally.finish(), saved)


@contextmanager
def _minding_logs(stage: Stage, saved: SavedTournament) -> Iterator[Stage]:
    """Warns of people's logs that are lost, and notes the new ones. Bots just play again."""
    if not saved.people:
        yield stage  # It may have millions of games.
        return
    slots = [*stage]
    theirs = [slot for slot in slots if slot.has_person]
    if lost := [slot.path for slot in theirs if not on_disk(slot.path) and slot.was_begun(saved)]:
        log.warning("%s", _were_missing(lost))
    yield slots
    if new := [slot for slot in theirs if not slot.is_in_journal(saved) and on_disk(slot.path)]:
        saved.add(Begun(new[0].pairing.round, [slot.path.name for slot in new]))


def _play(stage: Stage, plan: Plan, tally: Tally, workers: Workers, progress: Progress) -> None:
    """Logs are written in order, however the workers finish."""
    in_order, ahead = tee((slot, on_disk(slot.path)) for slot in stage)
    played = workers.map(
        begin, (Task.of(slot, plan, tally.saved.salt) for slot, written in ahead if not written)
    )
    for slot, written in in_order:
        if not written:
            write_whole(tally.saved.folder, slot.path, next(played))
            tally.report.played_now += 1
            log.info("game written", extra={"path": str(slot.path)})
        history = read_log(written or slot.path)
        if not written and was_stopped(history):
            raise stopped(_("the game of {names}", names=all_of(slot.names)), slot.path)
        tally.add(slot, Found.of(history))
        progress(tally.report)
        if tally.is_decided:
            return


def _were_missing(logs: list[Path]) -> str:
    return _.plural(
        "{path} was missing, so its game begins anew.",
        "{n:,} logs were missing, such as {path}, so their games begin anew.",
        len(logs),
        path=logs[0],
    )
