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
    moves: Annotated[
        list[str],
        Argument(
            metavar="MOVE...", help="The moves to play. Put quotes around a move of several words."
        ),
    ],
    players: Commands = None,
    seat: flags.Seat = None,
    after: flags.After = None,
    as_played: flags.AsPlayed = False,
) -> None:
    """Play moves. If any is refused, none is applied.

    After each move, the draws are made and the bots play, until a person must move. Use --seat so
    that you never play another's turn, and --after so that a command that is sent twice or too late
    plays nothing. Unless undo is free, the moves before a refused one are kept if they led to a
    draw or a bot's move, or if the game has secrets.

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
