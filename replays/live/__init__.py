"""A game that people are playing, for every front end alike."""

from eventcore.play.amending import Amendment
from replays.live.game import LiveGame
from replays.live.request import ANYBODY, Request
from replays.live.situation import Situation

__all__ = ["ANYBODY", "Amendment", "LiveGame", "Request", "Situation"]
