"""A player who always follows the first hint, against `mcts` at Ed & Wolf."""

from pathlib import Path
from random import Random

from benchmarks.search.duels import GAME, Player, bot
from benchmarks.search.levels import report
from eventcore import Move
from eventcore.coach.hints import advise
from eventcore.games.ed_and_wolf.rules.actions.plants import saves
from eventcore.games.ed_and_wolf.rules.moves import END
from eventcore.games.ed_and_wolf.rules.state import EdAndWolfTable


def first_hint(state: EdAndWolfTable, _random: Random) -> Move:
    return advise(GAME, state, state.seat, ())[0].move


def never_waiting(player: Player) -> Player:
    """The same player, but for never ending a turn with a plant that it can pay for in full."""

    def choose(state: EdAndWolfTable, random: Random) -> Move:
        move = player(state, random)
        paid = [save for save in saves(GAME.components, state) if not save.without]
        if move != END or not paid:
            return move
        return max(paid, key=lambda save: GAME.evaluate(GAME.after(state, save))[state.seat - 1])

    return choose


def run(_folder: Path) -> None:
    quick = bot("mcts", iterations=3)
    report("a short search against one that never waits to save", quick, never_waiting(quick), 200)
    report("the first hint against mcts", first_hint, bot("mcts"), 160)
