import sys

from cli.catalogue import _
from cli.commands.setup import GameName
from eventcore import BadInput
from eventcore.play.naming import game_called


def components(game: GameName) -> None:
    """Print a game's components, to copy and change.

    \b
    Example:
      eventcore components gardens > my-box.toml
      eventcore play gardens --components my-box.toml
    """
    box = game_called(game).folder() / "components.toml"
    if not box.is_file():
        raise BadInput(_("{game} has no components to change", game=game))
    sys.stdout.buffer.write(box.read_bytes())
