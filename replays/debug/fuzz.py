"""Plays seeded games in search of crashes and broken invariants."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Final

from eventcore import BadInput, Crashed, History, Match, Move
from eventcore.play.players import Entrant
from eventcore.rules.game import AnyGame
from eventcore.testing import dry_run
from replays.debug.repro import find_case, show_sides
from replays.debug.shrink import shrink_case

MAX_MOVES: Final = 10_000
SHARE_DRAWN: Final = 0.05
"""Drawing a position costs as much as fifty moves, so only some are drawn."""


def play_one(game: AnyGame, entrants: Sequence[Entrant], seed: str) -> History:
    """A game in which people's moves are random. If it failed, it ends in a crash record."""
    random = Random(seed)
    # Each game favours some kinds of move, which reaches positions that even odds never do.
    tastes: dict[type[Move], float] = defaultdict(lambda: 10 ** random.uniform(-1, 1))
    language = random.choice(["en", "es"])
    with Match.seat(game, entrants, seed=seed) as match, suppress(Crashed):
        history, names = match.history, match.history.names
        while not match.result and len(history.moves) < MAX_MOVES:
            if not match.step():
                # No bot or seeded draw is due, so a person is to move.
                seat = random.choice(seats) if len(seats := match.waiting) > 1 else seats[0]
                legal = game.shortlist(match.legal_for(seat))
                weights = [tastes[type(move)] for move in legal]
                match.play(random.choices(legal, weights)[0], seat=seat)
            with match.watching("drawing"):
                events = history.moves[-1].events if history.moves else ()
                if match.result or random.random() < SHARE_DRAWN:
                    dry_run.show(game, match.state, names, events, language)
                    show_sides(history, history.moves, language)
                else:
                    for event in events:
                        game.narrate(event, names)
    return match.history


def shrunk(history: History, seconds: float) -> History:
    """Shrinks a failure. One that does not recur every time is kept at its full length."""
    case = find_case(history)
    try:
        return shrink_case(case, seconds) if case else history
    except BadInput:
        return history
