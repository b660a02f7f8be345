"""From the arguments of `play` or `serve` to a game that is ready to be played."""

import os
from pathlib import Path
from typing import Final

import typer

from cli import saved
from cli.catalogue import _
from cli.commands import setup
from cli.commands.logs import open_log
from cli.terminal.output import warn
from eventcore import BadInput, Match
from eventcore.play.naming import registered_name
from eventcore.play.registry import GAMES
from replays import LogFile
from replays.live import LiveGame

SET_UP: Final = ("seed", "options", "components", "changes", "chance", "undo", "no_hints", "tags")


def live_game_of(what: str, context: typer.Context) -> LiveGame:
    """A game to start, or a log to resume."""
    given = context.params
    players, choices = [*(given["players"] or ())], {name: given[name] for name in SET_UP}
    if is_log(what):
        refuse_set_up(context)
        live = LiveGame(open_log(what))
        live.prepare_to_play(players, as_played=given["as_played"])
        return live
    choices["components"] = choices["components"] and Path(choices["components"])
    return begin(setup.new_match(what, players, **choices), given["log"])


def begin(match: Match, log: Path | None = None) -> LiveGame:
    live = LiveGame(LogFile.create(log or saved.new_log(match.game.name), match, warn))
    saved.remember(live.path)
    return live


def is_set_up(context: typer.Context, *more: str) -> bool:
    """Whether a flag says how a new game is to be."""
    given = context.params
    return any(given[name] not in (None, False, (), []) for name in (*SET_UP, "log", *more))


def refuse_set_up(context: typer.Context, *more: str, why: str = "") -> None:
    if is_set_up(context, *more):
        raise BadInput(why or _("a game that has begun keeps its set-up; see `eventcore fork`"))


def is_log(what: str) -> bool:
    if what.lower() in GAMES.names():
        return False
    if what.lower() == saved.LAST or {*what} & {*"./\\#"}:
        return True
    return os.path.lexists(what) and not (is_folder(what) and registered_name(what) in GAMES)


def is_folder(what: str) -> bool:
    """A game's own name always means the game."""
    return what.lower() not in GAMES.names() and os.path.isdir(what)  # noqa: PTH112 - never raises.
