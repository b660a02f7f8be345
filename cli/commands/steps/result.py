from typing import Annotated

from typer import Argument, Option

from cli.commands.logs import Log, open_log
from cli.commands.stepping import adding_to
from cli.terminal.output import say
from eventcore.play import reported
from eventcore.present import narration


def result(
    log: Log,
    result: Annotated[str, Argument(metavar="RESULT", help="See above.")],
    reason: Annotated[str, Option("--reason", metavar="TEXT", help="Why, for the record.")],
) -> None:
    """Record a reported result, a no-show or a correction.

    RESULT is win:WHO (or just WHO), draw, nobody, 1-0, 0-1, 1/2-1/2, no-show:WHO, resign:WHO or
    forfeit:WHO. WHO is a name or a seat number, or several with commas. The last result stands.

    \b
    Example:
      eventcore result game.jsonl no-show:Ana --reason "left after round 2"
    """
    with adding_to(open_log(log)) as match:
        declared = reported.declare(match, result, reason)
    say(narration.remark(match.history, declared))
