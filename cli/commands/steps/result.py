from typing import Annotated

from typer import Argument, Option

from analytics.tournament.entering import enter_result
from cli.commands import flags
from cli.commands.logs import open_log
from cli.terminal.output import say


def result(
    log: flags.Log,
    result: Annotated[str, Argument(metavar="RESULT", help="See above.")],
    reason: flags.Reason = "",
    winner: Annotated[
        str | None,
        Option("--winner", metavar="WHO", help="With scores, if the highest did not simply win."),
    ] = None,
) -> None:
    """Record a reported result, a no-show or a correction.

    RESULT is win:WHO (or just WHO), draw, nobody, 1-0, 0-1, 1/2-1/2, no-show:WHO, resign:WHO or
    forfeit:WHO. WHO is a name or a seat number, or several with commas. Scores are written
    Ana=52,Leo=47, or in seat order 52-47. The last result stands, and none takes it back.

    \b
    Examples:
      eventcore result game.jsonl Ana=52,Leo=47
      eventcore result game.jsonl no-show:Ana --reason "left after round 2"
    """
    say(enter_result(open_log(log), result, reason, winner))
