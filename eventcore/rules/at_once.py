"""Games in which several seats move at the same time."""

from abc import abstractmethod
from collections.abc import Sequence

from eventcore.rules.declaring import followed, unmarked
from eventcore.rules.game import Game
from eventcore.rules.rules import game_over, why_illegal
from eventcore.rules.values import CHANCE, Event, Move, S


class AtOnce(Game[S]):
    """Define `waiting` and `legal_for` in place of `to_move` and `legal`.

    A method marked `@decides` takes the seat between the state and the move. Moves are taken in
    any order, so each must stay secret until the last is in.
    """

    @abstractmethod
    def waiting(self, state: S) -> Sequence[int]:
        """The seats that have yet to move in an unfinished game, in order, or `[CHANCE]`."""

    @abstractmethod
    def legal_for(self, state: S, seat: int) -> Sequence[Move]:
        """The moves of one of them, each once, in a fixed order."""

    def decide_for(self, state: S, seat: int, move: Move) -> Sequence[Event]:
        """What follows from its move. Raises `Refusal` unless that is legal."""
        if state.result:
            raise game_over()
        if move not in self.legal_for(state, seat):
            raise why_illegal(self, state, move, seat)
        if type(move) not in self.__decides__:
            raise unmarked(move)
        return followed(self.__decides__[type(move)](self, state, seat, move), state, self.evolve)[
            0
        ]

    def play_legal(self, state: S, seat: int, move: Move) -> tuple[Sequence[Event], S]:
        if type(self).decide_for is AtOnce.decide_for and (
            rule := self.__decides__.get(type(move))
        ):
            return followed(rule(self, state, seat, move), state, self.evolve)
        return super().play_legal(state, seat, move)

    # Search and tests take the seats in turn, which comes to the same.

    def to_move(self, state: S) -> int:
        return CHANCE if state.result else self.waiting(state)[0]

    def legal(self, state: S) -> Sequence[Move]:
        return () if state.result else self.legal_for(state, self.to_move(state))

    def decide(self, state: S, move: Move) -> Sequence[Event]:
        if state.result:
            raise game_over()
        return self.decide_for(state, self.to_move(state), move)
