"""The words that only show something to read."""

from typing import Final

from rich.console import RenderableType
from rich.text import Text

from cli.catalogue import _
from cli.shared.rulebook import rulebook
from cli.terminal.board import board_to_read, record_line
from cli.terminal.playing import commands
from cli.terminal.playing.menu import Menu
from eventcore import History

PAGES: Final = ("help", "rules", "history", "board")
MOVES_IN_HISTORY: Final = 30


def page(word: str, history: History, menu: Menu | None, width: int) -> RenderableType:
    match word:
        case "rules":
            return _rules(history)
        case "history":
            moves = history.moves[-MOVES_IN_HISTORY:]
            return Text("\n").join(record_line(history, move) for move in moves)
        case "board":
            moves_on_offer = menu.printed(width, len(menu.entries)) if menu else []
            return Text("\n").join([board_to_read(history), *moves_on_offer])
    return commands.help_page()


def _rules(history: History) -> RenderableType:
    from rich.markdown import Markdown

    game = type(history.game)
    if rules := rulebook(game):
        return Markdown(rules, hyperlinks=False)
    return Text(_("{game} comes with no rules to read", game=game.name))
