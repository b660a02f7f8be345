"""Games in which several seats move at the same time."""

from abc import abstractmethod
from collections.abc import Sequence

from eventcore.errors import Refusal
from eventcore.language import _
from eventcore.rules.game import Game
from eventcore.rules.rules import Rules, S
from eventcore.rules.values import CHANCE, Event, Move


class AtOnce(Game[S]):
    """Define the three methods that name the seat, in place of `to_move`, `legal` and `decide`.

    Moves are taken in any order, so `as_seen` must hide each until the last is in.
    """

    @abstractmethod
    def waiting(self, state: S) -> Sequence[int]:
        """The seats that have yet to move in an unfinished game, in order, or `[CHANCE]`."""

    @abstractmethod
    def legal_for(self, state: S, seat: int) -> Sequence[Move]:
        """The moves of one of them, each once, in a fixed order."""

    @abstractmethod
    def decide_for(self, state: S, seat: int, move: Move) -> Sequence[Event]:
        """What follows from its move. Raises `Refusal` unless that is legal."""

    # Search and tests take the seats in turn, which comes to the same.

    def to_move(self, state: S) -> int:
        return CHANCE if state.result else self.waiting(state)[0]

    def legal(self, state: S) -> Sequence[Move]:
        return () if state.result else self.legal_for(state, self.to_move(state))

    def decide(self, state: S, move: Move) -> Sequence[Event]:
        if state.result:
            raise Refusal("game-over", _.later("the game is over"))
        return self.decide_for(state, self.to_move(state), move)


# These serve any game. As functions, they leave their names free in a game played in turns.


def waiting_in(game: Rules[S], state: S) -> Sequence[int]:
    """Who may move now in an unfinished game."""
    return game.waiting(state) if isinstance(game, AtOnce) else (game.to_move(state),)


def legal_for(game: Rules[S], state: S, seat: int | None) -> Sequence[Move]:
    """With no seat, or `CHANCE`, this and `decide_for` are for whoever is to move."""
    return game.legal_for(state, seat) if seat and isinstance(game, AtOnce) else game.legal(state)


def decide_for(game: Rules[S], state: S, seat: int | None, move: Move) -> Sequence[Event]:
    if seat and isinstance(game, AtOnce):
        return game.decide_for(state, seat, move)
    return game.decide(state, move)
