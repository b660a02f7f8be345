from typing import Annotated

from typer import Argument

from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import open_log
from cli.commands.stepping import live_game
from cli.shared.reporting import what_to_send
from cli.terminal.output import say
from replays.live import Request


def note(
    log: flags.Log,
    text: Annotated[str, Argument(metavar="TEXT", help="What looks wrong, or worth keeping.")],
    at: flags.At = None,
    seat: flags.Seat = None,
) -> None:
    """Write a note on a move, such as one that looks wrong. By default it is on the last move.

    \b
    Example:
      eventcore note game.jsonl "the rain gave me nothing" --at 41
    """
    request = Request(seat)
    with live_game(open_log(log)) as live:
        note = live.note(request, text, at)
        n = request.numbering(live.history).on_side(live.history.number_of(note.at) or 0)
        say(_("Noted at move {n}.", n=n))
        say(what_to_send(live.history, live.path, seat))
