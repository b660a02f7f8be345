"""Who asks for something in a live game, and what they were looking at."""

from typing import Final

from msgspec import Struct

from eventcore import CHANCE, BadInput, History, Match, Refusal
from eventcore.log.sides import Numbering
from replays.catalogue import _


class Request(Struct, frozen=True):
    """What is None is not checked: one screen speaks for every seat."""

    seat: int | None = None
    after: int | None = None
    """How many moves stood, of those that the asker is shown."""
    position: str | None = None
    """As `History.position`. Unlike `after`, it notices an undo that another move followed."""
    counts_unseen: bool = False
    """Whether it numbers moves as the whole game does, and not as the asker is shown them."""

    def check(self, history: History) -> None:
        """Refuses a request that is stale, or that repeats one that was granted."""
        seats = history.game.seats
        if self.seat is not None and self.seat not in seats:
            raise BadInput(
                _("there is no seat {seat}; the last is {last}", seat=self.seat, last=seats[-1])
            )
        if self.after is not None and self.after != (n := self.numbering(history).last):
            reason = _("the game is after move {n}, not move {after}", n=n, after=self.after)
            raise Refusal("stale-position", reason)
        if self.position not in (None, history.position) and not self._is_still_open(history):
            raise Refusal("stale-position", _("the game has moved on since you saw it"))

    def numbering(self, history: History) -> Numbering:
        if self.counts_unseen:
            return Numbering.of(history, None)
        return Numbering.shown(history, self.seat)

    def move_numbered(self, history: History, n: int) -> int:
        """The whole game's number for what the asker calls move `n`."""
        numbering = self.numbering(history)
        if not 1 <= n <= numbering.last:
            raise Refusal("no-such-move", _("the moves go from 1 to {last}", last=numbering.last))
        return numbering.in_whole(n)

    def moves_kept(self, history: History, to: int | None) -> int | None:
        """How many moves stand if the asker takes back those that they saw after move `to`."""
        if to is None or not history.game.has_secrets:
            return to
        numbering = self.numbering(history)
        if not 0 <= to < numbering.last:
            reason = _("move {to} is not before the last one, move {n}", to=to, n=numbering.last)
            raise Refusal("nothing-to-undo", reason)
        return numbering.in_whole(to + 1) - 1

    def _is_still_open(self, history: History) -> bool:
        """Where several move at once, the others' moves do not make a seat's stale."""
        n = history.number_of(self.position or "")
        return n is not None and all(
            move.by != self.seat and self.seat in history.game.waiting(history.state_at(move.n - 1))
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
