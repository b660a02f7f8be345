from typing import Annotated

from typer import Option

from cli.commands.logs import Log, open_log
from cli.commands.stepping import adding_to
from cli.terminal import messages
from cli.terminal.board import say_standing
from cli.terminal.output import say


def undo(
    log: Log,
    to: Annotated[
        int | None, Option("--to", metavar="N", help="Go back to the position after move N.")
    ] = None,
) -> None:
    """Take back the last typed move and what followed.

    \b
    Example:
      eventcore undo game.jsonl --to 12
    """
    with adding_to(open_log(log)) as match:
        done = messages.undo(match, to)
    say(done)
    say_standing(match.history, len(match.history.moves))
