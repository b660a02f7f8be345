"""Follows one part of the position through a game, to find the events that changed it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from eventcore import BadInput, History
from eventcore.log.fields import Difference, differences
from eventcore.log.records import MoveRecord
from eventcore.rules.values import Event
from replays.catalogue import _

Values = dict[str, Any]
"""Some parts of a position, each under its whole path, such as `players[0].hand`."""


class Change(Struct, frozen=True):
    """What an event did. There are several `events` if the game has no view in between them."""

    events: tuple[Event, ...]
    differences: list[Difference]


class Watch:
    """A field is a path into the game's `view`, such as `players[0].hand` or `players.0.hand`.

    Without an index, as in `players.hand`, it means that part of every item of the list.
    """

    def __init__(self, history: History, field: str) -> None:
        """Raises `BadInput`, with the choices, if no position of the game has that field."""
        self.history = history
        self.field = field
        self._steps = _steps(field)
        if not (self._steps and any(_select(view, self._steps) for view in _views(history))):
            raise _unknown(history, field)
        self.changes = {
            move.n: found for move in history.moves if (found := [*self._changes_by(move)])
        }
        """By the number of each move that changed the field, even if it changed it back."""

    def at(self, n: int) -> Values:
        """The field after move `n`."""
        return self._in(self.history.state_at(n))

    def _in(self, state: Any) -> Values:
        return _select(_view(self.history, state), self._steps)

    def _changes_by(self, move: MoveRecord) -> Iterator[Change]:
        state = self.history.state_at(move.n - 1)
        before, start = self._in(state), 0
        for end, event in enumerate(move.events, 1):
            state = self.history.game.evolve(state, event)
            try:
                after = self._in(state)
            except Exception:
                if end == len(move.events):
                    raise
                continue  # A game need not have a view of a move that is half made.
            if after != before:
                yield Change(move.events[start:end], differences(before, after))
            before, start = after, end


def choices(history: History, field: str) -> list[str]:
    """The names and indexes that can follow `field`, in any position of the game."""
    found: dict[str, None] = {}
    steps = _steps(field)
    for view in _views(history):
        for value in _select(view, steps).values():
            found |= dict.fromkeys(_names_in(value))
    return sorted(found, key=str.isdigit)


def _unknown(history: History, field: str) -> BadInput:
    steps = _steps(field)
    for kept in reversed(range(len(steps))):
        if known := choices(history, inner := ".".join(steps[:kept])):
            if inner:
                return BadInput(
                    _(
                        "the position has no field '{field}'; after '{inner}', choose from {known}",
                        field=field,
                        inner=inner,
                        known=", ".join(known),
                    )
                )
            break
    known = choices(history, "")
    if not known:
        return BadInput(_("this game's position has no fields to watch"))
    return BadInput(
        _(
            "the position has no field '{field}'; choose from {known}",
            field=field,
            known=", ".join(known),
        )
    )


def _steps(field: str) -> list[str]:
    return re.findall(r"[^.\[\]]+", field.strip())


def _view(history: History, state: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(history.game.view(state)))


def _views(history: History) -> Iterator[Any]:
    return (_view(history, history.state_at(n)) for n in range(len(history.moves) + 1))


def _select(value: Any, steps: Sequence[str], path: str = "") -> Values:
    if not steps:
        return {path: value}
    step, *rest = steps
    if isinstance(value, dict) and step in value:
        return _select(value[step], rest, f"{path}.{step}" if path else step)
    found: Values = {}
    for n, item in enumerate(value if isinstance(value, list) else ()):
        if step == str(n) or not step.isdigit():
            found |= _select(item, rest if step.isdigit() else steps, f"{path}[{n}]")
    return found


def _names_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
    elif isinstance(value, list):
        for n, item in enumerate(value):
            yield str(n)
            yield from _names_in(item)
