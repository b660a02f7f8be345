from itertools import islice
from typing import Annotated

from typer import Option

from cli import saved
from cli.output import _, say, say_table
from cli.playing.lobby import recent_games, summary


def recent(
    count: Annotated[int, Option("-n", "--count", min=1, help="How many to list.")] = 10,
) -> None:
    """List the games that you played last.

    \b
    Example:
      eventcore recent -n 5
    """
    rows = [(*summary(history), path) for path, history in islice(recent_games(), count)]
    if rows:
        columns = [_("When"), _("Game"), _("Players"), _("Moves"), _("Result"), _("Log")]
        say_table(columns, rows, left=(0, 1, 2, 4, 5))
    else:
        say(
            _("No games yet. They will be saved in {folder}.", folder=saved.data_folder() / "games")
        )
