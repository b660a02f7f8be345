from typing import Annotated

from typer import Option

from cli.commands import flags
from cli.commands.logs import open_log
from cli.commands.stepping import live_game, say_news
from cli.shared import messages
from cli.terminal.output import say
from replays.live import Request


def undo(
    log: flags.Log,
    to: Annotated[
        int | None, Option("--to", metavar="N", help="Go back to the position after move N.")
    ] = None,
    seat: flags.Seat = None,
    after: flags.After = None,
) -> None:
    """Take back the last typed move and what followed.

    With --seat, it refuses to take back another person's move.

    \b
    Example:
      eventcore undo game.jsonl --to 12
    """
    with live_game(open_log(log)) as live:
        say(messages.undone(live.history, live.undo(Request(seat, after), to), seat))
        say_news(live, seat=seat)
