"""Stored events as today's, by the game's own `read_older`."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from typing import Any

import msgspec

from eventcore.language import _
from eventcore.log.codec import canonical, event_decoder
from eventcore.rules.game import AnyGame
from eventcore.rules.rules import Rules
from eventcore.rules.values import Event
from eventcore.wording import reason_of


class Unreadable(Exception):
    """An event that is none of today's, and that the game does not say how to read."""


def has_reading(game: AnyGame) -> bool:
    return type(game).read_older is not Rules.read_older


def read_events(
    game: AnyGame, stored: Iterable[Any], rules: int, position: Callable[[], Any]
) -> tuple[Event, ...]:
    """The events of one move, or of the set-up, as version `rules` wrote them in a position."""
    today, events = event_decoder(type(game)), list[Event]()
    try:
        for each in stored:
            found = [each]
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


def _fits(event: Any, today: "msgspec.json.Decoder[Event]") -> bool:
    with suppress(msgspec.ValidationError):
        return today.decode(canonical(event)) is not None
    return False


def _tag(event: Any) -> str:
    return repr(event.get("_type") if isinstance(event, dict) else event)
