import sys

from cli.output import _
from cli.setup import GameName
from eventcore import BadInput
from eventcore.registry import GAMES


def components(game: GameName) -> None:
    """Print a game's components, to copy and change.

    \b
    Example:
      eventcore components gardens > my-box.toml
      eventcore play gardens --components my-box.toml
    """
    box = GAMES[game.lower()].folder() / "components.toml"
    if not box.is_file():
        raise BadInput(_("{game} has no components to change", game=game))
    sys.stdout.buffer.write(box.read_bytes())
