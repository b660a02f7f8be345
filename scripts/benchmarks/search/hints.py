"""A player who always follows the first hint, against `mcts` at Ed & Wolf."""

from pathlib import Path
from random import Random

from benchmarks.search.duels import GAME, Player, bot
from benchmarks.search.levels import report
from eventcore import Move
from eventcore.coach.hints import advise
from eventcore.games.ed_and_wolf.rules.actions.plants import saves
from eventcore.games.ed_and_wolf.rules.moves import END
from eventcore.games.ed_and_wolf.rules.state import Table


def first_hint(state: Table, _random: Random) -> Move:
    return advise(GAME, state, state.seat, ())[0].move


def never_waiting(player: Player) -> Player:
    """The same player, but for saving a plant wherever it would have ended the turn."""

    def choose(state: Table, random: Random) -> Move:
        move = player(state, random)
        return next(iter(saves(GAME.components, state)), move) if move == END else move

    return choose


def run(_folder: Path) -> None:
    quick = bot("normal")
    report("normal against one that never waits to save", quick, never_waiting(quick), 200)
    report("the first hint against mcts", first_hint, bot("mcts"), 60)
