from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import open_log
from cli.commands.stepping import live_game
from cli.terminal import messages
from cli.terminal.output import say
from eventcore import BadInput
from replays.live import Request


def hint(log: flags.Log, seat: flags.Seat = None) -> None:
    """Suggest the best few moves. The log records it.

    \b
    Example:
      eventcore hint last
    """
    with live_game(open_log(log)) as live:
        if seat is None and live.history.game.has_secrets:
            raise BadInput(_("a hint may show a secret, so say with --seat whom it is for"))
        say(messages.hinted(live.history, live.hint(Request(seat))))
