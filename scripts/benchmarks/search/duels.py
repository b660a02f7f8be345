"""Games of Ed & Wolf between two ways of playing, with most of the luck taken out of the score."""

from collections.abc import Callable
from random import Random

from eventcore import CHANCE, Move, Turn, load_game
from eventcore.bots.search import random_move
from eventcore.games.ed_and_wolf.rules.state import EdAndWolfTable
from eventcore.play.registry import BOTS

GAME = load_game("ed-and-wolf")
Player = Callable[[EdAndWolfTable, Random], Move]


def bot(name: str, **settings: float) -> Player:
    kind = BOTS[name]
    choose = kind(kind.settings_type(**settings)).choose
    return lambda state, random: choose(
        Turn(GAME, state, state.seat, GAME.legal(state), (), random.getrandbits(64))
    )


def eds_share(state: EdAndWolfTable) -> float:
    """A game without one winner counts as a half."""
    ed, wolf = GAME.scores(state.result) if state.result else GAME.evaluate(state)
    return (1 + ed - wolf) / 2


def play(
    players: list[Player], state: EdAndWolfTable, random: Random
) -> tuple[EdAndWolfTable, float]:
    """The last position, and Ed's luck: what the draws gave him beyond their average.

    Luck has a mean of 0 however poor the evaluation is, so taking it off a score only cuts noise.
    """
    luck = 0.0
    while not state.result:
        if GAME.to_move(state) == CHANCE:
            odds, move = GAME.odds(state), random_move(GAME, state, random)
            shares = {each: eds_share(GAME.after(state, each)) for each in odds.moves}
            usual = sum(shares[each] * n for each, n in zip(odds.moves, odds.weights, strict=True))
            luck += shares[move] - usual / sum(odds.weights)
        elif len(legal := GAME.legal(state)) == 1:
            move = legal[0]
        else:
            move = players[state.seat - 1](state, random)
        state = GAME.after(state, move)
    return state, luck
