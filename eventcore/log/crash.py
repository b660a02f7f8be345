"""Faults of the program's own, described so that a stranger can be sent the description."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec import Struct

from eventcore.errors import BrokenInvariant, EventcoreError, Forfeit, Refusal
from eventcore.language import language
from eventcore.log.header import now
from eventcore.log.history import History
from eventcore.log.records import Crash, Frame, Player, Stage
from eventcore.log.sides import holds_secrets
from eventcore.rules.at_once import AtOnce, decide_for
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Event, Move
from eventcore.version import VERSION
from eventcore.wording import speaking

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


def listed_step(
    game: AnyGame, state: Any, move: Move, seat: int | None = None
) -> tuple[tuple[Event, ...], Any]:
    """`checked_step` for a move that the rules offered, so that refusing it is their bug."""
    return step_with_legal(game, state, move, seat, is_listed=True)[:2]


def checked_step(
    game: AnyGame, state: Any, move: Move, seat: int | None = None
) -> tuple[tuple[Event, ...], Any]:
    """A move's events and the position after them. Raises only `Refusal` or `Crashed`."""
    return step_with_legal(game, state, move, seat, is_listed=False)[:2]


def step_with_legal(
    game: AnyGame, state: Any, move: Move, seat: int | None, *, is_listed: bool
) -> tuple[tuple[Event, ...], Any, Sequence[Move]]:
    """Either step, with the moves that are legal next, which its checks have had to list."""
    stage: Stage = "rules"
    before = state
    try:
        events = tuple(decide_for(game, state, seat, move))
        stage = "reducer"
        state = game.fold(state, events)
        if state is None:
            raise TypeError("`evolve` must return the new state")
        stage = "rules"
        legal = game.legal(state) if state.result is None else ()
        stuck = state.result is None and not legal
        stage = "invariant"
        for name in game.broken_invariants(state):
            raise BrokenInvariant(name)
        if state.result and len(state.result.scores) not in (0, len(game.seats)):
            raise BrokenInvariant("a result with scores has one for each seat")
        if stuck:
            raise BrokenInvariant("an unfinished game has a legal move")
    except Refusal as refusal:
        if not is_listed:
            raise
        raise Crashed("rules", refusal, _named(game, before, move, seat)) from refusal
    except Exception as error:
        raise Crashed(stage, error, _named(game, before, move, seat)) from error
    return events, state, legal


def _named(game: AnyGame, state: Any, move: Move, seat: int | None) -> str:
    """`2: bid 5`, if it was made ahead of another seat's move at the same time."""
    is_early = seat and isinstance(game, AtOnce) and seat != game.to_move(state)
    return f"{seat}: {move}" if is_early else str(move)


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
