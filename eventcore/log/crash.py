"""Faults of the program's own, described so that a stranger can be sent the description."""

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec import Struct

from eventcore.errors import EventcoreError, Forfeit
from eventcore.log.header import now
from eventcore.log.history import History
from eventcore.log.records import Crash, Frame, Player, Stage
from eventcore.log.sides import holds_secrets
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Move
from eventcore.translation import language, speaking
from eventcore.version import VERSION

MAX_FRAMES: Final = 30
MAX_MESSAGE: Final = 1_000


class Crashed(Exception):
    """The rules, a reducer, a bot or the drawing raised `error`, or an invariant broke."""

    def __init__(
        self,
        stage: Stage,
        error: Exception,
        move: Move | str | None = None,
        bot: Player | None = None,
    ) -> None:
        super().__init__(stage, error, move, bot)
        self.bot = bot
        self.language = language.get()
        self.stage = stage
        self.error = error
        self.move = None if move is None else str(move)

    def __str__(self) -> str:
        return f"{type(self.error).__name__}: {self.error}"

    def for_players_of(self, history: History) -> "Crashed":
        """A game's own message may name anybody's cards, so it waits until nothing is secret."""
        return _Discreet(self.stage, self.error) if holds_secrets(history) else self

    def record(self, game: AnyGame, at: str) -> Crash:
        """The crash without local variables, or paths that tell whose machine it was."""
        import traceback

        frames = [
            Frame(_module_file(frame.f_globals, frame.f_code.co_filename), line or 0, name)
            for frame, line in traceback.walk_tb(self.error.__traceback__)
            for name in [frame.f_code.co_name]
        ]
        with speaking("en"):
            message = _anonymous(str(self.error))
        return Crash(
            at=at,
            stage=self.stage,
            move=self.move,
            error=type(self.error).__name__,
            message=message,
            frames=tuple(frames[-MAX_FRAMES:]),
            versions={
                "engine": VERSION,
                "rules": str(game.rules_version),
                "python": sys.version.split()[0],
                "msgspec": msgspec.__version__,
            },
            language=self.language,
            bot=self.bot,
            time=now(),
        )


class _Discreet(Crashed):
    def __str__(self) -> str:
        return type(self.error).__name__


class Blame(Struct):
    """Raises as `Crashed` whatever a game's or a bot's code raises in the block by mistake.

    A class, because `contextmanager` would cost more than most moves do.
    """

    stage: Stage
    bot: Player | None = None
    on_crash: Callable[[Crashed], object] = lambda _crashed: None

    def __enter__(self) -> None:
        pass

    def __exit__(self, _type: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, Crashed):
            self.on_crash(error)
        elif isinstance(error, Exception) and not isinstance(error, EventcoreError | Forfeit):
            self.on_crash(crashed := Crashed(self.stage, error, bot=self.bot))
            raise crashed from error


def _module_file(module: dict[str, Any], filename: str) -> str:
    """`eventcore/games/gardens/rules/rules.py`, wherever it is installed."""
    return "/".join(
        filter(None, [*(module.get("__package__") or "").split("."), Path(filename).name])
    )


def _anonymous(message: str) -> str:
    home = os.path.expanduser("~").rstrip("/\\")  # noqa: PTH111 - Path.home() can raise.
    homes = r"(?:/home|/Users|[A-Za-z]:\\+Users)[/\\]+[^/\\\s'\"]+"
    if home:
        homes = rf"{re.escape(home)}(?!\w)|{homes}"
    return re.sub(homes, "~", message[:MAX_MESSAGE]).encode(errors="backslashreplace").decode()
