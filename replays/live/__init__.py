"""A game that people are playing, for every front end alike."""

from eventcore.play.amending import Amendment
from replays.live.game import LiveGame, Situation
from replays.live.request import ANYBODY, Request

__all__ = ["ANYBODY", "Amendment", "LiveGame", "Request", "Situation"]
