"""Stored events as today's, by the game's own `read_older`."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from typing import Any

import msgspec

from eventcore.log.codec import event_type
from eventcore.rules.game import AnyGame
from eventcore.rules.rules import Rules
from eventcore.rules.values import Event


class Unreadable(Exception):
    """An event that is none of today's, and that the game does not say how to read."""


def has_reading(game: AnyGame) -> bool:
    return type(game).read_older is not Rules.read_older


def read_events(
    game: AnyGame, stored: Iterable[Any], rules: int, position: Callable[[], Any]
) -> tuple[Event, ...]:
    """The events of one move, or of the set-up, as version `rules` wrote them in a position."""
    today, events = event_type(type(game)), list[Event]()
    try:
        for each in stored:
            found = [each]
            if has_reading(game) and (rules < game.rules_version or not _fits(each, today)):
                reading = game.read_older(deepcopy(each), rules, game.fold(position(), events))
                found = found if reading is None else msgspec.to_builtins([*reading])
            events += [msgspec.convert(event, today) for event in found]
    except msgspec.ValidationError as error:
        raise Unreadable(f"the event {_tag(each)}: {error}") from None
    except Exception as error:
        raise Unreadable(f"`read_older` fails on the event {_tag(each)}: {error!r}") from error
    return tuple(events)


def _fits(event: Any, today: Any) -> bool:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(event, today) is not None
    return False


def _tag(event: Any) -> str:
    return repr(event.get("_type") if isinstance(event, dict) else event)
