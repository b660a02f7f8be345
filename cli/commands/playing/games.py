from cli.catalogue import _
from cli.terminal.output import say_table, warn
from eventcore import BadInput
from eventcore.play.naming import shown_name
from eventcore.play.registry import GAMES
from eventcore.play.setup import seat_range
from eventcore.rules.game import AnyGame
from eventcore.rules.settings.reading import keys_of


def games() -> None:
    """List the games that are installed.

    \b
    Example:
      eventcore games
    """
    rows = []
    for name in GAMES.names():
        try:
            game = GAMES[name]
        except BadInput as error:
            warn(str(error))
            continue
        options = ", ".join(keys_of(game.options_type))
        rows.append((_names(game), seat_range(game), options, game.title))
    say_table([_("Game"), _("Players"), _("Options"), ""], rows, left=range(4))


def _names(game: type[AnyGame]) -> str:
    """The game's local name, if it has one, followed by the name that logs use."""
    shown = shown_name(game)
    return shown if shown == game.name else f"{shown} ({game.name})"
