"""Reads events that older rules stored, with the help of the game's `read_older`."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from functools import cache
from typing import Any

import msgspec

from eventcore.errors import reason_of
from eventcore.log.codec import canonical, event_decoder
from eventcore.rules.game import AnyGame
from eventcore.rules.rules import Rules
from eventcore.rules.values import Event
from eventcore.translation import _


class Unreadable(Exception):
    """Something stored that the game no longer has, and that its readings do not explain."""


def has_reading(game: AnyGame) -> bool:
    """Whether what a lower `rules_version` stored may mean something else today."""
    return type(game).read_older is not Rules.read_older or has_older_texts(game)


def has_older_texts(game: AnyGame) -> bool:
    return type(game).older_text is not Rules.older_text


def read_events(
    game: AnyGame, stored: Iterable[Any], rules: int, position: Callable[[], Any]
) -> tuple[Event, ...]:
    """Today's form of the events of one move, or of the set-up, that version `rules` stored."""
    today, events = event_decoder(type(game)), list[Event]()
    try:
        for each in stored:
            found = [each := _retagged(each, game)]
            if has_reading(game) and (rules < game.rules_version or not _fits(each, today)):
                reading = game.read_older(deepcopy(each), rules, game.fold(position(), events))
                found = found if reading is None else msgspec.to_builtins([*reading])
            events += [today.decode(canonical(event)) for event in found]
    except msgspec.ValidationError as error:
        raise Unreadable(
            _("the event {event}: {why}", event=_tag(each), why=reason_of(error))
        ) from None
    except Exception as error:
        raise Unreadable(
            _("`read_older` fails on the event {event}: {error!r}", event=_tag(each), error=error)
        ) from error
    return tuple(events)


def _retagged(event: Any, game: AnyGame) -> Any:
    """Version 1 stored an event that was given no tag under the very name of its class."""
    stored = event.get("_type") if isinstance(event, dict) else None
    tag = _tags_by_class_name(type(game)).get(stored) if isinstance(stored, str) else None
    return event if tag is None else event | {"_type": tag}


@cache
def _tags_by_class_name(game: type[AnyGame]) -> dict[str, object]:
    tags = {kind.__qualname__: kind.__struct_config__.tag for kind in game.event_types}
    return {name: tag for name, tag in tags.items() if name not in tags.values()}


def _fits(event: Any, today: "msgspec.json.Decoder[Event]") -> bool:
    with suppress(msgspec.ValidationError):
        return today.decode(canonical(event)) is not None
    return False


def _tag(event: Any) -> str:
    return repr(event.get("_type") if isinstance(event, dict) else event)
