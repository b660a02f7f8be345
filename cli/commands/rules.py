from cli.output import _, console
from cli.rulebook import rulebook
from cli.setup import GameName
from eventcore import BadInput
from eventcore.registry import GAMES


def rules(game: GameName) -> None:
    """Explain how to play a game.

    \b
    Example:
      eventcore rules gardens --lang es
    """
    page = rulebook(GAMES[game.lower()])
    if page is None:
        raise BadInput(_("{game} comes with no rules to read", game=game))
    screen = console()
    screen.print(page, width=min(screen.width, 100))
