from typing import Annotated

import typer
from typer import Argument, Option

from cli.commands import setup
from cli.commands.starting import ALREADY_SET_UP, Start, begin, is_log
from cli.shared import choices
from cli.terminal.playing import lobby, questions
from cli.terminal.playing.prompt import open_prompt
from cli.terminal.playing.sitting import join, play_at
from cli.terminal.playing.tables.local import USUAL_PACE, LocalTable
from cli.terminal.preferences import plain_lines
from eventcore import BadInput


def play(
    *,
    what: Annotated[
        str | None,
        Argument(
            metavar="GAME|LOG|URL",
            help="A game to start, a log to resume, or the link to a seat at a served table. "
            "If you leave it out, you are asked what to play.",
            autocompletion=setup.game_names,
        ),
    ] = None,
    start: Start,
    pace: Annotated[
        float,
        Option("--pace", min=0, max=60, metavar="SECONDS", help="The pause before a bot's move."),
    ] = USUAL_PACE,
    plain: Annotated[
        bool, Option("--plain", help="Play line by line, as for a screen reader.")
    ] = False,
) -> None:
    """Play a game in the terminal. Every move is saved.

    You can also pipe moves in, one on each line. The command stops at the first one that is
    refused.

    \b
    Example:
      eventcore play gardens -p Ana -p Leo -p bot:mcts
      eventcore play last
    """
    if plain:
        plain_lines.set(True)
    prompt = open_prompt()
    # The set-up is asked only of a person who has chosen none of it on the command line.
    is_asked = not what and prompt.is_person and not (start.is_for_a_new_game or start.players)
    what = what or lobby.choose(prompt)
    if what is None:
        return
    if what.lower().startswith(("http://", "https://")):
        if start != Start():
            raise BadInput(str(ALREADY_SET_UP))
        raise typer.Exit(join(what, prompt))
    if is_log(what) or not is_asked:
        live = start.live_game(what)
    elif chosen := questions.set_up(prompt, what):
        live = begin(choices.new_match(chosen))
        choices.remember(chosen)
    else:
        return
    raise typer.Exit(play_at(LocalTable(live, pace, is_person=prompt.is_person), prompt))
