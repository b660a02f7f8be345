from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import open_log
from cli.commands.stepping import live_game
from cli.terminal.output import say_wrapped
from eventcore import BadInput
from eventcore.coach import commentary
from replays.live import Request


def hint(log: flags.Log, seat: flags.Seat = None) -> None:
    """Suggest the best few moves. The log records that you asked.

    \b
    Example:
      eventcore hint last
    """
    with live_game(open_log(log)) as live:
        if seat is None and live.history.game.has_secrets:
            raise BadInput(_("a hint may show a secret, so say with --seat whom it is for"))
        for line in commentary.hinted(live.history, live.hint(Request(seat))):
            say_wrapped(line)
