from cli.commands import flags
from cli.commands.logs import open_log
from cli.commands.stepping import live_game
from cli.terminal import messages
from cli.terminal.output import say
from replays.live import ANYBODY


def hint(log: flags.Log) -> None:
    """Suggest the best few moves. The log records it.

    \b
    Example:
      eventcore hint last
    """
    with live_game(open_log(log)) as live:
        say(messages.hinted(live.history, live.hint(ANYBODY)))
