from typing import Annotated

from typer import Argument, Option

from cli.catalogue import _
from cli.commands.logs import Log, open_log
from cli.commands.stepping import adding_to
from cli.terminal.output import say


def note(
    log: Log,
    text: Annotated[str, Argument(metavar="TEXT", help="What looks wrong, or worth keeping.")],
    at: Annotated[
        int | None, Option("--at", metavar="N", help="The move. Default: the last.")
    ] = None,
) -> None:
    """Mark a move, such as one that looks wrong.

    \b
    Example:
      eventcore note game.jsonl "the rain gave me nothing" --at 41
    """
    with adding_to(open_log(log)) as match:
        match.note(text, at)
    say(_("Noted at move {n}.", n=len(match.history.moves) if at is None else at))
