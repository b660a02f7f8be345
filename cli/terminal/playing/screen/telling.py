"""The story on the screen: a line for each turn, which opens to its moves and their events."""

from collections.abc import Iterator
from typing import Final

from rich.cells import cell_len
from rich.text import Text

from cli.catalogue import _
from cli.terminal.board import sentences
from cli.terminal.playing.screen.text import wrapped
from cli.terminal.playing.screen.view import View
from cli.terminal.watching import causes
from eventcore import History
from eventcore.log.records import Hint, MoveRecord
from eventcore.present import narration, story
from eventcore.present.canvas import ink_of, shorten
from eventcore.present.story import Turn

SHORTEST_NAME: Final = 8
ROOM_TO_OPEN: Final = 8
"""With this many rows, the turn that is being played is open too."""


def style_of(seat: int | None) -> str:
    return ink_of(seat) if seat else ""


def story_lines(view: View, past: int | None, width: int, height: int) -> list[Text]:
    """The story up to the position on show. It tells only as many turns as there is room for."""
    n = view.last if past is None else past
    lines: list[Text] = []
    for back, turn in enumerate(story.backwards(view.history, n), 1):
        if len(lines) >= height:
            break
        is_latest = turn.last == n
        if view.is_story_open or (is_latest and (past is not None or height >= ROOM_TO_OPEN)):
            lines[:0] = _opened(view, turn, past, width, height - len(lines))
        else:
            heading = [_heading(view, turn, "▸", width)]
            # The last round is news, so its lines are whole if all of it still fits.
            if (still_to_tell := len(view.history.names) - back) >= 0:
                whole = wrapped(heading, width, indent=2)
                heading = whole if len(lines) + len(whole) + still_to_tell <= height else heading
            lines[:0] = [*heading, *_marks(view, turn.first, turn.last)]
    else:
        is_told = view.is_story_open or not n
        lines[:0] = wrapped(_move(view, 0, past), width) if is_told else _marks(view, 0, 0)
    if n or len(lines) <= height:
        return lines[max(0, len(lines) - height) :]
    last = lines[height - 1]
    last.rstrip()
    return [*lines[: height - 1], last + " …"]


def whole_turn(view: View, n: int, width: int) -> Text:
    """All of the turn that move `n` belongs to."""
    if not n:
        return Text("\n").join(_move(view, 0, n))
    turn = story.turn_at(view.history, n)
    moves = (line for each in range(turn.first, turn.last + 1) for line in _move(view, each, n))
    return Text("\n").join([_heading(view, turn, "▾", width), *wrapped(moves, width, indent=5)])


def _heading(view: View, turn: Turn, sign: str, width: int) -> Text:
    """A name gives way to the news, since its start and its colour say who it is."""
    room = max(SHORTEST_NAME, width - cell_len(f"{sign} : {turn.summary}"))
    who = shorten(turn.who, room) if turn.seat else turn.who
    colour = style_of(turn.seat)
    return Text.assemble((f"{sign} ", "dim"), (who, "bold"), ": ", turn.summary, style=colour)


def _opened(view: View, turn: Turn, past: int | None, width: int, height: int) -> list[Text]:
    """Its heading and its last moves. The very last starts in view, however long it is."""
    lines: list[Text] = []
    for n in range(turn.last, turn.first - 1, -1):
        told = wrapped(_move(view, n, past), width, indent=5)
        if len(lines) + len(told) >= height:
            if not lines and n == past:
                more = Text("     " + _("… Enter shows the rest."), "dim")
                return [*told[: height - 1], more] if 1 < height < len(told) else told[:height]
            lines[:0] = (
                told[: height - 1] if not lines else told[len(told) + len(lines) + 1 - height :]
            )
            break
        lines[:0] = told
    heading = [_heading(view, turn, "▾" if lines else "▸", width)]
    whole = wrapped(heading, width, indent=2)
    return [*(whole if len(whole) + len(lines) <= height else heading), *lines]


def _move(view: View, n: int, past: int | None) -> Iterator[Text]:
    """What move `n` did, and what was said of it. The one on show is bold, and has its details."""
    history, is_shown = view.history, n == past
    if not n:
        if told := sentences(history, history.setup_events):
            yield Text(told)
    elif is_shown or not narration.is_untold(history, history.moves[n - 1]):
        move = history.moves[n - 1]
        told = sentences(history, move.events) or _bare(history, move)
        yield Text.assemble((f"{n:>4} ", "dim"), (told, "bold" if is_shown else ""))
    if is_shown and view.watch:
        yield from causes(view.watch, n)
    yield from view.index.remarks_on(
        n, undone=view.shows_undone, changes=is_shown and view.shows_changes
    )
    if not view.shows_undone:
        yield from _branches(view, n)


def _bare(history: History, move: MoveRecord) -> str:
    """A move of which the game has nothing to tell."""
    if move.move == "?":
        return _("{name}: something hidden", name=narration.mover(history, move))
    return narration.who_did(history, move)


def _marks(view: View, first: int, last: int) -> Iterator[Text]:
    """What a closed turn does not hide: its notes, and the abandoned lines that start in it."""
    for n in range(first, last + 1):
        for remark in view.index.remarks.get(n, ()):
            if not isinstance(remark, Hint):
                yield Text(f"  {narration.remark(view.history, remark)}", "yellow")
        yield from _branches(view, n)


def _branches(view: View, n: int) -> Iterator[Text]:
    if lines := view.index.undone.get(n):
        numbers = ", ".join(str(number) for number, _line in lines)
        told = _.plural(
            "abandoned line {numbers}, after move {after}",
            "abandoned lines {numbers}, after move {after}",
            len(lines),
            numbers=numbers,
            after=n,
        )
        yield Text(f"  ╰→ {told}", "magenta")
