"""Spending Time cards, and the free plant for spending the last one in Ed's room."""

from eventcore import Event

from ..components import EDS_ROOM
from ..events import FreePlantEarned, TimeLoss, TimeLost


def lose_time(seat: int, time: int, cards: int, cause: TimeLoss) -> list[Event]:
    """Discards cards unseen from a deck of `time`, or as many as it has."""
    lost = min(cards, time)
    return [TimeLost(seat, lost, cause, time - lost)] if lost else []


def free_plant(seat: int, tile: str, time_before: int, time_after: int) -> list[Event]:
    """The free plant, if a move spends the last card and `tile`, where it ends, is Ed's room."""
    took_last_card = time_before > 0 and time_after <= 0
    return [FreePlantEarned(seat)] if took_last_card and tile == EDS_ROOM else []
