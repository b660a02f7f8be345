"""What bots know about playing a game well. Without any of it, they still play."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from eventcore.rules.points import points
from eventcore.rules.rules import Rules
from eventcore.rules.values import Event, Move, Result, S

if TYPE_CHECKING:
    from random import Random


class Strategy(Rules[S]):
    lowest_wins = False
    """Tells bots to keep their score low. They need it only where nobody loses to a lower one."""

    def evaluate(self, state: S) -> Sequence[float] | None:
        """Each seat's expected score in an unfinished game, as an estimate from 0 to 1."""
        return None

    def worth_searching(self, state: S, legal: Sequence[Move]) -> Sequence[Move]:
        """At least one of a player's legal moves: those to try when looking ahead by `evaluate`.

        The move that is being chosen is always weighed against all the others.
        """
        return legal

    def idea_of(self, move: Move) -> Hashable:
        """The same for moves that differ only in a detail. A hint shows only the best of those."""
        return move

    def appeal(self, state: S, move: Move) -> float:
        """How much `greedy` likes a legal move. By default, how it leaves the mover's prospects."""
        after = self.after(state, move)
        prospects = self.scores(after.result) if after.result else self.evaluate(after)
        return prospects[self.to_move(state) - 1] if prospects else 1 / len(self.seats)

    def guess_position(
        self, side: S, seat: int, seen: Sequence[Event], random: "Random"
    ) -> S | None:
        """A whole position, drawn at random among those that fit a seat's side and seen events.

        Bots find these by themselves. Define it only where that is too slow.
        """
        return None

    def observe(self, state: S, seat: int) -> Sequence[float] | None:
        """The position as a fixed count of numbers from a seat's side, for learning agents."""
        return None

    def scores(self, result: Result) -> Sequence[float]:
        """What a result is worth to each seat, from 0 to 1: by default, its points.

        Bots play for this, or for a result's own scores if neither this nor `evaluate` is defined.
        """
        return points(result.kind, result.winners, len(self.seats), 1.0, len(self.teams))
