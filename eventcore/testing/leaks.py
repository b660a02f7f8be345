"""Twin games, which differ only in what a seat cannot know, must look the same to it.

A twin swaps one hidden move for another, and plays the same moves on while they are legal.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, Final

from msgspec import Struct

from eventcore.log.history import History
from eventcore.log.records import MoveRecord
from eventcore.log.sides import seen_events, seen_move
from eventcore.rules.at_once import legal_for, waiting_in
from eventcore.rules.game import AnyGame
from eventcore.rules.many import spread
from eventcore.rules.rules import shortlist
from eventcore.rules.values import CHANCE, SPECTATOR, Event, Move, Names, Result
from eventcore.testing import dry_run
from eventcore.testing.scenario import refusal_of
from eventcore.testing.sides import listed, who

SWAPPED: Final = 4
"""How many of the moves of a game that were hidden from a seat are swapped."""
TWINS: Final = 2
"""For how many other moves each."""
TRIED: Final = 50
"""How many moves are tried in one position."""

REMEDIES: Final = {
    "the events": "Hide the difference in `as_seen`. If it is meant to be seen, list its event in "
    "`reveals`, or let `hidden_move` say what is public of the move.",
    "`hidden_move`": "It must say no more than the events that are seen.",
    "chance's source": "Give the `Odds` a source that does not depend on a secret.",
}
KEEP_NOTHING: Final = "It must depend on its arguments alone: keep nothing on the game object."

Step = tuple[int, Move]
"""A mover and its move."""


class Glimpse(Struct, frozen=True):
    """A move, and what each channel shows a seat of it and of the position after it."""

    move: MoveRecord
    revealed: list[Event]
    channels: dict[str, object]


def check_twins(whole: History, random: Random) -> None:
    game = whole.game
    steps = [_step(game, record) for record in whole.moves]
    for seat in (*game.seats, SPECTATOR):
        hidden = [n for n, step in enumerate(steps) if _hidden(game, whole.state_at(n), step, seat)]
        for n in random.sample(hidden, min(SWAPPED, len(hidden))):
            for other in islice(_alike(game, whole.state_at(n), steps[n], seat, random), TWINS):
                # One game after the other, so that a secret kept on the game object shows.
                ours = [*_glimpses(whole, steps, n, seat)]
                theirs = [*_glimpses(whole, [*steps[:n], other, *steps[n + 1 :]], n, seat)]
                _compare(whole.moves[:n], ours, theirs, seat)


def _step(game: AnyGame, record: MoveRecord) -> Step:
    return CHANCE if record.by == "chance" else record.by, game.moves_by_text[record.move]


def _hidden(game: AnyGame, state: Any, step: Step, seat: int) -> MoveRecord | None:
    """What a seat sees of another's move, if that is not all of it."""
    record = dry_run.play(game, state, step[1], 1, step[0])[0]
    seen = seen_move(game, state, record, seat)
    return seen if record.by != seat and seen.events != record.events else None


def _alike(game: AnyGame, state: Any, step: Step, seat: int, random: Random) -> Iterator[Step]:
    """The other moves that either their events or their text pass off as the same one.

    Where both tell them apart, as with the square of a piece that lies face down, it is meant.
    """
    (mover, move), ours = step, _hidden(game, state, step, seat)
    others = [each for each in shortlist(game, legal_for(game, state, mover)) if each != move]
    for other in random.sample(others, min(TRIED, len(others))):
        if ours and (theirs := _hidden(game, state, (mover, other), seat)):
            kinds = [[*map(type, each.events)] for each in (ours, theirs)]
            is_of_a_kind = type(other) is type(move) or kinds[0] == kinds[1]
            if ours.events == theirs.events or (is_of_a_kind and ours.move == theirs.move):
                yield mover, other


def _glimpses(whole: History, steps: Sequence[Step], swapped: int, seat: int) -> Iterator[Glimpse]:
    """Plays from the start while the moves are legal, and looks from the swapped one on."""
    game, table = whole.game, whole.game.empty_table()
    state, side = game.start(), game.fold(table, seen_events(game, table, game.set_up(), seat))
    for n, (mover, move) in enumerate(steps):
        if state.result or mover not in waiting_in(game, state):
            return
        if move not in legal_for(game, state, mover):
            return
        record, after = dry_run.play(game, state, move, n + 1, mover)
        seen = seen_move(game, state, record, seat)
        state, side = after, game.fold(side, seen.events)
        if n < swapped:
            continue
        channels: dict[str, object] = {
            "the events": seen.events,
            "`hidden_move`": seen.move,
            "chance's source": seen.source,
            "who is waiting": None if state.result else [*waiting_in(game, state)],
            "`narrate`": [game.narrate(event, whole.names) for event in seen.events],
        }
        # Drawing is dear, so it is done after 0, 1, 2, 4, 8 … more moves.
        if (n - swapped).bit_count() <= 1:
            channels |= _looks(game, state, side, seat, whole.names)
        revealed = [event for event in seen.events if isinstance(event, (*game.reveals, Result))]
        yield Glimpse(record, revealed, channels)


def _looks(game: AnyGame, state: Any, side: Any, seat: int, names: Names) -> dict[str, object]:
    is_waited_for = seat != SPECTATOR and not state.result and seat in waiting_in(game, state)
    legal = spread(legal_for(game, state, seat), TRIED) if is_waited_for else ()
    tried = [*islice(game.moves_by_text.values(), TRIED)] if is_waited_for else ()
    channels: dict[str, Callable[[], object]] = {
        "its legal moves": lambda: [*map(str, legal)],
        "`view`": lambda: game.view(side),
        "`draw`": lambda: game.draw(side, names).markup,
        "`picture`": lambda: game.picture(side, names),
        "`picture_panels`": lambda: [*game.picture_panels(side, names)],
        "`describe`": lambda: [game.describe(side, move) for move in legal],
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


def _compare(
    before: Sequence[MoveRecord], ours: list[Glimpse], theirs: list[Glimpse], seat: int
) -> None:
    for n, (one, other) in enumerate(zip(ours, theirs, strict=False), 1):
        if one.revealed != other.revealed:
            return
        for channel, shown in one.channels.items():
            if shown != other.channels[channel]:
                games = [listed([*before, *(each.move for each in g[:n])]) for g in (ours, theirs)]
                raise AssertionError(
                    f"a secret reaches {who(seat)} through {channel}:\n"
                    f"  {shown!r} after {games[0]}\n"
                    f"  {other.channels[channel]!r} after {games[1]}\n"
                    + REMEDIES.get(channel, KEEP_NOTHING)
                )
