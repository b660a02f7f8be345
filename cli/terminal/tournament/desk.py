"""`tournament --enter`: the outstanding tables, one after another."""

import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Final

from analytics.tournament.entering import enter_typed
from analytics.tournament.report import Pairing, Report
from cli.catalogue import _
from cli.terminal.output import complain, tell, warn
from cli.terminal.playing.prompt import open_prompt
from eventcore import BadInput, EventcoreError
from eventcore.text import printable
from replays import LogFile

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
    "saltar": "skip",
}
"""In any language, so that a file of results can be piped in anywhere."""


class Desk:
    """Each result is saved as it is typed. `at` is past the last game once all were asked for."""

    def __init__(self, report: Report) -> None:
        self.games: Sequence[Pairing] = [
            game
            for round in report.pairings
            for game in round.games
            if round.number == report.round or not game.kind
        ]
        self.waiting = {n for n, game in enumerate(self.games) if not game.kind}
        self.at = min(self.waiting, default=len(self.games))
        self._visited: list[int] = []
        self._prompt = open_prompt()

    def take_results(self) -> bool:
        """False if the organiser quit, and wants no pairing yet."""
        if self._prompt.is_person:
            _help()
        while (typed := self._ask()) is not None:
            is_name = any(typed in game.players for game in self.games[self.at : self.at + 1])
            word = "" if is_name else _ALSO_TYPED.get(typed.lower(), typed.lower())
            if word == "quit":
                return False
            if not typed and self.at == len(self.games):
                break
            try:
                self._obey(typed, word)
            except EventcoreError as error:
                if not self._prompt.is_person:
                    raise BadInput(
                        _("line {line}: {error}", line=self._prompt.line_number, error=error)
                    ) from None
                complain(str(error))
        return True

    def _obey(self, typed: str, word: str) -> None:
        if word == "help":
            _help()
        elif word == "back":
            self.at = self._visited.pop() if self._visited else self.at
        elif found := re.fullmatch(r"(?:table|mesa)\s*(\d{1,9})", word):
            places = [n for n, game in enumerate(self.games) if game.table == int(found[1])]
            if not places:
                raise BadInput(_("this round has no table {table}", table=found[1]))
            self._go_to(places[-1])
        elif self.at == len(self.games):
            raise BadInput(_("there is no table left; type back, or `table N` to correct one"))
        else:
            if typed and word != "skip":
                file = LogFile(self.games[self.at].log, warn)
                tell("  " + enter_typed(file, typed))
                (self.waiting.discard if file.match.result else self.waiting.add)(self.at)
            self._go_to(min((n for n in self.waiting if n > self.at), default=len(self.games)))

    def _go_to(self, place: int) -> None:
        self._visited.append(self.at)
        self.at = place

    def _ask(self) -> str | None:
        words = [_("back"), _("quit")]
        if self.at < len(self.games):
            game = self.games[self.at]
            table, players = game.table, _(" v ").join(game.players)
            if self.at in self.waiting:
                label = _("Table {table}, {players}", table=table, players=players)
            else:
                label = _("Table {table}, {players} (again)", table=table, players=players)
            words += [
                *game.players,
                _("draw"),
                *(_("no-show:{name}", name=name) for name in game.players),
            ]
        elif self.waiting:
            label = _.plural(
                "Still out: table {tables}. Enter ends, or type `table N`",
                "Still out: table {tables}. Enter ends, or type `table N`",
                len(self.waiting),
                tables=", ".join(str(self.games[n].table) for n in sorted(self.waiting)),
            )
        else:
            label = _("All are in. Enter goes on, or type back")
        # A pipe's lines are echoed, and standard output is kept for the standings.
        with redirect_stdout(sys.stdout if self._prompt.is_person else sys.stderr):
            typed = self._prompt.ask(printable(label) + "> ", words)
        return None if typed is None else typed.strip()


def _help() -> None:
    for line in HELP:
        tell(str(line), "dim")
