from cli.commands.logs import Log, open_log
from cli.commands.stepping import adding_to
from cli.terminal import messages
from cli.terminal.output import say


def hint(log: Log) -> None:
    """Suggest the best few moves. The log records it.

    \b
    Example:
      eventcore hint last
    """
    with adding_to(open_log(log)) as match:
        advice = messages.hint(match)
    say(advice)
