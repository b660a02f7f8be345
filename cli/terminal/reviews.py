"""A review at a terminal."""

from collections.abc import Iterator
from operator import sub
from typing import Final

from rich.cells import set_cell_size
from rich.text import Text

from cli.catalogue import _
from cli.terminal.board import fit_to_print
from cli.terminal.output import console, say, say_wrapped
from cli.terminal.preferences import ascii_only
from eventcore import History
from eventcore.bots.search.goal import Goal
from eventcore.coach import commentary
from eventcore.coach.estimates import score_so_far
from eventcore.coach.review import Mistake, Review
from eventcore.present import narration
from eventcore.present.canvas import shorten
from eventcore.safe_text import printable

LEAST_CHANGE: Final = 0.03
"""A smaller change in the chances is mostly noise from the search."""
MOVE_WIDTH: Final = 44
BARS_WIDTH: Final = 26
"""For all the sides' figures and bars together, unless there are very many."""


def say_review(history: History, review: Review) -> None:
    if commentary.tells_chances(history.game):
        for line in _chances(history, review):
            say(line)
        say()
        say(_("What decided the game"), "bold")
        for sentence in commentary.causes(history, review):
            say_wrapped(sentence)
    else:
        for line in _scores(history, review):
            say(line)
    say()
    say(_("Costliest decisions"), "bold")
    if not review.mistakes:
        say_wrapped(commentary.no_mistakes())
    for number, mistake in enumerate(review.mistakes, 1):
        lesson = commentary.lesson(history, mistake)
        say_wrapped(f"[{number}] {lesson.cost}")
        say_wrapped("    " + _("Played: {move}", move=lesson.played))
        say_wrapped("    " + _("Better: {move}", move=lesson.better))
        if lesson.why:
            say_wrapped(f"    {lesson.why}")
    say()
    say_wrapped(commentary.caveat(history, review), "dim")


def _chances(history: History, review: Review) -> Iterator[Text]:
    """A row whenever the chances have moved since the last one. Partners share a column."""
    sides = Goal(history.game).sides
    bar = max(2, BARS_WIDTH // len(sides) - 6)
    names = (" + ".join(narration.seat_names(history)[seat] for seat in side) for side in sides)
    cells = [_cell(name, 5 + bar) for name in names]
    yield Text(_("Estimated chances of winning"), "bold")
    yield Text(" ".join([" " * 8, _cell(_("Move"), MOVE_WIDTH), *cells]).rstrip())
    shown: list[float] = []
    least = max(LEAST_CHANGE, review.noise * 2)
    for n, label, is_needed in _rows(history, review):
        chances = [review.chances[n][side[0] - 1] for side in sides]
        if is_needed or max(map(abs, map(sub, chances, shown))) >= least:
            row, shown = Text(label), chances
            for chance in chances:
                row.append(f" {chance:4.0%} ")
                row.append(bar_for(chance, bar), "cyan")
            row.rstrip()
            yield row


def bar_for(chance: float, width: int) -> str:
    """Its last cell is partly filled, since there may be only two."""
    *parts, full = list(" .:=#" if ascii_only.get() else " ▏▎▍▌▋▊▉█")
    whole, rest = divmod(round(chance * width * len(parts)), len(parts))
    return (full * whole + parts[rest]).ljust(width)[:width]


def _scores(history: History, review: Review) -> Iterator[Text]:
    yield Text(_("The score so far"), "bold")
    shown = None
    for n, label, is_needed in _rows(history, review):
        score = score_so_far(history.game, history.state_at(n))
        if score is not None and (is_needed or score != shown):
            shown = score
            yield Text(f"{label} {score:4}")


def _rows(history: History, review: Review) -> Iterator[tuple[int, str, bool]]:
    """Each row's move and label, and whether it is shown even if nothing changed.

    A run of draws, such as a deal, shares a row. A costly decision is marked with its number.
    """
    marks = {each.n: f"[{number}]" for number, each in enumerate(review.mistakes, 1)}
    moves, draws = history.moves, 0
    yield 0, f"{0:8} {_cell('', MOVE_WIDTH)}", True
    for n, move in enumerate(moves, 1):
        draws, is_last = draws + 1 if move.by == "chance" else 0, n == len(moves)
        if draws and not is_last and moves[n].by == "chance":
            continue
        what = narration.who_did(history, move)
        if draws == 1:
            what = narration.told(history, move.events) or what
        elif draws:
            what = _.plural("{n} draw", "{n} draws", draws)
        yield n, f"{marks.get(n, ''):3} {n:4} {_cell(what, MOVE_WIDTH)}", is_last or n in marks


def _cell(text: str, width: int) -> str:
    return set_cell_size(shorten(printable(text), width), width)


def say_position(history: History, mistake: Mistake) -> None:
    """The board before a costly decision, marked first with the move played, then the better."""
    lesson = commentary.lesson(history, mistake)
    game, (state, names) = history.game, narration.on_board(history, mistake.n - 1)
    width, height = console().size
    for move, caption in (
        (mistake.move, _("Played: {move}", move=lesson.played)),
        (mistake.better, _("Better: {move}", move=lesson.better)),
    ):
        marked = game.moves_by_text[move]
        drawn = game.draw_within(state, names, width, height // 2 - 4, marked)
        say()
        say(fit_to_print(history, drawn))
        say_wrapped(caption, "bold")
    if lesson.why:
        say_wrapped(lesson.why)
