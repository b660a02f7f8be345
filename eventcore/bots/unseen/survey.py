"""What a few random games show about a game with secrets, so that its author need not say it."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from math import prod
from random import Random
from statistics import median, quantiles
from typing import Any, Final

from msgspec import Struct

from eventcore.bots.unseen.leaves import leaves
from eventcore.log.sides import seen_events
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, SPECTATOR, Event, Move, Result

MOVES: Final = 4_000
"""The survey stops after about this many moves, once it has seen a few games to their end."""
FEWEST_GAMES: Final = 5
LONGEST_GAME: Final = 3_000
SPARE_UNSEEN: Final = 8
"""Real play may have this many more unseen moves in a row than the random games had."""


class RandomMove(Struct, gc=False):
    mover: int
    move: Move
    legal: Sequence[Move]
    events: Sequence[Event]
    after: Any


class Sighting(RandomMove):
    """A move of a random game, with what a spectator made of it."""

    is_open: bool
    """Whether nothing is hidden after it."""
    is_unseen: bool


class Survey(Struct, frozen=True, dict=True):
    games: list[list[Sighting]]
    openers: frozenset[type[Event]]
    """After a move with one of these events, nothing has ever been hidden."""
    most_gaps: int
    """The most Nones that such a position has held. One with more still hides something."""
    most_unseen: int
    """How many moves in a row may show a spectator no event at all."""

    @property
    def results(self) -> list[Result]:
        return [result for game in self.games if game and (result := game[-1].after.result)]

    def deals(self) -> Iterator[list[Sighting]]:
        """Each run of moves from one open position to the next, or to the end of the game."""
        for game in self.games:
            start = 0
            for n, played in enumerate(game, 1):
                if played.after.result or opens(self.openers, played.events):
                    yield game[start:n]
                    start = n

    @cached_property
    def calls_for_bluffing(self) -> bool:
        """Whether little is hidden in a deal, and it is short enough for a tree to hold all of it.

        Where nothing is dealt, the only secrets are the moves that the players have just chosen.
        """
        draws, choices, sizes = [], [], []
        for deal in self.deals():
            hidden = [played for played in deal if not played.is_open]
            draws.append(sum(played.mover == CHANCE for played in hidden))
            choices.append(len({played.mover for played in hidden}) == len(hidden))
            sizes.append(prod(len(played.legal) for played in deal if played.mover != CHANCE))
        if not sizes or (not any(draws) and all(choices)):
            return True
        return median(draws) <= 3 and quantiles([*sizes, 1], n=10)[-1] <= 100


def opens(openers: frozenset[type[Event]], events: Sequence[Event]) -> bool:
    return not openers.isdisjoint(map(type, events))


def gaps(state: Any) -> int:
    return sum(value is None for _path, value in leaves(state))


@lru_cache(maxsize=8)
def survey_of(game: AnyGame) -> Survey:
    games = [[*_watched(game, moves)] for moves in random_games(game)]
    going_on = [each for played in games for each in played if not each.after.result]
    kinds = {is_open: set[type[Event]]() for is_open in (False, True)}
    for each in going_on:
        kinds[each.is_open].update(map(type, each.events))
    openers = frozenset(kinds[True] - kinds[False])
    opened = [each.after for each in going_on if opens(openers, each.events)]
    most_gaps = max(map(gaps, opened[:100]), default=0)
    runs = groupby(each.is_unseen for each in going_on)
    most_unseen = max((len([*run]) + SPARE_UNSEEN for unseen, run in runs if unseen), default=0)
    return Survey(games, openers, most_gaps, most_unseen)


def random_games(game: AnyGame) -> Iterator[list[RandomMove]]:
    """The games that a survey learns from. They are always the same ones."""
    random, games, moves = Random(0), 0, 0
    while moves < MOVES or (games < FEWEST_GAMES and moves < 3 * MOVES):
        yield (played := [*_random_game(game, random)])
        games, moves = games + 1, moves + max(len(played), 20)
        if not played or not played[-1].after.result:
            break  # Random play does not end this game, and more of it would tell no more.


def _random_game(game: AnyGame, random: Random) -> Iterator[RandomMove]:
    state = game.start()
    for _move in range(LONGEST_GAME):
        if state.result:
            return
        if (mover := game.to_move(state)) == CHANCE:
            odds = game.odds(state)
            legal, (move,) = odds.moves, random.choices(odds.moves, odds.weights)
        else:
            move = random.choice(legal := game.legal(state))
        events, state = game.play_legal(state, mover, move)
        yield RandomMove(mover, move, legal, events, state)


def _watched(game: AnyGame, moves: Sequence[RandomMove]) -> Iterator[Sighting]:
    state, table = game.start(), game.empty_table()
    public = game.fold(table, seen_events(game, table, game.set_up(), SPECTATOR))
    for each in moves:
        seen = seen_events(game, state, each.events, SPECTATOR)
        state, public = each.after, game.fold(public, seen)
        is_open, is_unseen = public == state, bool(each.events and not seen)
        yield Sighting(each.mover, each.move, each.legal, each.events, state, is_open, is_unseen)
