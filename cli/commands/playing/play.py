from typing import Annotated

import typer
from typer import Argument, Option

from cli.commands import flags, setup
from cli.commands.starting import begin, is_log, is_set_up, live_game_of, refuse_set_up
from cli.terminal.playing import choices, lobby, questions
from cli.terminal.playing.loop import USUAL_PACE, PromptLoop
from cli.terminal.playing.prompt import open_prompt


def play(
    context: typer.Context,
    what: Annotated[
        str | None,
        Argument(
            metavar="[GAME|LOG|URL]",
            help="A game to start, a log to resume or a seat's link. Without it, you are asked.",
            autocompletion=setup.game_names,
        ),
    ] = None,
    players: setup.Players = None,
    seed: setup.Seed = None,
    options: setup.Options = None,
    components: setup.Components = None,
    changes: setup.Changes = None,
    chance: setup.Chance = None,
    undo: setup.Undo = None,
    no_hints: setup.NoHints = False,
    tags: setup.Tags = None,
    log: setup.NewLog = None,
    pace: Annotated[
        float,
        Option("--pace", min=0, max=60, metavar="SECONDS", help="The pause before a bot's move."),
    ] = USUAL_PACE,
    as_played: flags.AsPlayed = False,
) -> None:
    """Play a game, saving every move. Moves may be piped in.

    Piped moves come one a line, and the first that is refused stops the command.

    \b
    Example:
      eventcore play gardens -p Ana -p Leo -p bot:mcts
      eventcore play last
    """
    prompt = open_prompt()
    # A script has no answers to give, and a flag has given them.
    is_asked = not what and prompt.is_person and not is_set_up(context, "players")
    what = what or lobby.choose(prompt)
    if what is None:
        return
    if what.lower().startswith(("http://", "https://")):
        from cli.terminal.playing.remote import play_at  # Only this needs WebSockets.

        refuse_set_up(context, "players", "as_played")
        raise typer.Exit(play_at(what, prompt))
    if is_log(what) or not is_asked:
        live = live_game_of(what, context)
    elif chosen := questions.set_up(prompt, what):
        live = begin(choices.new_match(chosen))
        choices.remember(chosen)
    else:
        return
    raise typer.Exit(PromptLoop(live, prompt, pace).run())
