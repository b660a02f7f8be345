from rich.markdown import Markdown

from cli.catalogue import _
from cli.commands.setup import GameName
from cli.shared.rulebook import rulebook
from cli.terminal.output import console
from eventcore import BadInput
from eventcore.play.naming import game_called


def rules(game: GameName) -> None:
    """Explain how to play a game.

    \b
    Example:
      eventcore rules gardens --lang es
    """
    page = rulebook(game_called(game))
    if page is None:
        raise BadInput(_("{game} comes with no rules to read", game=game))
    screen = console()
    screen.print(Markdown(page, hyperlinks=False), width=min(screen.width, 100))
