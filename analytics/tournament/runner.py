"""The only code that writes a tournament. If it is killed and run again, the result is the same."""

import logging
import os
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from itertools import tee
from pathlib import Path

from msgspec import Struct

from analytics.catalogue import _
from analytics.results.outcomes import Outcome
from analytics.results.scoring import edition_on
from analytics.run.fixtures import stopped, was_stopped
from analytics.run.folder import claimed, write_whole
from analytics.run.workers import Workers
from analytics.tournament import limits, requests
from analytics.tournament.decide import decide
from analytics.tournament.endings import ending
from analytics.tournament.events import Declared, GamesLost
from analytics.tournament.folder import Folder, dealing, journal
from analytics.tournament.folder.logs import write_result
from analytics.tournament.formats import format_of
from analytics.tournament.plan import Plan
from analytics.tournament.report import Report
from analytics.tournament.requests import Request
from analytics.tournament.slots import Slot
from analytics.tournament.state import Tournament
from eventcore import BadInput
from eventcore.translation import all_of
from replays import read_log

Progress = Callable[[Tournament, Slot], object]
"""It is called after each game is written."""

log = logging.getLogger(__name__)


class Receipt(Struct, frozen=True):
    """A result that is on disk. `said` is a sentence about it."""

    slot: Slot
    said: str
    replaced: Outcome | None

    def __str__(self) -> str:
        if not self.replaced:
            return self.said
        return _("{said} Before, it was: {result}.", said=self.said, result=ending(self.replaced))


def new_tournament(plan: Plan) -> Tournament:
    tournament = Tournament.begin(plan.terms, edition_on(date.today()), os.urandom(8).hex())
    try:
        limits.check_new(tournament, plan.renamed.values())
    except BadInput as error:
        raise BadInput(f"{plan.path}: {error}") from None
    return tournament


class Runner:
    """Every front end brings its requests here. Any number of programs may do so at once.

    A request is judged and written under the folder's lock, which is held briefly. Bots play
    outside it, so that results can be entered meanwhile.
    """

    def __init__(self, folder: Folder, commands: Mapping[str, str] | None = None) -> None:
        self.folder = folder
        self.commands = commands or {}

    @classmethod
    def of_plan(cls, plan: Plan, path: Path) -> "Runner":
        """It begins the tournament, if the folder has none."""
        if not (folder := Folder(path)).has_begun():
            tournament = new_tournament(plan)
            with claimed(path):
                if not folder.has_begun():
                    journal.begin(path, tournament)
        return cls(folder, plan.commands)

    def grant(self, request: Request) -> list[Receipt]:
        """Raises `BadInput` if the request is refused, and then nothing has changed."""
        with self.folder.locked():
            return self._write(self._read_for(request), request)

    def run(
        self,
        workers: Workers,
        request: Request | None = None,
        *,
        may_pair: bool = True,
        progress: Progress = lambda _tournament, _slot: None,
    ) -> Report:
        """Grants a request, begins the games that are due, and pairs as many rounds as it can."""
        played = 0
        with claimed(self.folder.path):
            self.folder.read()  # Before the lock is taken, so that this keeps nobody waiting.
            if request:
                self.grant(request)
            while True:
                has_paired = self._go_on(may_pair=may_pair)
                played += (games := self._play(workers, progress, may_pair=may_pair))
                if not (has_paired or games):
                    break
        report = self.folder.report_as_read()
        report.played_now = played
        return report

    def _read_for(self, request: Request) -> Tournament:
        """Reads only the logs that a request depends on, so that it is quick in a large event."""
        match request:
            case requests.Record(name):
                return self.folder.read_for([name])
            case requests.RecordAll(records):
                return self.folder.read_for(record.log for record in records)
            case requests.Pair() | requests.PairAgain() | requests.TakeStock():
                return self.folder.read()
        return self.folder.journal()

    def _write(self, tournament: Tournament, request: Request) -> list[Receipt]:
        decided = decide(tournament, request)
        results = [each for each in decided if isinstance(each, Declared)]
        self.folder.append(events := [each for each in decided if not isinstance(each, Declared)])
        for lost in (each for each in events if isinstance(each, GamesLost)):
            log.warning("%s", _were_missing([self.folder.path / name for name in lost.logs]))
        return [
            Receipt(each.slot, write_result(self.folder.path, each), each.replaces)
            for each in results
        ]

    def _go_on(self, *, may_pair: bool) -> bool:
        """Notes new and lost logs, pairs the next round if it can, and says whether it did."""
        request = requests.Pair() if may_pair else requests.TakeStock()
        with self.folder.locked():
            before = self.folder.journal()
            # Only people change a log once it is written, and bots may have millions.
            self._write(self.folder.read() if before.terms.people else before, request)
            return self.folder.journal().stamp != before.stamp

    def _due(self, *, may_pair: bool) -> Iterator[tuple[Tournament, Slot]]:
        """The games to begin. Bots that wait for no result are paired as workers come free."""
        tournament, rounds = self.folder.journal(), None
        while not tournament.is_stopped:
            for slot in format_of(tournament).slots(rounds):
                if slot.log not in tournament.logs:
                    yield tournament, slot
            if format_of(tournament).waits_for_results or not self._go_on(may_pair=may_pair):
                return
            paired, tournament = tournament.round, self.folder.journal()
            rounds = range(paired + 1, tournament.round + 1)

    def _play(self, workers: Workers, progress: Progress, *, may_pair: bool) -> int:
        """Logs are written in order, however the workers finish."""
        in_order, ahead = tee(self._due(may_pair=may_pair))
        tasks = (dealing.Task.of(tournament, slot, self.commands) for tournament, slot in ahead)
        played = 0
        begun = workers.map(dealing.begin, tasks)
        for (text, found), (_then, slot) in zip(begun, in_order, strict=True):
            write_whole(self.folder.path, path := self.folder.path / slot.log, text)
            log.info("game written", extra={"path": str(path)})
            played += 1
            tournament = self.folder.note_written(slot, found)
            if not tournament.outcome(slot) and was_stopped(read_log(path)):
                raise stopped(_("the game of {names}", names=all_of(slot.names)), path)
            progress(tournament, slot)
            if tournament.is_stopped:
                break
        return played


def _were_missing(logs: list[Path]) -> str:
    return _.plural(
        "{path} was missing, so its game begins anew.",
        "{n:,} logs were missing, such as {path}, so their games begin anew.",
        len(logs),
        path=logs[0],
    )
