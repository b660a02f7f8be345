from typing import Annotated

from typer import Option

from cli.commands.logs import Log, whole_game
from cli.terminal.board import say_position
from cli.terminal.output import say_json
from eventcore.present.views import position


def show(
    log: Log,
    at: Annotated[
        int | None, Option("--at", metavar="N", help="The position after move N.")
    ] = None,
    json: Annotated[bool, Option("--json", help="Print the position as JSON.")] = False,
) -> None:
    """Show a position, and who can play what.

    \b
    Example:
      eventcore show game.jsonl --at 20
    """
    history = whole_game(log)
    n = len(history.moves) if at is None else at
    if json:
        say_json(position(history, n))
    else:
        say_position(history, n)
