"""A position and its moves, as the commands print them."""

import re
from collections.abc import Iterable

from rich.text import Text

from cli.catalogue import _
from cli.terminal.output import say
from cli.terminal.preferences import ascii_only
from eventcore import History, Move
from eventcore.language import one_of
from eventcore.log.records import MoveRecord, Played, Record, Remark
from eventcore.present import narration
from eventcore.present.canvas import in_ascii
from eventcore.rules.notation import local_text
from eventcore.text import printable

MOVES_LISTED = 8


def board(history: History, n: int | None = None) -> Text:
    """The board after move `n`, by default the last."""
    game = history.game
    drawn = game.draw(history.state if n is None else history.state_at(n), history.names)
    # A stranger's log brings its own components, whose names the board may show.
    drawn.plain = re.sub(".", lambda c: c[0] if printable(c[0]) == c[0] else "?", drawn.plain)
    return in_ascii(drawn, game.ascii_glyphs) if ascii_only.get() else drawn


def say_position(history: History, n: int) -> None:
    say(board(history, n))
    say_standing(history, n)


def say_standing(history: History, n: int) -> None:
    """Whose move it is after move `n` and what they can do, or the result."""
    say(_("After move {n}: {standing}", n=n, standing=narration.standing(history, n)), "bold")
    if not narration.result_at(history, n):
        say(choices(history, history.game.legal(history.state_at(n))))


def choices(history: History, legal: Iterable[Move]) -> str:
    """What can be played. Many moves are summed up by their first words."""
    texts = [local_text(history.game, move) for move in legal]
    if len(texts) > MOVES_LISTED:
        groups: dict[str, list[str]] = {}
        for text in texts:
            groups.setdefault(text.split()[0], []).append(text)
        if len(groups) > 1:
            texts = [
                text
                for word, group in groups.items()
                for text in (group if len(group) <= 4 else [f"{word} ..."])
            ]
    return _("You can play {moves}.", moves=one_of(f"'{text}'" for text in texts))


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


def say_records(history: History, records: Iterable[Record]) -> None:
    for record in records:
        if isinstance(record, Played | Remark):
            say(record_line(history, record))
