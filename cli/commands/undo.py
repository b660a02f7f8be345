from typing import Annotated

from typer import Option

from cli import messages
from cli.board import say_standing
from cli.logs import Log, open_log
from cli.output import say
from cli.stepping import adding_to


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
