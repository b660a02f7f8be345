from cli.catalogue import _
from cli.terminal.output import say_table, warn
from eventcore import BadInput
from eventcore.play.naming import local_name
from eventcore.play.registry import GAMES
from eventcore.play.setup import seat_range
from eventcore.rules.game import AnyGame
from eventcore.wording import speaking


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
        options = ", ".join(game.options_type.__struct_encode_fields__)
        rows.append((_names(game), seat_range(game), options, game.title))
    say_table([_("Game"), _("Players"), _("Options"), ""], rows, left=range(4))


def _names(game: type[AnyGame]) -> str:
    """The name that logs have, after the local one if there is one."""
    with speaking("en"):
        english = local_name(game)
    return game.name if local_name(game) == english else f"{local_name(game)} ({game.name})"
