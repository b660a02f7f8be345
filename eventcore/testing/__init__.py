"""Tests that any game can use. What `__all__` lists is public; see docs/python-api.md."""

from eventcore.testing.properties import check_game
from eventcore.testing.released import check_released_logs
from eventcore.testing.scenario import Scenario, given

__all__ = ["Scenario", "check_game", "check_released_logs", "given"]
