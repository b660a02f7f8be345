from typing import Annotated

from typer import Option

from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import open_log
from cli.commands.stepping import live_game, say_news
from cli.shared import messages
from cli.terminal.output import say
from eventcore import BadInput
from replays.live import Request


def redo(
    log: flags.Log,
    line: Annotated[
        int | None,
        Option(
            "--line",
            metavar="K",
            help="Return to abandoned line K. `replay --undone` lists the lines.",
        ),
    ] = None,
    reason: flags.Reason = "",
    seat: flags.Seat = None,
    after: flags.After = None,
) -> None:
    """Restore what the last undo took back, or return to an abandoned line.

    Returning to a line takes moves back, so the game's --undo setting must allow it. With --reason
    it counts as an organiser's correction, which is always allowed.

    \b
    Example:
      eventcore redo game.jsonl
    """
    if reason and line is None:
        raise BadInput(_("--reason goes with --line"))
    with live_game(open_log(log)) as live:
        say(messages.redone(live.history, live.redo(Request(seat, after), line, reason), seat))
        say_news(live, seat=seat)
