"""What somebody at a live game may see, and whom they may move for. Every front end asks here."""

import threading
from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from eventcore import CHANCE, SPECTATOR, History, Move
from eventcore.log.sides import Numbering, Side, holds_secrets
from eventcore.play import turns


class Sides:
    """What each seat may see of a game as it goes on. It reads each move only once."""

    def __init__(self) -> None:
        self._game: list[str] = []
        self._sides: dict[int, Side] = {}
        self._lock = threading.Lock()

    def seen_from(self, whole: History, seat: int) -> History:
        """A situation's `history` alone. It does not ask the rules for moves, in case they fail."""
        if not holds_secrets(whole):
            return whole
        with self._lock:
            seen = self._side(whole, seat).of(whole)
            seen.state_at(len(seen.moves))  # Or every copy would fold the game again.
            return seen.copy()

    def numbering(self, whole: History, seat: int) -> Numbering:
        """The numbers that the moves have in what `seen_from` gives."""
        if not holds_secrets(whole):
            return Numbering.of(whole, None)
        with self._lock:
            (side := self._side(whole, seat)).of(whole)
            return side.numbering

    def _side(self, whole: History, seat: int) -> Side:
        # A side follows the moves. A rematch, or another bot in a seat, starts it afresh.
        game = [whole.header.hash, *(record.hash for _n, record in whole.handovers)]
        if game != self._game:
            self._game, self._sides = game, {}
        if seat not in self._sides:
            self._sides[seat] = Side(whole, seat)
        return self._sides[seat]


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
        cls, whole: History, seat: int, *, is_host: bool = False, sides: Sides | None = None
    ) -> Self:
        """For the player in a seat, or for a `SPECTATOR`.

        A host has the one screen that all the players share, and `seat` is whoever is looking
        at it. A host can move for any person whose moves would show no secret.
        """
        seen, mover = (sides or Sides()).seen_from(whole, seat), _mover(whole, seat, is_host)
        # What is left to draw may tell what is in a hand, so only the host is offered just that.
        known = whole if is_host and mover == CHANCE else seen
        legal = () if mover is None else whole.game.legal_for(known.state, mover)
        return cls(seen, mover, legal, whole.position)


def _mover(whole: History, seat: int, is_host: bool) -> int | None:
    if seat == SPECTATOR and not is_host:
        return None
    moves_for_all = is_host and not holds_secrets(whole)
    for mover in turns.waiting(whole):
        if turns.is_person(whole, mover) and (moves_for_all or mover in (seat, CHANCE)):
            return mover
    return None
