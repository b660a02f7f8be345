"""An event-sourced board game engine. What `__all__` lists is public; see docs/python-api.md."""

from eventcore.bot import Bot, Turn
from eventcore.crash import Crashed
from eventcore.errors import BadInput, EventcoreError, Forfeit, Refusal
from eventcore.game import (
    CHANCE,
    Count,
    Event,
    Game,
    Move,
    Names,
    Odds,
    Result,
    Seat,
    Settings,
    State,
)
from eventcore.history import History
from eventcore.language import Catalogue
from eventcore.match import Match
from eventcore.setup import load_game
from eventcore.version import VERSION as __version__

__all__ = [
    "CHANCE",
    "BadInput",
    "Bot",
    "Catalogue",
    "Count",
    "Crashed",
    "Event",
    "EventcoreError",
    "Forfeit",
    "Game",
    "History",
    "Match",
    "Move",
    "Names",
    "Odds",
    "Refusal",
    "Result",
    "Seat",
    "Settings",
    "State",
    "Turn",
    "__version__",
    "load_game",
]
