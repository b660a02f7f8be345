from cli import messages
from cli.logs import Log, open_log
from cli.output import say
from cli.stepping import adding_to


def hint(log: Log) -> None:
    """Suggest the best few moves. The log records it.

    \b
    Example:
      eventcore hint last
    """
    with adding_to(open_log(log)) as match:
        advice = messages.hint(match)
    say(advice)
