"""A game that people are playing, for every front end alike."""

from replays.live.game import LiveGame, Situation
from replays.live.request import ANYBODY, Request

__all__ = ["ANYBODY", "LiveGame", "Request", "Situation"]
