"""`@decides` and `@evolves`, which tie a game's methods to its moves and events."""

import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from dataclasses import is_dataclass
from inspect import get_annotations, signature
from operator import attrgetter
from types import GeneratorType, UnionType
from typing import Any, TypeAlias, TypeGuard, TypeVar, Union, get_args, get_origin, get_type_hints

from msgspec import StructMeta
from msgspec.structs import replace

from eventcore.rules.values import Event, Move, Result, S, Settings, State

Events: TypeAlias = Generator[Event, S, None]
"""The type of a rule that writes `state = yield event`, to see the position after that event."""

Method = TypeVar("Method", bound=Callable[..., object])
Rule = TypeVar("Rule", bound=Callable[..., Iterable[Event]])
Change = TypeVar("Change", bound=Callable[..., State])


def decides(rule: Rule) -> Rule:
    """Marks the method that says what follows from a move, by returning or yielding events.

    The type of its last parameter names the move, or several as a union.
    """
    return _marked(rule, Move)


def evolves(change: Change) -> Change:
    """Marks the method that gives the position after an event.

    The type of its last parameter names the event, or several as a union. It decides nothing,
    which is why old logs still replay after a rule is fixed.
    """
    return _marked(change, Event)


def _marked(method: Method, base: type) -> Method:
    *_others, last = signature(method).parameters
    hint = get_type_hints(method).get(last)
    kinds = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    if base in kinds or not all(isinstance(k, type) and issubclass(k, base) for k in kinds):
        raise TypeError(
            f"the last parameter of {method.__qualname__} needs one of the game's "
            f"{base.__name__} classes as its type, or a union of them"
        )
    vars(method)["handles"] = kinds
    return method


def methods_for(game: type, base: type) -> dict[Any, Any]:
    """The marked method for each kind of `Move` or `Event`. A subclass may replace any of them."""
    names: dict[type, str] = {}
    for owner in reversed(game.__mro__):
        for name, method in vars(owner).items():
            for kind in getattr(method, "handles", ()) if callable(method) else ():
                if issubclass(kind, base):
                    _check_names(game, owner, name, names.get(kind), kind)
                    names[kind] = name
    return {kind: getattr(game, name) for kind, name in names.items()}


def unmarked(value: Move | Event) -> NotImplementedError:
    mark = "@decides" if isinstance(value, Move) else "@evolves"
    return NotImplementedError(f"no method is marked {mark} for {type(value).__name__}")


def _check_names(game: type, owner: type, name: str, earlier: str | None, kind: type) -> None:
    where = f"{owner.__name__}.{name}"
    for other in game.__mro__:
        if other is not owner and name in vars(other):
            if other.__module__.startswith(f"{__package__}."):
                raise TypeError(f"{where} needs another name, because every game has `{name}`")
            if owner not in other.__mro__ and other not in owner.__mro__:
                raise TypeError(f"{where} needs another name, because {other.__name__} has it too")
    if earlier not in (None, name):
        raise TypeError(f"both {earlier} and {where} are for {kind.__name__}; keep one of them")


def keeping_result(change: Callable[..., Any] | None) -> Callable[..., Any]:
    """What a `Result` does: whatever the game's own method says, and it ends the game."""

    def ended(game: object, state: S, result: Result) -> S:
        return replace(change(game, state, result) if change else state, result=result)

    return ended


def settings_type(game: type, name: str) -> type[Settings] | None:
    """The class that a game, or one of its topics, declares as in `options: Options`."""
    for owner in game.__mro__:
        if f"{name}_type" in vars(owner):
            break
        hint = get_annotations(owner).get(name)
        if isinstance(hint, str):  # As under `from __future__ import annotations`.
            with suppress(AttributeError):
                hint = attrgetter(hint)(sys.modules[owner.__module__])
        if _is_settings(hint):
            return hint
        is_other_record = is_dataclass(hint) or isinstance(hint, StructMeta)
        if is_other_record or _is_settings(vars(owner).get(name)):
            raise TypeError(
                f"in {owner.__name__}, write `{name}: Your{name.title()}`, with a colon, "
                "and derive that class from Settings"
            )
    return None


def _is_settings(kind: object) -> TypeGuard[type[Settings]]:
    return isinstance(kind, type) and issubclass(kind, Settings)


def state_types(game: type) -> list[type[State]]:
    """The class that a game names as in `Game[Hand]`, if it names one."""
    named = (each for base in vars(game).get("__orig_bases__", ()) for each in get_args(base))
    return [each for each in named if isinstance(each, type) and issubclass(each, State)]


def followed(
    ruling: Iterable[Event], state: S, evolve: Callable[[S, Event], S]
) -> tuple[list[Event], S]:
    """A rule's events, and the position after them. Each `yield` is given the position so far."""
    events: list[Event] = []
    if not isinstance(ruling, GeneratorType):
        for event in ruling:
            events.append(event)
            state = evolve(state, event)
        return events, state
    sent = None
    while True:
        try:
            event = ruling.send(sent)
        except StopIteration as end:
            if end.value:
                name = ruling.__qualname__
                raise TypeError(f"{name} both yields and returns events; yield them all") from None
            return events, state
        events.append(event)
        state = evolve(state, event)
        sent = state if ruling.gi_yieldfrom is None or _can_be_sent_to(ruling) else None


def _can_be_sent_to(ruling: object) -> bool:
    """Python cannot send a value to a rule that is in the middle of `yield from` a list."""
    while isinstance(ruling, GeneratorType):
        ruling = ruling.gi_yieldfrom
    return ruling is None
