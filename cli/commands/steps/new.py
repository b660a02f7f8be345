from pathlib import Path
from typing import Annotated

from typer import Argument

from cli import saved
from cli.commands import setup
from cli.commands.stepping import live_game, say_news
from cli.terminal.output import say, warn
from eventcore.log.sides import side_of
from eventcore.present import narration
from replays import LogFile


def new(
    game: setup.GameName,
    log: Annotated[Path, Argument(metavar="LOG", help="The file to create.")],
    *,
    players: setup.Players = None,
    set_up: setup.SetUp,
) -> None:
    """Start a log, and go on until a person must move.

    \b
    Example:
      eventcore new gardens game.jsonl -p Ana -p bot:greedy --seed 7
    """
    match = set_up.new_match(game, players)
    with live_game(LogFile.create(log, match, warn)) as live:
        saved.remember(log)
        while live.step():
            pass
        history = side_of(live.history, None)
        if opening := live.render(lambda: narration.told(history, history.setup_events)):
            say(opening)
        say_news(live, live.history.records)
