"""`tournament --enter`: the outstanding tables, one after another."""

import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import redirect_stdout
from typing import Final

from msgspec.structs import replace

from analytics.tournament.endings import ending, read_result
from analytics.tournament.report import Pairing, Report
from analytics.tournament.requests import Record, RecordAll, Refused
from analytics.tournament.runner import Receipt, Runner
from cli.catalogue import _
from cli.terminal.output import complain, tell
from cli.terminal.playing.prompt import Prompt, open_prompt
from eventcore import BadInput, EventcoreError
from eventcore.play import reported
from eventcore.safe_text import printable

HELP: Final = [
    _.later("Type the winner, draw, 1-0, no-show:NAME, or scores: 52-47 or Ana=52,Leo=47."),
    _.later("After scores, add `winner NAME` if the highest did not win, or no-show:NAME."),
    _.later("For places alone, type scores such as 4-3-2-1. none takes a result back."),
    _.later("Enter skips a table, back returns to the last, `table 3` goes there, quit stops."),
]

_ALSO_TYPED: Final = {
    "q": "quit",
    "salir": "quit",
    "?": "help",
    "ayuda": "help",
    "volver": "back",
    "atras": "back",
    "atrás": "back",
    "undo": "back",
    "saltar": "skip",
}
"""These work in every language, so that one file of results can be piped in anywhere."""
_TABLE: Final = re.compile(r"(?:table|mesa)\s*(\d{1,9})")
_ROUND: Final = re.compile(
    r"(?:round|ronda)\s*(\d{1,9})(?:[\s,]*(?:replay|desempate)\s*(\d{1,3}))?"
)


def open_desk(runner: Runner, report: Report) -> "Desk":
    prompt = open_prompt()
    return (_Attended if prompt.is_person else _Piped)(runner, report, prompt)


class Desk(ABC):
    """`games` are as they were last shown. `at` is past the last once all were asked for."""

    def __init__(self, runner: Runner, report: Report, prompt: Prompt) -> None:
        self.runner, self.report, self.prompt = runner, report, prompt
        self._lay_out(
            game
            for round in report.pairings
            for game in round.games
            if round.number == report.round or not game.outcome
        )

    @abstractmethod
    def take_results(self) -> bool:
        """Returns False if the organiser quit, in which case no round should be paired yet."""

    @abstractmethod
    def _record(self, request: Record) -> None: ...

    @abstractmethod
    def _open_round(self, number: int, replay: int) -> None: ...

    def _lay_out(self, games: Iterable[Pairing]) -> None:
        self.games = [*games]
        self.waiting = {n for n, game in enumerate(self.games) if not game.outcome}
        self.at = min(self.waiting, default=len(self.games))
        self._visited: list[int] = []

    def _word_in(self, typed: str) -> str:
        is_name = any(typed in game.players for game in self.games[self.at : self.at + 1])
        return "" if is_name else _ALSO_TYPED.get(typed.lower(), typed.lower())

    def _obey(self, typed: str) -> None:
        word = self._word_in(typed)
        if word == "help":
            _help()
        elif word == "back":
            self.at = self._visited.pop() if self._visited else self.at
        elif found := _ROUND.fullmatch(word):
            if not 1 <= int(found[1]) <= self.report.round:
                raise BadInput(_("round {round} has not been paired", round=found[1]))
            self._open_round(int(found[1]), int(found[2] or 0))
        elif found := _TABLE.fullmatch(word):
            places = [n for n, game in enumerate(self.games) if game.table == int(found[1])]
            if not places:
                raise BadInput(_("this round has no table {table}", table=found[1]))
            self._go_to(places[-1])
        elif self.at == len(self.games):
            raise BadInput(_("there is no table left; type back, or `table N` to correct one"))
        else:
            if typed and word != "skip":
                game = self.games[self.at]
                said = read_result(self.runner.folder.journal(), typed, game.players)
                self._record(Record(game.name, said, seen=game.stamp))
            self._go_to(min((n for n in self.waiting if n > self.at), default=len(self.games)))

    def _go_to(self, place: int) -> None:
        self._visited.append(self.at)
        self.at = place

    def _ask(self) -> str | None:
        words = [_("back"), _("quit")]
        for game in self.games[self.at : self.at + 1]:
            no_shows = (_("no-show:{name}", name=name) for name in game.players)
            words += [*game.players, _("draw"), *no_shows]
        typed = self.prompt.ask(printable(self._label()) + "> ", words)
        return None if typed is None else typed.strip()

    def _label(self) -> str:
        for game in self.games[self.at : self.at + 1]:
            players = _(" v ").join(game.players)
            label = _("Table {table}, {players}", table=game.table, players=players)
            return f"{label} ({ending(game.outcome)})" if game.outcome else label
        if not self.waiting:
            return _("All results are in. Press Enter to go on, or type back")
        return _.plural(
            "Table {tables} has no result. Press Enter to stop, or type `table N`",
            "Tables {tables} have no result. Press Enter to stop, or type `table N`",
            len(self.waiting),
            tables=", ".join(str(self.games[n].table) for n in sorted(self.waiting)),
        )


class _Attended(Desk):
    """Each result is saved as it is typed."""

    def take_results(self) -> bool:
        _help()
        while (typed := self._ask()) is not None and (typed or self.at < len(self.games)):
            if self._word_in(typed) == "quit":
                return False
            try:
                self._obey(typed)
            except EventcoreError as error:
                complain(str(error))
                if isinstance(error, Refused) and error.rule == "void":
                    self.report = self.runner.folder.report()
                    self._open_round(self.report.round, 0)
        return True

    def _record(self, request: Record) -> None:
        try:
            _acknowledge(self.runner.grant(request))
        except Refused as refusal:
            if refusal.rule == "stale":  # Its message shows what is there.
                self._look_again()
            raise
        self._look_again()

    def _look_again(self) -> None:
        self.games[self.at] = game = self.runner.folder.game(self.games[self.at].name)
        (self.waiting.discard if game.outcome else self.waiting.add)(self.at)

    def _open_round(self, number: int, replay: int) -> None:
        self.report = self.runner.folder.report()
        self._lay_out(
            game for round in self.report.pairings[number - 1 :][:1] for game in round.games
        )


class _Piped(Desk):
    """All the results are saved at the end, or none is, so that the lines can be sent again."""

    def take_results(self) -> bool:
        self._records: dict[str, Record] = {}
        self._there = {game.name: game for round in self.report.pairings for game in round.games}
        self._open_round(1, 0)
        self._has_named_a_round = False
        self._last_line, self._gap = 0, 0
        # Its lines are echoed, and standard output is kept for the standings.
        with redirect_stdout(sys.stderr):
            while (typed := self._ask()) is not None and self._word_in(typed) != "quit":
                try:
                    self._obey(typed)
                except EventcoreError as error:
                    why = _("line {line}: {error}", line=self.prompt.line_number, error=error)
                    raise _nothing_entered(why) from None
        if self._gap and self.at < len(self.games):
            raise _nothing_entered(
                _(
                    "line {line} has no result, and the lines end before the last table. If it "
                    "stands for a table, write `skip` there; if not, take it out",
                    line=self._gap,
                )
            )
        try:
            _acknowledge(self.runner.grant(RecordAll((*self._records.values(),))))
        except Refused as refusal:
            raise _nothing_entered(str(refusal)) from None
        return typed is None

    def _obey(self, typed: str) -> None:
        if self.report.round > 1 and not _ROUND.fullmatch(self._word_in(typed)):
            self._require_a_round()
        word, line = self._word_in(typed), self.prompt.line_number
        says_where = _ROUND.fullmatch(word) or _TABLE.fullmatch(word)
        if self._last_line and line > self._last_line + 1 and not says_where:
            self._gap = self._gap or line - 1  # The pipe passes over empty lines and comments.
        self._last_line = line
        super()._obey(typed)

    def _require_a_round(self) -> None:
        if not self._has_named_a_round:
            raise BadInput(
                _(
                    "some results are in already, so these lines must begin with the round that "
                    "they are for, as in `round N`. Round {round} is the latest",
                    round=self.report.round,
                )
            )

    def _record(self, request: Record) -> None:
        there = self._there[request.log]
        is_taken_back = isinstance(request.said, reported.TakenBack)
        if is_taken_back:  # So it knows that there is a result, and what follows may replace it.
            self.games[self.at] = replace(there, outcome=None)
            request = replace(request, seen=there.stamp)
        elif request.seen != there.stamp:
            self._require_a_round()  # It may have meant to leave out the tables that are in.
        (self.waiting.add if is_taken_back else self.waiting.discard)(self.at)
        if is_taken_back and not there.outcome:
            self._records.pop(request.log, None)
        else:
            self._records[request.log] = request

    def _open_round(self, number: int, replay: int) -> None:
        """Starts on a round.

        Its lines go to every table in turn, even those that have a result, so that they mean the
        same if they are sent again.
        """
        self._has_named_a_round = True
        self._lay_out(
            replace(game, outcome=None, stamp="")
            for round in self.report.pairings[number - 1 : number]
            for game in round.games
            if game.has_person and game.replay == replay
        )

    def _label(self) -> str:
        """Until a round is named, there is no knowing which table a line is for."""
        return super()._label() if self._has_named_a_round or self.report.round == 1 else ""


def _nothing_entered(why: str) -> BadInput:
    return BadInput(_("{why}. None of the results was entered", why=why.removesuffix(".")))


def _acknowledge(receipts: Iterable[Receipt]) -> None:
    for each in receipts:
        where = {"round": each.slot.place.round, "table": each.slot.place.table}
        tell("  " + _("Round {round}, table {table}: {said}", **where, said=each))


def _help() -> None:
    for line in HELP:
        tell(str(line), "dim")
