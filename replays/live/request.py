"""Who asks for something in a live game, and what they were looking at."""

from typing import Final

from msgspec import Struct

from eventcore import CHANCE, BadInput, History, Match, Refusal
from eventcore.rules.at_once import waiting_in
from replays.catalogue import _


class Request(Struct, frozen=True):
    """What is None is not checked: one screen speaks for every seat."""

    seat: int | None = None
    after: int | None = None
    """How many moves stood."""
    position: str | None = None
    """As `History.position`. Unlike `after`, it notices an undo that another move followed."""

    def check(self, history: History) -> None:
        """Refuses a request that is stale, or that repeats one that was granted."""
        n, seats = len(history.moves), history.game.seats
        if self.seat is not None and self.seat not in seats:
            raise BadInput(
                _("there is no seat {seat}; the last is {last}", seat=self.seat, last=seats[-1])
            )
        if self.after not in (None, n):
            reason = _("the game is after move {n}, not move {after}", n=n, after=self.after)
            raise Refusal("stale-position", reason)
        if self.position not in (None, history.position) and not self._is_still_open(history):
            raise Refusal("stale-position", _("the game has moved on since you saw it"))

    def _is_still_open(self, history: History) -> bool:
        """Where several move at once, the others' moves do not make a seat's stale."""
        n = history.number_of(self.position or "")
        return n is not None and all(
            move.by != self.seat
            and self.seat in waiting_in(history.game, history.state_at(move.n - 1))
            for move in history.moves[n:]
        )

    def mover_in(self, match: Match) -> int | None:
        """Whom the request moves for. Any seat may type a manual draw."""
        waiting = match.waiting
        if not self.seat or not waiting or CHANCE in waiting:
            return None
        if self.seat not in waiting:
            name, seat = match.history.names[waiting[0]], waiting[0]
            raise Refusal(
                "not-your-move", _("it is {name}'s move, in seat {seat}", name=name, seat=seat)
            )
        return self.seat


ANYBODY: Final = Request()
