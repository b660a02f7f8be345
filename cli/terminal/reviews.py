"""A review at a terminal."""

from typing import Final

from rich.cells import set_cell_size
from rich.text import Text

from cli.catalogue import _
from cli.terminal.output import say, say_table, say_wrapped
from cli.terminal.preferences import ascii_only
from eventcore import History
from eventcore.bots.search.goal import Scores
from eventcore.coach import commentary
from eventcore.coach.review import Review
from eventcore.present import narration
from eventcore.present.canvas import shorten
from eventcore.text import printable

LEAST_CHANGE: Final = 0.03
"""A smaller one is mostly the search's noise."""
MOVE_WIDTH: Final = 32


class Chart:
    """Prints the chances as they are found: a row whenever they have moved since the last."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._bar = 24 // len(history.names)
        self._shown: Scores = ()

    def add(self, n: int, chances: Scores) -> None:
        history = self._history
        if not n:
            say(_("Estimated chances of winning"), "bold")
            names = [_cell(name, 5 + self._bar) for name in history.names.values()]
            say(" ".join(["    ", _cell(_("Move"), MOVE_WIDTH), *names]).rstrip())
            self._say_row(n, "", chances)
        elif n == len(history.moves) or any(
            abs(now - then) >= LEAST_CHANGE for now, then in zip(chances, self._shown, strict=True)
        ):
            move = history.moves[n - 1]
            who = shorten(narration.mover(history, move), 10)
            self._say_row(n, f"{who}: {narration.move_text(history, move)}", chances)

    def _say_row(self, n: int, move: str, chances: Scores) -> None:
        block, self._shown = "#" if ascii_only.get() else "█", chances
        row = Text(f"{n:4} {_cell(move, MOVE_WIDTH)}")
        for chance in chances:
            row.append(f" {chance:4.0%} ")
            row.append((block * round(chance * self._bar)).ljust(self._bar), "cyan")
        row.rstrip()
        say(row)


def _cell(text: str, width: int) -> str:
    return set_cell_size(shorten(printable(text), width), width)


def say_findings(history: History, review: Review) -> None:
    say()
    say(_("Where each player's swing came from, in points"), "bold")
    say_table(*commentary.swings(history, review))
    say_wrapped(commentary.caveat(history, review), "dim")
    say()
    say(_("Costliest decisions"), "bold")
    for number, line in enumerate(commentary.mistakes(history, review), 1):
        say_wrapped(f"{number}. {line}" if review.mistakes else line)
