"""Resigning without ending the game for the others: a bot plays the seat on."""

from typing import Final

from eventcore.errors import Refusal
from eventcore.log.header import now
from eventcore.log.history import History
from eventcore.log.records import Handover
from eventcore.play import turns
from eventcore.translation import _

STAND_IN: Final = "normal"


def hand_over(history: History, seat: int | None = None) -> Handover:
    """Leaves a person's seat to a bot, by default that of the person who is to move."""
    turns.require_unfinished(history)
    seat = seat or turns.person_to_move(history)
    if not seat or not turns.is_person(history, seat):
        raise Refusal("not-your-move", _.later("it is not your move"))
    if not takes_a_stand_in(history):
        reason = _.later(
            "a bot takes a seat over only among three or more, if another person plays on, "
            "and not in a tournament"
        )
        raise Refusal("no-stand-in", reason)
    return history.append(Handover(history.position, seat, STAND_IN, time=now()))


def takes_a_stand_in(history: History) -> bool:
    people = sum(player.kind == "person" for player in history.players)
    return len(history.players) > 2 and people > 1 and not history.header.tournament
