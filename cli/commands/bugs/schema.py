import json

from cli.commands.setup import GameName
from eventcore.play.naming import game_called
from replays.files import schema as lines


def schema(game: GameName) -> None:
    """Print the JSON Schema for the lines in a game's logs.

    \b
    Example:
      eventcore schema gardens > gardens.schema.json
    """
    print(json.dumps(lines.schema(game_called(game)), indent=1))
