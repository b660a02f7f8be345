"""Whose turn it is, and whether that move has to be typed.

A mover is a seat or `CHANCE`. The draws of manual chance are typed, so it counts as a person.
"""

from collections.abc import Sequence

from eventcore.errors import Refusal
from eventcore.log.history import History
from eventcore.play.forced import is_openly_forced
from eventcore.rules.game import AnyGame
from eventcore.rules.values import CHANCE, Move
from eventcore.translation import _


def waiting(history: History) -> Sequence[int]:
    """All who may move now. They are several where seats move at once, and none at the end."""
    return () if history.result else tuple(history.game.waiting(history.state))


def is_person(history: History, mover: int) -> bool:
    if mover == CHANCE:
        return history.header.chance == "manual"
    return history.players[mover - 1].kind == "person"


def person_to_move(history: History) -> int | None:
    """The first of those waiting whose move has to be typed."""
    for mover in waiting(history):
        if is_person(history, mover):
            return mover
    return None


def person_for(history: History, seat: int | None) -> int:
    """Whose move is being typed: the seat's if one is named, or else the person to move's."""
    require_unfinished(history)
    movers = [mover for mover in waiting(history) if seat in (None, mover)]
    if seat and not movers:
        raise Refusal("not-your-move", _.later("it is not your move"))
    for mover in movers:
        if is_person(history, mover):
            return mover
    raise Refusal("not-your-move", _.later("it is not a person's move"))


def require_unfinished(history: History) -> None:
    if history.result:
        raise Refusal("game-over", _.later("the game is over"))


def program_to_move(history: History) -> int | None:
    """The first of those waiting who is a bot, or `CHANCE` if the seed is to make a draw."""
    for mover in waiting(history):
        if not is_person(history, mover):
            return mover
    return None


def is_formality(game: AnyGame, legal: Sequence[Move]) -> bool:
    """Whether the only legal move is one that the game lets us play without asking."""
    return len(legal) == 1 and legal[0] in game.formalities


def formality_due(history: History) -> Move | None:
    """The formality that is made for the person to move, if there is one.

    They are asked all the same if the others cannot know that they have no choice.
    """
    game = history.game
    if not game.formalities or (person := person_to_move(history)) is None:
        return None
    legal = game.legal_for(history.state, person)
    is_due = is_formality(game, legal) and is_openly_forced(history, person, legal[0])
    return legal[0] if is_due else None
