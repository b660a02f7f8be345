from typing import Annotated

from typer import Argument

from cli.commands import flags
from cli.commands.logs import open_log
from cli.commands.setup import Commands
from cli.commands.stepping import live_game, say_news
from eventcore import Refusal
from eventcore.log.records import Record
from replays.live import Request


def move(
    log: flags.Log,
    moves: Annotated[list[str], Argument(metavar="MOVE...", help="One argument a move.")],
    players: Commands = None,
    seat: flags.Seat = None,
    after: flags.After = None,
    as_played: flags.AsPlayed = False,
) -> None:
    """Play moves. If any is refused, none is applied.

    Seeded draws and bots' moves follow each one, until a person must move. With --seat it
    plays nobody else's turn, and with --after a command sent twice or too late plays nothing.
    In a game with secrets, unless undo is free, the moves before a refused one stand.

    \b
    Example:
      eventcore move game.jsonl "grow seed" spin
      eventcore move game.jsonl end --seat 1 --after 14
    """
    with live_game(open_log(log)) as live:
        live.watch((news := list[Record]()).extend)
        try:
            live.play_all(Request(seat, after), moves, players or [], as_played=as_played)
        except Refusal:
            if news:
                say_news(live, news, seat)
            raise
        say_news(live, news, seat)
