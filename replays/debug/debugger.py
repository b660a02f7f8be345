"""Opens pdb just before the failing move, and again where it raises."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from eventcore import Crashed, History, Move, Refusal
from eventcore.log.records import Crash
from eventcore.play.step import checked_step
from eventcore.rules.game import AnyGame
from eventcore.testing import named
from replays.debug.repro import Case, retry

_ENGINE: Final = [
    "replays.debug.repro",
    *(f"eventcore.{part}*" for part in ("log", "play", "rules", "testing", "translation")),
]
"""The modules that `step` passes through on its way to the game's own code."""


def debug(case: Case) -> None:
    import pdb

    line, game = case.line, case.line.game
    named_move = named.read(game, case.move or "")
    move, seat = named.parts(named_move) if named_move else (None, None)
    again: Callable[[], object] = game.set_up
    if isinstance(case.subject, Crash):
        again = partial(retry, case.subject, line, line.moves, line.state)
    elif move:
        again = partial(checked_step, game, line.state, move, seat)
    debugger = pdb.Pdb(skip=_ENGINE)
    try:
        debugger.runcall(at_the_move, game, line, line.state, move, again)
    except (Crashed, Refusal) as failure:
        error = failure.error if isinstance(failure, Crashed) else failure
        debugger.message(f"{type(error).__name__}: {error}".encode("unicode_escape").decode())
        pdb.post_mortem(error.__traceback__)


def at_the_move(
    game: AnyGame, history: History, state: Any, move: Move | None, again: Callable[[], object]
) -> object:
    """The debugger starts here, so the arguments are the names that its user has at hand."""
    return again()
