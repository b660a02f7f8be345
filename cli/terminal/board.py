"""A position and its moves, as the commands print them."""

import re
from collections.abc import Iterable, Iterator

from rich.text import Text

from cli.catalogue import _
from cli.terminal.preferences import ascii_only, plain_lines
from eventcore import CHANCE, SPECTATOR, Event, History, Move
from eventcore.log.records import MoveRecord, Played, Record, Remark, Undo
from eventcore.log.sides import seen_legal
from eventcore.present import narration
from eventcore.present.canvas import ASCII_SUITS, in_ascii
from eventcore.safe_text import printable


def board(history: History, n: int | None = None) -> Text:
    """The board after move `n`, by default the last, and under it any teams."""
    return fit_to_print(history, history.game.draw(*narration.on_board(history, n)))


def spoken_board(history: History, n: int | None = None) -> list[str]:
    """The same in words. It is empty unless a screen reader is in use and the game has them."""
    lines = history.game.read_aloud(*narration.on_board(history, n)) if plain_lines.get() else ()
    return [*map(printable, [*lines, *narration.line_up(history)])] if lines else []


def board_to_read(history: History, n: int | None = None) -> Text:
    """In words for a screen reader, and drawn for anybody else."""
    return Text("\n".join(lines)) if (lines := spoken_board(history, n)) else board(history, n)


def board_within(history: History, n: int, width: int, height: int, move: Move | None) -> Text:
    """The same for the room that there is, and marked with what `move` would do."""
    rows = height - bool(history.teams)
    drawn = history.game.draw_within(*narration.on_board(history, n), width, rows, move)
    return fit_to_print(history, drawn)


def fit_to_print(history: History, drawn: Text) -> Text:
    # A stranger's log brings its own components, whose names the board may show.
    drawn.plain = re.sub(".", lambda c: c[0] if printable(c[0]) == c[0] else "?", drawn.plain)
    if teams := narration.line_up(history):
        drawn = Text("\n").join([drawn, Text(" ".join(teams))])
    return in_ascii(drawn, history.game.ascii_glyphs) if ascii_only.get() else drawn


def standing_lines(history: History, n: int) -> Iterator[Text]:
    """Whose move it is after move `n` and what they can do, or the result."""
    standing = narration.standing(history, n)
    yield Text(_("After move {n}: {standing}", n=n, standing=standing), "bold")
    is_onlooker = history.header.side == SPECTATOR and history.game.has_secrets
    is_shown = not is_onlooker or history.game.to_move(history.state_at(n)) == CHANCE
    if is_shown and not narration.result_at(history, n) and (legal := seen_legal(history, n)):
        yield Text(printable(narration.choices(history, legal)))


def sentences(history: History, events: Iterable[Event]) -> str:
    """Events as sentences, in which cards are written as they are on the board."""
    told = narration.told(history, events)
    return told.translate(str.maketrans(ASCII_SUITS)) if ascii_only.get() else told


def record_line(history: History, record: MoveRecord | Remark) -> Text:
    """A move with its number and what followed from it, or a remark."""
    if isinstance(record, Played):
        return Text.assemble(
            (f"{record.n:>4} ", "dim"),
            (f"{narration.mover(history, record)}: {narration.move_text(history, record)}", "bold"),
            "  ",
            sentences(history, record.events),
        )
    return Text(f"     {narration.remark(history, record)}")


def news_line(history: History, record: Record) -> Text:
    """Describes any record to somebody who did not add it."""
    if isinstance(record, Played | Remark):
        return record_line(history, record)
    text = _("Moves were restored.")
    if isinstance(record, Undo):
        text = _("A move was amended.") if record.follows else _("Moves were taken back.")
    return Text(f"     {text}")
