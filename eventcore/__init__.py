"""An event-sourced board game engine. What `__all__` lists is public; see docs/python-api.md."""

from eventcore.bots.protocol import Bot, Turn
from eventcore.errors import BadInput, Endless, EventcoreError, Forfeit, Refusal
from eventcore.language import Catalogue
from eventcore.log.crash import Crashed
from eventcore.log.history import History
from eventcore.play.match import Match
from eventcore.play.setup import load_game
from eventcore.rules.at_once import AtOnce
from eventcore.rules.dice import Dice, Die, deck_odds, without
from eventcore.rules.game import Game
from eventcore.rules.many import MoveRange
from eventcore.rules.rules import Rules
from eventcore.rules.values import (
    CHANCE,
    SPECTATOR,
    Count,
    Event,
    Move,
    Names,
    Odds,
    Result,
    Seat,
    Settings,
    State,
)
from eventcore.version import VERSION as __version__

__all__ = [
    "CHANCE",
    "SPECTATOR",
    "AtOnce",
    "BadInput",
    "Bot",
    "Catalogue",
    "Count",
    "Crashed",
    "Dice",
    "Die",
    "Endless",
    "Event",
    "EventcoreError",
    "Forfeit",
    "Game",
    "History",
    "Match",
    "Move",
    "MoveRange",
    "Names",
    "Odds",
    "Refusal",
    "Result",
    "Rules",
    "Seat",
    "Settings",
    "State",
    "Turn",
    "__version__",
    "deck_odds",
    "load_game",
    "without",
]
