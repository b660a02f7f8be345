"""A game told turn by turn, a line for each. With secrets, give it one side's history.

Every move belongs to exactly one turn. A turn lasts while one seat moves, with the draws that
follow, until the game's `turn_event`. Moves that several seats make at once are one turn.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Final

from msgspec import Struct

from eventcore.log.history import History
from eventcore.log.records import MoveRecord
from eventcore.present import narration
from eventcore.rules.at_once import AtOnce
from eventcore.rules.values import CHANCE, Event
from eventcore.safe_text import printable
from eventcore.translation import _, all_of

DRAWS_LISTED: Final = 3
MOVES_LISTED: Final = 12


class Turn(Struct, frozen=True):
    seat: int | None
    """None for a turn of chance alone, such as a deal, or of several seats at once."""
    first: int
    last: int
    """The numbers of its first and last moves."""
    who: str
    summary: str


def last_turns(history: History, count: int, end: int | None = None) -> list[Turn]:
    """The last `count` turns up to move `end`, oldest first. It reads only their own moves."""
    return [*islice(backwards(history, end), count)][::-1]


def backwards(history: History, end: int | None = None) -> Iterator[Turn]:
    """The turns from move `end`, by default the last, back to the start. It cuts one at `end`."""
    last = len(history.moves) if end is None else end
    while last:
        first = start_of(history, last)
        yield _turn(history, first, last)
        last = first - 1


def turn_at(history: History, n: int) -> Turn:
    """The whole turn that move `n` belongs to."""
    return _turn(history, start_of(history, n), end_of(history, n))


def start_of(history: History, n: int) -> int:
    """The first move of the turn that move `n` belongs to."""
    while not _starts_a_turn(history, n):
        n -= 1
    return n


def end_of(history: History, n: int) -> int:
    """Its last move so far."""
    while n < len(history.moves) and not _starts_a_turn(history, n + 1):
        n += 1
    return n


def panels_at(history: History, n: int) -> Sequence[str]:
    """The picture after move `n`, which still shows the last spin, roll or card."""
    return history.game.panels_after(*narration.on_board(history, n), latest_events(history, n))


def latest_events(history: History, n: int) -> list[Event]:
    """Those of the last two turns, up to move `n`."""
    before = n
    for _turn_back in range(2):
        before = before and start_of(history, before) - 1
    return [event for move in history.moves[before:n] for event in move.events]


def _starts_a_turn(history: History, n: int) -> bool:
    if n == 1 or _announcement(history, n - 1):
        return True
    if _joins_the_others(history, n):
        return False
    mover = history.moves[n - 1].mover
    if mover == CHANCE:
        return _joins_the_others(history, n - 1)
    if _is_shared(history, n):
        return True
    before = n - 1
    while before and history.moves[before - 1].mover == CHANCE:
        if _announcement(history, before - 1):
            return False  # This seat's turn began with a draw.
        before -= 1
    if not before or history.moves[before - 1].mover != mover:
        return True
    is_endless = len(history.game.seats) == 1 and not history.game.turn_event
    return is_endless or _joins_the_others(history, before)


def _announcement(history: History, n: int) -> Event | None:
    """The event with which move `n`, or for 0 the set-up, began the next turn."""
    if not (marker := history.game.turn_event):
        return None
    events = history.moves[n - 1].events if n else history.setup_events
    return next((event for event in reversed(events) if type(event) is marker), None)


def _is_shared(history: History, n: int) -> bool:
    """Whether others could have moved too when move `n` was made."""
    return n > 0 and len(history.game.waiting(history.state_at(n - 1))) > 1


def _joins_the_others(history: History, n: int) -> bool:
    """Whether move `n` goes on with a shared turn. Its last seat may have several cards to pass."""
    if not isinstance(history.game, AtOnce):
        return False
    while not _is_shared(history, n - 1):
        if n < 2 or len(history.game.seats) == 1:
            return False
        kinds = {(move.mover, move.move.partition(" ")[0]) for move in history.moves[n - 2 : n]}
        if len(kinds) > 1 or history.moves[n - 1].mover == CHANCE:
            return False
        n -= 1
    return True


def _turn(history: History, first: int, last: int) -> Turn:
    moves, names = history.moves[first - 1 : last], narration.seat_names(history, last - 1)
    seats = sorted({move.mover for move in moves} - {CHANCE})
    if not seats and (seat := getattr(_announcement(history, first - 1), "seat", 0)) in names:
        seats = [seat]
    if len(seats) == len(names) > 2:
        who = _("everybody")
    else:
        who = all_of(names.get(seat, "?") for seat in seats) if seats else _("chance")
    events = [event for move in moves for event in move.events]
    summary = history.game.sum_up(events, names) or _listed(history, moves, len(seats) > 1)
    return Turn(seats[0] if len(seats) == 1 else None, first, last, who, printable(summary))


def _listed(history: History, moves: Sequence[MoveRecord], is_shared: bool) -> str:
    """The moves one by one, but a long or hidden run of draws only by its length."""
    parts: list[str] = []
    for mover, group in groupby(moves, lambda move: move.mover):
        run = [*group]
        is_hidden = any(move.move == "?" for move in run)
        if mover == CHANCE and is_hidden and len(run) == 1 and parts:
            continue  # The move that called for it, such as taking a card, has said it all.
        if mover == CHANCE and (is_hidden or len(run) > DRAWS_LISTED):
            parts.append(_.plural("{n} draw", "{n} draws", len(run)))
            continue
        texts = [narration.in_words(history.game, move.move) for move in run]
        if is_shared:
            texts[0] = f"{narration.mover(history, run[0])} {texts[0]}"
        parts += texts
    return ", ".join(parts if len(parts) <= MOVES_LISTED else [*parts[:MOVES_LISTED], "…"])
