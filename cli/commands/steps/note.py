from typing import Annotated

from typer import Argument

from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import open_log
from cli.commands.stepping import live_game
from cli.terminal.output import say
from replays.live import ANYBODY


def note(
    log: flags.Log,
    text: Annotated[str, Argument(metavar="TEXT", help="What looks wrong, or worth keeping.")],
    at: flags.At = None,
) -> None:
    """Mark a move, such as one that looks wrong. By default, the last.

    \b
    Example:
      eventcore note game.jsonl "the rain gave me nothing" --at 41
    """
    with live_game(open_log(log)) as live:
        note = live.note(ANYBODY, text, at)
        say(_("Noted at move {n}.", n=live.history.number_of(note.at)))
