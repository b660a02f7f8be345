"""A look at a hidden card must say who may see it, since by default everybody would.

A peek is an event that names the player who moved, and holds something that was hidden from that
player and that stays where it is. To show or play a card of one's own is no peek.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from random import Random
from typing import Any, Final

from msgspec.structs import fields

from eventcore.bots.unseen.leaves import leaves
from eventcore.log.history import History
from eventcore.log.records import MoveRecord
from eventcore.log.sides import seen_events
from eventcore.rules.game import AnyGame
from eventcore.rules.secrets import EVERYBODY
from eventcore.rules.values import SPECTATOR, Event, Result, Seat
from eventcore.testing.twins import (
    SHORTENINGS,
    Made,
    Step,
    Twins,
    alike,
    hidden,
    played,
    random_steps,
    shortened,
    steps_of,
)

EVENTS_TRIED: Final = 3
"""How many events of one type are looked into in a game."""
TWINS: Final = 12
"""How many twins are played for each."""

Values = Counter[tuple[type, object]]


def check_peeks(whole: History, random: Random) -> None:
    game = whole.game
    if not (found := _first_peek(game, steps_of(whole), random)):
        return
    for _try in range(SHORTENINGS):
        steps = random_steps(game, len(found[0].steps) - 1, random)
        found = _first_peek(game, steps, random) or found
    raise AssertionError(_shortest(game, *found))


def _first_peek(game: AnyGame, steps: Sequence[Step], random: Random) -> tuple[Twins, str] | None:
    line, tried = [*played(game, game.start(), steps)], Counter[type[Event]]()
    for n, (state, record, _after) in enumerate(line, 1):
        for _index, event, _before in _suspects(game, state, record):
            tried[type(event)] += 1
            if tried[type(event)] <= EVENTS_TRIED:
                for twins in islice(_twins(game, steps[:n], line, event, random), TWINS):
                    if fault := _peek(game, twins, line[twins.swapped][0]):
                        return twins, fault
    return None


def _shortest(game: AnyGame, twins: Twins, fault: str) -> str:
    for each, state in shortened(game, twins, seat := twins.steps[-1][0]):
        if each.steps[-1][0] == seat and (found := _peek(game, each, state)):
            return _shortest(game, each, found)
    return fault


def _suspects(game: AnyGame, state: Any, record: MoveRecord) -> Iterator[tuple[int, Event, Any]]:
    """A move's public events that could be peeks, each with its index and the position before."""
    if any(isinstance(event, Result) for event in record.events):
        return  # Once the game is over, anybody may look at all of it.
    for index, event in enumerate(record.events):
        before, state = state, game.evolve(state, event)
        named = _seats_in(event)
        if (
            record.by in named
            and (state == before or len(named) > 1)
            and getattr(event, "seen_by", None) != EVERYBODY
            and game.as_seen(event, SPECTATOR, before) == event
        ):
            yield index, event, before


def _seats_in(event: Event) -> set[int]:
    return {seat for name in _seat_fields(type(event)) if (seat := getattr(event, name))}


@cache
def _seat_fields(kind: type[Event]) -> list[str]:
    """Those of the type `Seat`, and one that is called `seat`."""
    return [
        each.name
        for each in fields(kind)
        if each.type in (Seat, Seat | None) or (each.name, each.type) == ("seat", int)
    ]


def _twins(
    game: AnyGame, steps: Sequence[Step], line: Sequence[Made], event: Event, random: Random
) -> Iterator[Twins]:
    """Those that swap a move which hid one of the event's values from the last mover."""
    seat, held = steps[-1][0], _values(event)
    for n in reversed(range(len(steps) - 1)):
        state, earlier, _after = line[n]
        seen = seen_events(game, state, earlier.events, seat)
        if held & (_values(earlier.events) - _values(seen)):
            for other in islice(alike(game, state, steps[n], seat, random), 3):
                yield Twins(steps, n, other)


def _peek(game: AnyGame, twins: Twins, state: Any) -> str | None:
    """What is wrong, if the last move is a public peek at the swap, which was made in `state`."""
    n, seat = twins.swapped, twins.steps[-1][0]
    ours, theirs = ([*played(game, state, steps[n:])] for steps in twins.games)
    seen = [
        [seen_events(game, before, record.events, seat) for before, record, _after in line[:-1]]
        for line in (ours, theirs)
    ]
    if not seen[0] or seen[0] != seen[1]:
        return None  # The twin could not go on, or the mover knew already.
    swapped = _swap(ours[0][1].events, theirs[0][1].events)
    others = [each for each in game.seats if each != seat]
    is_known_to_others = not any(hidden(game, state, twins.steps[n], each) for each in others)
    for index, event, before in _suspects(game, *ours[-1][:2]):
        # Where hands face outwards, to show one's own card tells the others nothing new.
        is_own = others and is_known_to_others and len(_seats_in(event)) == 1
        for twin in theirs[-1][1].events[index : index + 1]:
            secret = swapped & _swap(event, twin)
            stays = _places(before, secret) <= _places(game.evolve(before, event), secret)
            if type(twin) is type(event) and secret and stays and not is_own:
                return (
                    f"everybody sees the event {type(event).__name__}, in which seat {seat} looks "
                    f"at something hidden. {twins.told(event, twin)}\n"
                    "Make that field a `Secret`, or hide it in `as_seen`. If everybody is meant to "
                    "see it, write `seen_by = EVERYBODY` in the event's class."
                )
    return None


def _values(holder: object) -> Values:
    """With their types, since True equals 1."""
    return Counter((type(value), value) for _path, value in leaves(holder))


def _swap(ours: object, theirs: object) -> set[tuple[Any, Any]]:
    """Each value that only the first holds, paired with each that only the second does."""
    one, other = _values(ours), _values(theirs)
    return {(gone, come) for gone in one - other for come in other - one}


def _places(state: Any, swapped: set[tuple[Any, Any]]) -> set[object]:
    values = {gone for gone, _come in swapped}
    return {path for path, value in leaves(state) if (type(value), value) in values}
