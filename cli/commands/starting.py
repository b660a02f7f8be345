"""From the arguments of `play` or `serve` to a game that is ready to be played."""

import os
from pathlib import Path
from typing import Final

from cli import saved
from cli.catalogue import _
from cli.commands import flags, setup
from cli.commands.groups import FlagGroup
from cli.commands.logs import open_log
from cli.terminal.output import warn
from eventcore import BadInput, Match
from eventcore.play.naming import registered_name
from eventcore.play.registry import GAMES
from replays import LogFile
from replays.live import LiveGame

ALREADY_SET_UP: Final = _.later(
    "the set-up of a game cannot change once it has begun; `eventcore fork` makes "
    "a copy with another"
)


class Start(FlagGroup, frozen=True):
    """The flags with which `play` and `serve` start a game or resume one."""

    players: setup.Players = None
    set_up: setup.SetUp = setup.SetUp()
    log: setup.NewLog = None
    as_played: flags.AsPlayed = False

    @property
    def is_for_a_new_game(self) -> bool:
        """Whether a flag was given that means nothing to a game that has begun."""
        return self.set_up != setup.SetUp() or self.log is not None

    def live_game(self, what: str) -> LiveGame:
        """Starts the game that `what` names, or resumes the log that it names."""
        if not is_log(what):
            return begin(self.set_up.new_match(what, self.players), self.log)
        if self.is_for_a_new_game:
            raise BadInput(str(ALREADY_SET_UP))
        live = LiveGame(open_log(what))
        live.prepare_to_play(self.players or [], as_played=self.as_played)
        return live


def begin(match: Match, log: Path | None = None) -> LiveGame:
    live = LiveGame(LogFile.create(log or saved.new_log(match.game.name), match, warn))
    saved.remember(live.path)
    return live


def is_log(what: str) -> bool:
    if what.lower() in GAMES.names():
        return False
    if what.lower() == saved.LAST or {*what} & {*"./\\#"}:
        return True
    return os.path.lexists(what) and not (is_folder(what) and registered_name(what) in GAMES)


def is_folder(what: str) -> bool:
    """A folder that is named exactly like a game does not count, since that means the game."""
    return what.lower() not in GAMES.names() and os.path.isdir(what)  # noqa: PTH112 - never raises.
