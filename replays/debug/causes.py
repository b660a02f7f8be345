"""When two failures count as the same one.

A cause says where a failure comes from. It leaves out all that varies from game to game: the moves
that led there, the seats, and the values in a message or an event.
"""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any, Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from eventcore.errors import Refusal
from eventcore.log.fields import differences
from eventcore.log.records import Crash, Frame, Header, MoveRecord, Played
from eventcore.play.verify import Divergence
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Event
from replays.catalogue import _

Kind = Literal["crash", "divergence", "note", "damaged"]

_LIBRARIES: Final = sys.stdlib_module_names | {"rich", "msgspec"}


class Cause(Struct, frozen=True, order=True):
    kind: Kind
    words: tuple[str, ...]
    """What went wrong, in terms that stay the same from one version to the next."""
    line: str = ""
    """The file and line of a crash, which tell two bugs in one function apart."""

    def in_any_version(self) -> "Cause":
        """Lines move, so they can be compared only between crashes of the same code."""
        return replace(self, line="")


def of_crash(crash: Crash) -> Cause:
    """The invariant that broke, or the type of the error and the code to blame for it."""
    if crash.stage == "invariant":
        return Cause("crash", ("broken invariant", without_values(crash.message)))
    frame = _blamed(crash)
    return Cause("crash", (crash.error, frame.function), f"{frame.file}:{frame.line}")


def describe(crash: Crash) -> str:
    if crash.stage == "invariant":
        return _("broken invariant '{name}'", name=crash.message)
    where = _blamed(crash).function
    return _("{what} in {where}: {message}", what=crash.error, where=where, message=crash.message)


def _blamed(crash: Crash) -> Frame:
    """The innermost function of the game or the bot, or failing that of the engine."""
    # Whether a comprehension has a frame depends on the version of Python.
    frames = [each for each in crash.frames if not each.function.startswith("<")]
    if crash.error == "RecursionError":  # The stack may run out anywhere in the loop.
        frames = sorted({each for each in frames if frames.count(each) > 1}, key=repr)
    ours = [each for each in frames if re.split(r"[/.]", each.file)[0] not in _LIBRARIES]
    games = [
        each for each in ours if not re.match(r"eventcore/(?!games/)|replays/|cli/", each.file)
    ]
    return (games or ours or crash.frames or [Frame("", 0, "")])[-1]


def of_divergence(divergence: Divergence) -> Cause:
    """The rule that now refuses a move, or the first thing that differs in its events."""
    record, game = divergence.record, divergence.before.game
    what = without_values(divergence.reason)
    if isinstance(record, Header) and divergence.differences:
        what = _what_differs(divergence.before.setup_events, game.set_up())
    elif isinstance(record, Played) and record.move not in game.moves_by_text:
        what = f"{what}: {record.move.partition(' ')[0]}"
    elif isinstance(record, Played) and divergence.kind != "wrong draw":
        today = answer(game, divergence.before.state, [record])
        if isinstance(today, str):
            what = today or what
        elif divergence.kind == "different events":
            what = _what_differs(record.events, today)
    return Cause("divergence", (divergence.kind, what))


def answer(game: AnyGame, state: Any, moves: Sequence[MoveRecord]) -> list[Event] | str:
    """The events that today's rules give for recorded moves, or the code of a rule that refuses.

    The code is empty if the move no longer exists, or is not that seat's to make.
    """
    events: list[Event] = []
    for record in moves:
        move, seat = game.moves_by_text.get(record.move), record.mover
        if move is None or state.result or seat not in game.waiting(state):
            return ""
        try:
            more = [*(game.decide_for(state, seat, move) if seat else game.decide(state, move))]
        except Refusal as refusal:
            return refusal.rule
        events += more
        state = game.fold(state, more)
    return events


def _what_differs(recorded: Sequence[Event], today: Sequence[Event]) -> str:
    """Such as `+drop-gained` for an event that is new, or `walked.steps` for a field."""
    old, new = (Counter(map(_name, events)) for events in (recorded, today))
    if added_or_lost := [*(f"-{name}" for name in old - new), *(f"+{name}" for name in new - old)]:
        return added_or_lost[0]
    was, now = next(pair for pair in zip(recorded, today, strict=True) if pair[0] != pair[1])
    field = differences(was, now, _name(was))[0].field
    return re.sub(r"\[\d+]", "", field)


def of_note(marked: Sequence[MoveRecord]) -> Cause:
    """The kind of the noted move and of its events, since no two players use the same words."""
    if not marked:
        return Cause("note", ("set-up",))
    told = [marked[0], *(move for move in marked[1:] if move.by == "chance")]
    events = dict.fromkeys(_name(event) for move in told for event in move.events)
    return Cause("note", (marked[0].move.partition(" ")[0], *events))


def _name(event: Event) -> str:
    return str(event.__struct_config__.tag)


def without_values(message: str) -> str:
    return re.sub(r"""(?<!\w)(['"`]).*?\1|\d+""", "_", message)
