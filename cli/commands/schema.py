import json

from cli.setup import GameName
from eventcore.registry import GAMES
from replays import schema as lines


def schema(game: GameName) -> None:
    """Print the JSON Schema of a line of a game's logs.

    \b
    Example:
      eventcore schema gardens > gardens.schema.json
    """
    print(json.dumps(lines.schema(GAMES[game.lower()]), indent=1))
