"""A game that people are playing, for every front end alike."""

from replays.live.game import Amendment, LiveGame, Situation
from replays.live.request import ANYBODY, Request

__all__ = ["ANYBODY", "Amendment", "LiveGame", "Request", "Situation"]
