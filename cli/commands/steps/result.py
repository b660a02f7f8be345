from typing import Annotated

from typer import Argument, Option

from analytics.tournament.endings import read_result
from analytics.tournament.gate import Gate
from analytics.tournament.requests import Record
from analytics.tournament.runner import Runner
from cli.commands import flags
from cli.commands.logs import open_log
from cli.terminal.output import say
from eventcore.play import reported
from eventcore.present import narration
from replays.live import LiveGame


def result(
    log: flags.Log,
    result: Annotated[
        str, Argument(metavar="RESULT", help="The result, in one of the forms above.")
    ],
    reason: flags.Reason = "",
    winner: Annotated[
        str | None,
        Option(
            "--winner",
            metavar="WHO",
            help="Name the winner, if it is not simply the player with the highest score.",
        ),
    ] = None,
) -> None:
    """Record a reported result, a no-show or a correction.

    RESULT is win:WHO (or just WHO), draw, nobody, 1-0, 0-1, 1/2-1/2, no-show:WHO, resign:WHO or
    forfeit:WHO. WHO is a name or a seat number, or several with commas. Scores are written
    Ana=52,Leo=47, or in seat order 52-47. A new result replaces an earlier one, and the word `none`
    takes a result back.

    \b
    Examples:
      eventcore result game.jsonl Ana=52,Leo=47
      eventcore result game.jsonl no-show:Ana --reason "left after round 2"
    """
    file = open_log(log)
    if isinstance(file.gate, Gate) and (slot := file.gate.slot()):
        said = read_result(file.gate.folder.journal(), result, slot.names, winner)
        for receipt in Runner(file.gate.folder).grant(Record(slot.log, said, reason)):
            say(str(receipt))
        return
    names = [player.name for player in file.match.history.header.players]
    game = file.match.game
    said = reported.read(
        result, names, is_cooperative=game.cooperative, teams=game.teams, winner=winner
    )
    with LiveGame(file) as live:
        record = live.declare(said, reason)
    say(narration.remark(live.history, record))
