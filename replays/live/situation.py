"""What somebody at a live game may see, and whom they may move for. Every front end asks here."""

import threading
from collections.abc import Callable, Sequence
from typing import Self

from msgspec import Struct

from eventcore import CHANCE, SPECTATOR, History, Move
from eventcore.log.sides import Side, holds_secrets, side_of
from eventcore.play import turns


def seen_from(whole: History, seat: int) -> History:
    """A situation's `history` alone. It does not ask the rules for moves, in case they fail."""
    return side_of(whole, seat) if holds_secrets(whole) else whole


class Situation(Struct, frozen=True):
    history: History
    """The game as they may see it. While it holds secrets, that is only their own side."""
    mover: int | None
    """The seat that they can move for now, or `CHANCE` if they can type a draw."""
    legal: Sequence[Move]
    position: str
    """Names the position in the `Request` that answers it. It must not be shown to them."""

    @classmethod
    def of(
        cls,
        whole: History,
        seat: int,
        *,
        is_host: bool = False,
        see: Callable[[History, int], History] = seen_from,
    ) -> Self:
        """For the player in a seat, or for a `SPECTATOR`.

        A host has the one screen that all the players share, and `seat` is whoever is looking
        at it. A host can move for any person whose moves would show no secret.
        """
        seen, mover = see(whole, seat), _mover(whole, seat, is_host)
        # What is left to draw may tell what is in a hand, so only the host is offered just that.
        known = whole if is_host and mover == CHANCE else seen
        legal = () if mover is None else whole.game.legal_for(known.state, mover)
        return cls(seen, mover, legal, whole.position)


class Sides:
    """Does what `seen_from` does for one game as it goes on, and reads each move only once."""

    def __init__(self) -> None:
        self._sides: dict[int, Side] = {}
        self._lock = threading.Lock()

    def seen_from(self, whole: History, seat: int) -> History:
        if not holds_secrets(whole):
            return whole
        with self._lock:
            if seat not in self._sides:
                self._sides[seat] = Side(whole, seat)
            seen = self._sides[seat].of(whole)
            seen.state_at(len(seen.moves))  # Or every copy would fold the game again.
            return seen.copy()


def _mover(whole: History, seat: int, is_host: bool) -> int | None:
    if seat == SPECTATOR and not is_host:
        return None
    moves_for_all = is_host and not holds_secrets(whole)
    for mover in turns.waiting(whole):
        if turns.is_person(whole, mover) and (moves_for_all or mover in (seat, CHANCE)):
            return mover
    return None
