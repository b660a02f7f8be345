"""An event-sourced board game engine. What `__all__` lists is public; see docs/python-api.md."""

from eventcore.bots.protocol import Bot, Turn
from eventcore.errors import BadInput, Endless, EventcoreError, Forfeit, Refusal
from eventcore.log.crash import Crashed
from eventcore.log.history import History
from eventcore.play.match import Match
from eventcore.play.setup import load_game
from eventcore.rules.at_once import AtOnce
from eventcore.rules.declaring import Events, decides, evolves
from eventcore.rules.dice import Dice, Die, deck_odds, hand_without, without
from eventcore.rules.game import Game
from eventcore.rules.many import MoveRange
from eventcore.rules.rules import Rules
from eventcore.rules.secrets import EVERYBODY, HiddenFrom, Secret, SeenBy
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
    for_seat,
)
from eventcore.translation import Catalogue
from eventcore.version import VERSION as __version__

__all__ = [
    "CHANCE",
    "EVERYBODY",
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
    "Events",
    "Forfeit",
    "Game",
    "HiddenFrom",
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
    "Secret",
    "SeenBy",
    "Settings",
    "State",
    "Turn",
    "__version__",
    "decides",
    "deck_odds",
    "evolves",
    "for_seat",
    "hand_without",
    "load_game",
    "without",
]
