"""Each side of a game with secrets must be enough to play from, and a spectator's the least."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from typing import Any, Final

from msgspec.structs import fields

from eventcore.bots.unseen.survey import random_games
from eventcore.log.history import History
from eventcore.log.records import MoveRecord
from eventcore.log.sides import Numbering, Side, seen_events
from eventcore.rules.game import AnyGame
from eventcore.rules.values import SPECTATOR, Event, Seat
from eventcore.testing import dry_run

HOW_TO_FOLLOW: Final = (
    "It must take each event as `as_seen` gives it, with None for a hidden card. "
    "`hand_without` takes a card from a hand that is partly hidden."
)


def check_sides(whole: History) -> None:
    game, state = whole.game, whole.game.empty_table()
    for n, happened in enumerate([whole.setup_events, *(move.events for move in whole.moves)]):
        for event in happened:
            _check_spectator(game, state, event, whole.moves[:n])
            state = game.evolve(state, event)
    for seat in (*game.seats, SPECTATOR):
        with _or_else(
            f"the events that `as_seen` gives {who(seat)} cannot be stored",
            "List each in `event_types`, and let a hidden field's type allow None.",
        ):
            side = Side(whole, seat).of(whole)
            events = [side.setup_events, *(move.events for move in side.moves)]
        numbering = Numbering.of(whole, seat)
        for n in range(len(whole.moves) + 1):
            _check_position(whole, n, side, seen := numbering.on_side(n), events[seen])


def check_sides_follow(game: AnyGame) -> None:
    """Folds every side of the many quick games that bots learn from, and checks no more."""
    table, set_up = game.empty_table(), game.set_up()
    for moves, seat in product(random_games(game), (*game.seats, SPECTATOR)):
        whole, side = game.start(), game.fold(table, seen_events(game, table, set_up, seat))
        for n, played in enumerate(moves, 1):
            try:
                side = game.fold(side, seen_events(game, whole, played.events, seat))
            except Exception as error:
                texts = [str(each.move) for each in moves[:n]]
                raise AssertionError(
                    f"`evolve` fails on the side of {who(seat)} after {texts} ({error}). "
                    f"{HOW_TO_FOLLOW}"
                ) from error
            whole = played.after


def _check_position(
    whole: History, n: int, side: History, on_side: int, events: Sequence[Event]
) -> None:
    game, true, seat = whole.game, whole.state_at(n), side.header.side or SPECTATOR
    where = f"on the side of {who(seat)} after {listed(whole.moves[:n])}"
    with _or_else(f"`evolve` fails {where}", HOW_TO_FOLLOW):
        state = side.state_at(on_side)
    assert bool(state.result) == bool(true.result), (
        f"the game does not end {where}. `as_seen` must show everybody the `Result`."
    )
    remedy = "What it depends on must be in events that this side sees."
    if not true.result:
        waiting = [*game.waiting(true)]
        with _or_else(f"who is waiting cannot be told {where}", remedy):
            seen = [*game.waiting(state)]
        assert seen == waiting, f"who is waiting is {seen}, not {waiting}, {where}. {remedy}"
        if seat != SPECTATOR and seat in waiting:
            legal = [*map(str, game.shortlist(game.legal_for(true, seat)))]
            with _or_else(f"its legal moves cannot be listed {where}", remedy):
                offered = [*map(str, game.shortlist(game.legal_for(state, seat)))]
            assert offered == legal, (
                f"its legal moves are {offered}, not {legal}, {where}. {remedy}"
            )
    with _or_else(f"the game cannot be shown {where}", "Allow for what this side has not seen."):
        dry_run.show(game, state, whole.names, events, side=seat)
        if seat != SPECTATOR:
            game.observe(state, seat)


def _check_spectator(game: AnyGame, state: Any, event: Event, moves: Sequence[MoveRecord]) -> None:
    public = game.as_seen(event, SPECTATOR, state)
    seen = [game.as_seen(event, seat, state) for seat in game.seats]
    for seat, its in enumerate(seen, 1):
        assert _facts(public, event) <= _facts(its, event), (
            f"a spectator sees {public}, but seat {seat} only {its}, after {listed(moves)}. "
            "Any player can look as a spectator, so `as_seen` must hide it from `SPECTATOR` too."
        )
    # A card that is passed between two seats is their own business, even if nobody else plays.
    parties = {getattr(event, field.name) for field in fields(event) if field.type == Seat}
    if all(its == seen[0] for its in seen) and not parties >= {*game.seats}:
        assert public == seen[0], (
            f"every seat sees {seen[0]}, but a spectator {public}, after {listed(moves)}. "
            "`as_seen` must show `SPECTATOR` what is public."
        )


def _facts(seen: Event | None, event: Event) -> set[str]:
    """That something happened, and which of the event's fields are seen as they are."""
    if seen is None:
        return set()
    names = event.__struct_fields__
    return {"", *(name for name in names if getattr(seen, name, ...) == getattr(event, name))}


@contextmanager
def _or_else(fault: str, remedy: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise AssertionError(f"{fault} ({error}). {remedy}") from error


def who(seat: int) -> str:
    return "a spectator" if seat == SPECTATOR else f"seat {seat}"


def listed(moves: Iterable[MoveRecord]) -> list[str]:
    return [move.move for move in moves]
