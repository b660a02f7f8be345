"""A bot that does not look beyond its own move."""

from functools import lru_cache
from typing import Any, Final

from eventcore.bots.protocol import Bot, Turn
from eventcore.bots.search import random_move, search
from eventcore.bots.search.goal import goal_of
from eventcore.bots.search.playouts import Endless
from eventcore.bots.unseen import Positions
from eventcore.bots.unseen.survey import survey_of
from eventcore.rules.game import AnyGame
from eventcore.rules.strategy import Strategy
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
    """Each move's appeal, in pairs, because a move that holds a list cannot be a key."""
    game = turn.game
    if _needs_a_search(game):
        found = search(
            game, turn.state, turn.random(), iterations=1, seat=turn.seat, seen=turn.moves
        )
        return [(-place, candidate.move) for place, candidate in enumerate(found)]
    states = _positions(turn)
    return [
        (sum(game.appeal(state, move) for state in states), move)
        for move in game.shortlist(turn.legal)
    ]


@lru_cache(maxsize=8)
def _needs_a_search(game: AnyGame) -> bool:
    """Where a game gives no advice, only playouts tell its moves apart, and they have to end."""
    if type(game).appeal is not Strategy.appeal or type(game).evaluate is not Strategy.evaluate:
        return False
    try:
        goal_of(game)
    except Endless:
        return False
    return not game.has_secrets or bool(survey_of(game).results)


def _positions(turn: Turn) -> list[Any]:
    """Guesses at the whole position that fit what the bot has seen, with the bot to move."""
    game = turn.game
    if not game.has_secrets and game.to_move(turn.state) == turn.seat:
        return [turn.state]
    random = turn.random()
    positions, states = Positions(game, turn.state, turn.seat, turn.moves, random), []
    for _world in range(WORLDS):
        state = positions.sample()
        while game.to_move(state) != turn.seat and turn.seat in game.waiting(state):
            state = game.after(state, random_move(game, state, random))
        states.append(state)
    return states


BOT = GreedyBot
