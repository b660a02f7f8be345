"""A bot that does not look beyond its own move."""

from typing import Any, Final

from eventcore.bots.protocol import Bot, Turn
from eventcore.bots.search import random_move
from eventcore.bots.worlds import Worlds
from eventcore.rules.at_once import waiting_in
from eventcore.rules.rules import has_secrets, shortlist
from eventcore.rules.values import Move

WORLDS: Final = 10


class GreedyBot(Bot):
    """Plays the move that the game finds most appealing, breaking ties at random."""

    name = "greedy"

    def choose(self, turn: Turn) -> Move:
        if len(turn.legal) == 1:
            return turn.legal[0]
        weighed = appeals(turn)
        most = max([appeal for appeal, _move in weighed])
        best = [move for appeal, move in weighed if appeal == most]
        return best[turn.luck % len(best)]


def appeals(turn: Turn) -> list[tuple[float, Move]]:
    """In pairs, since a move that holds a list cannot be a key."""
    game, states = turn.game, _positions(turn)
    return [
        (sum(game.appeal(state, move) for state in states), move)
        for move in shortlist(game, turn.legal)
    ]


def _positions(turn: Turn) -> list[Any]:
    """Whole positions that this may be, in which the bot is the next to move."""
    game = turn.game
    if not has_secrets(game) and game.to_move(turn.state) == turn.seat:
        return [turn.state]
    random = turn.random()
    worlds, states = Worlds(game, turn.moves, turn.seat, random), []
    for _world in range(WORLDS):
        state = worlds.sample().state
        while game.to_move(state) != turn.seat and turn.seat in waiting_in(game, state):
            state = game.after(state, random_move(game, state, random))
        states.append(state)
    return states


BOT = GreedyBot
