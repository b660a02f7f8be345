"""Twin games, which differ only in what a seat cannot know, must look the same to it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore.log.history import History
from eventcore.log.sides import seen_events, seen_move
from eventcore.rules.game import AnyGame
from eventcore.rules.many import spread
from eventcore.rules.values import SPECTATOR, Event, Move, Names, Result
from eventcore.testing.scenario import refusal_of
from eventcore.testing.sides import who
from eventcore.testing.twins import (
    SHORTENINGS,
    TRIED,
    Step,
    Twins,
    alike,
    hidden,
    played,
    random_steps,
    shortened,
    steps_of,
)

SWAPPED: Final = 4
"""How many of the moves of a game that were hidden from a seat are swapped."""
TWINS: Final = 2
"""For how many other moves each."""

REMEDIES: Final = {
    "the events": "Hide the difference in `as_seen`. If it is meant to be seen, as a clue is, "
    "write `seen_by = EVERYBODY` in its event's class, or let `hidden_move` say what is public of "
    "the move.",
    "`hidden_move`": "It must say no more than the events that are seen.",
    "chance's source": "Give the `Odds` a source that does not depend on a secret.",
}
KEEP_NOTHING: Final = "It must depend on its arguments alone: keep nothing on the game object."


class Glimpse(Struct, frozen=True):
    """What each channel shows a seat of a move, and of the position after it."""

    is_seen: bool
    revealed: list[Event]
    channels: dict[str, object]


class Leak(Struct, frozen=True):
    """Twins that end as soon as a channel shows a seat the difference."""

    twins: Twins
    seat: int
    channel: str
    shown: tuple[object, object]

    def __len__(self) -> int:
        return len(self.twins.steps)

    def __str__(self) -> str:
        return (
            f"a secret reaches {who(self.seat)} through {self.channel}. "
            f"{self.twins.told(*self.shown)}\n{REMEDIES.get(self.channel, KEEP_NOTHING)}"
        )


def check_twins(whole: History, random: Random) -> None:
    game, steps = whole.game, steps_of(whole)
    for seat in (*game.seats, SPECTATOR):
        secret = [n for n, step in enumerate(steps) if hidden(game, whole.state_at(n), step, seat)]
        for n in random.sample(secret, min(SWAPPED, len(secret))):
            for other in islice(alike(game, whole.state_at(n), steps[n], seat, random), TWINS):
                if leak := _leak(game, whole.names, Twins(steps, n, other), seat):
                    raise AssertionError(str(_shortest(game, whole.names, leak, random)))


def _shortest(game: AnyGame, names: Names, leak: Leak, random: Random) -> Leak:
    """The same leak in as few moves as can be found: in other games, and by leaving moves out."""

    def again(twins: Twins, seat: int) -> Leak | None:
        found = _leak(game, names, twins.first(len(leak) - 1), seat)
        return found if found and found.channel == leak.channel else None

    for _try in range(SHORTENINGS):
        seat = random.choice((*game.seats, SPECTATOR))
        if twins := _random_twins(game, len(leak) - 1, seat, random):
            leak = again(twins, seat) or leak
    while True:
        found = (again(each, leak.seat) for each, _state in shortened(game, leak.twins, leak.seat))
        if not (shorter := next(filter(None, found), None)):
            return leak
        leak = shorter


def _random_twins(game: AnyGame, length: int, seat: int, random: Random) -> Twins | None:
    steps = random_steps(game, length, random)
    states = [before for before, _record, _after in played(game, game.start(), steps)]
    for n in random.sample(range(len(steps)), len(steps)):
        for other in alike(game, states[n], steps[n], seat, random):
            return Twins(steps, n, other)
    return None


def _leak(game: AnyGame, names: Names, twins: Twins, seat: int) -> Leak | None:
    # One game after the other, so that a secret kept on the game object shows.
    ours, theirs = ([*_glimpses(game, names, each, twins.swapped, seat)] for each in twins.games)
    for n, (one, other) in enumerate(zip(ours, theirs, strict=False), twins.swapped + 1):
        # A move that is seen in only one of them might yet come in the other.
        if one.revealed != other.revealed or one.is_seen != other.is_seen:
            break
        for channel, shown in one.channels.items():
            if shown != other.channels[channel]:
                return Leak(twins.first(n), seat, channel, (shown, other.channels[channel]))
    return None


def _glimpses(
    game: AnyGame, names: Names, steps: Sequence[Step], swapped: int, seat: int
) -> Iterator[Glimpse]:
    """Plays from the start while the moves are legal, and looks from the swapped one on."""
    table = game.empty_table()
    side = game.fold(table, seen_events(game, table, game.set_up(), seat))
    for n, (before, record, state) in enumerate(played(game, game.start(), steps)):
        seen = seen_move(game, before, record, seat)
        side = game.fold(side, events := seen.events if seen else ())
        if n < swapped:
            continue
        channels: dict[str, object] = {
            "the events": events,
            "`hidden_move`": seen and seen.move,
            "chance's source": seen and seen.source,
            "who is waiting": None if state.result else [*game.waiting(state)],
            "`narrate`": [game.narrate(event, names) for event in events],
        }
        # Drawing is dear, so it is done after 0, 1, 2, 4, 8 … more moves.
        if (n - swapped).bit_count() <= 1:
            channels |= _looks(game, state, side, seat, names)
        revealed = [event for event in events if isinstance(event, (*game.reveals, Result))]
        yield Glimpse(bool(seen), revealed, channels)


def _looks(game: AnyGame, state: Any, side: Any, seat: int, names: Names) -> dict[str, object]:
    is_waited_for = seat != SPECTATOR and not state.result and seat in game.waiting(state)
    legal = spread(game.legal_for(state, seat), TRIED) if is_waited_for else ()
    tried = [*islice(game.moves_by_text.values(), TRIED)] if is_waited_for else ()
    channels: dict[str, Callable[[], object]] = {
        "its legal moves": lambda: [*map(str, legal)],
        "`view`": lambda: game.view(side),
        "`draw`": lambda: game.draw(side, names).markup,
        "`draw_within`": lambda: game.draw_within(side, names, 80, 16, *legal[:1]).markup,
        "`read_aloud`": lambda: [*game.read_aloud(side, names)],
        "`picture`": lambda: game.picture(side, names),
        "`picture_panels`": lambda: [*game.picture_panels(side, names)],
        "`describe`": lambda: [game.describe(side, move) for move in legal],
        "`describe_by_name`": lambda: [game.describe_by_name(side, move, names) for move in legal],
        "`describe_group`": lambda: [game.describe_group(side, str(m).split()[:1]) for m in legal],
        "`observe`": lambda: seat and [*(game.observe(side, seat) or ())],
        "`evaluate`": lambda: game.evaluate(side),
        "its refusals": lambda: [_refusal(game, side, m, seat) for m in tried if m not in legal],
    }
    return {channel: _answer(ask) for channel, ask in channels.items()}


def _refusal(game: AnyGame, side: Any, move: Move, seat: int) -> object:
    return _answer(lambda: (why := refusal_of(game, side, move, seat)) and (why.rule, str(why)))


def _answer(ask: Callable[[], object]) -> object:
    try:
        return ask()
    except Exception as error:  # `check_sides` says which of them must work on a side.
        return type(error)
