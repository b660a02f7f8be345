from itertools import islice
from typing import Annotated

from typer import Option

from cli import saved
from cli.catalogue import _
from cli.shared.recent import recent_games, summary
from cli.terminal.output import say
from eventcore.play.naming import shown_name


def recent(
    count: Annotated[
        int, Option("-n", "--count", metavar="N", min=1, help="How many to list.")
    ] = 10,
) -> None:
    """List the games that you played last.

    \b
    Example:
      eventcore recent -n 5
    """
    games = [*islice(recent_games(), count)]
    for path, history in games:
        when, _name, players, n, result = summary(history)
        game = shown_name(type(history.game))
        moves = _.plural("{n} move", "{n} moves", n)
        say(f"{when}  {game}  {players}  {moves}  {result}", "bold")
        say(f"  {path}")  # On a line of its own, where it can be copied whole.
    if not games:
        folder = saved.data_folder() / "games"
        say(_("No games yet. They will be saved in {folder}.", folder=folder))
