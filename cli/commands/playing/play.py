import os
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from cli import saved
from cli.catalogue import _
from cli.commands import flags, setup
from cli.commands.logs import open_log
from cli.terminal.output import warn
from cli.terminal.playing import lobby
from cli.terminal.playing.loop import PromptLoop
from cli.terminal.playing.prompt import open_prompt
from eventcore import BadInput
from eventcore.play.registry import GAMES
from replays import LogFile
from replays.live import LiveGame


def play(
    what: Annotated[
        str | None,
        Argument(
            metavar="[GAME|LOG]",
            help="A game to start or a log to resume. Without it, you are asked.",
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
    log: Annotated[
        Path | None, Option("--log", metavar="LOG", help="Where to save. Default: the data folder.")
    ] = None,
    pace: Annotated[
        float,
        Option("--pace", min=0, max=60, metavar="SECONDS", help="The pause after a bot's move."),
    ] = 0.6,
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
    what = what or lobby.choose(prompt)
    if what is None:
        return
    choices: Any = (seed, options, components, changes, chance, undo, no_hints, tags)
    if _is_log(what):
        if log or any(choice not in (None, False) for choice in choices):
            raise BadInput(_("a game that has begun keeps its set-up; see `eventcore fork`"))
        live = LiveGame(open_log(what))
        live.prepare_to_play(players or [], as_played=as_played)
    else:
        match = setup.new_match(what, players, *choices)
        live = LiveGame(LogFile.create(log or saved.new_log(match.game.name), match, warn))
        saved.remember(live.path)
    raise typer.Exit(PromptLoop(live, prompt, pace).run())


def _is_log(what: str) -> bool:
    if what.lower() in GAMES.names():
        return False
    return what.lower() == saved.LAST or os.path.lexists(what) or bool({*what} & {*"./\\#"})
