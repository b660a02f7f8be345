"""A position and its moves, as the commands print them."""

import re
from collections.abc import Iterator

from rich.text import Text

from cli.catalogue import _
from cli.terminal.preferences import ascii_only
from eventcore import CHANCE, SPECTATOR, History
from eventcore.log.records import MoveRecord, Played, Record, Remark, Undo
from eventcore.log.sides import seen_legal
from eventcore.present import narration
from eventcore.present.canvas import in_ascii
from eventcore.rules.rules import has_secrets
from eventcore.text import printable


def board(history: History, n: int | None = None) -> Text:
    """The board after move `n`, by default the last."""
    game = history.game
    drawn = game.draw(history.state if n is None else history.state_at(n), history.names)
    # A stranger's log brings its own components, whose names the board may show.
    drawn.plain = re.sub(".", lambda c: c[0] if printable(c[0]) == c[0] else "?", drawn.plain)
    return in_ascii(drawn, game.ascii_glyphs) if ascii_only.get() else drawn


def standing_lines(history: History, n: int) -> Iterator[Text]:
    """Whose move it is after move `n` and what they can do, or the result."""
    standing = narration.standing(history, n)
    yield Text(_("After move {n}: {standing}", n=n, standing=standing), "bold")
    is_onlooker = history.header.side == SPECTATOR and has_secrets(history.game)
    is_shown = not is_onlooker or history.game.to_move(history.state_at(n)) == CHANCE
    if is_shown and not narration.result_at(history, n) and (legal := seen_legal(history, n)):
        yield Text(printable(narration.choices(history, legal)))


def record_line(history: History, record: MoveRecord | Remark) -> Text:
    """A move with its number and what followed from it, or a remark."""
    if isinstance(record, Played):
        return Text.assemble(
            (f"{record.n:>4} ", "dim"),
            (f"{narration.mover(history, record)}: {narration.move_text(history, record)}", "bold"),
            "  ",
            narration.told(history, record.events),
        )
    return Text(f"     {narration.remark(history, record)}")


def news_line(history: History, record: Record) -> Text:
    """Any record, told to somebody who did not add it."""
    if isinstance(record, Played | Remark):
        return record_line(history, record)
    text = _("Moves were restored.")
    if isinstance(record, Undo):
        text = _("A move was amended.") if record.follows else _("Moves were taken back.")
    return Text(f"     {text}")
