"""The bot protocol."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from eventcore.log.records import MoveRecord
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Move, Settings

if TYPE_CHECKING:
    from random import Random


class Turn(Struct, frozen=True):
    """All that a bot may know when it is asked for a move. The game's seed is not part of it."""

    game: AnyGame
    state: Any
    seat: int
    legal: Sequence[Move]
    moves: Sequence[MoveRecord]
    luck: int
    """Derived one way from the seed, the seat and the move number."""

    def random(self) -> "Random":
        """A generator that makes the bot's choice reproducible."""
        from random import Random  # Most commands ask no bot, and should not wait for it.

        return Random(self.luck)


class Bot(ABC):
    """Plays one seat of one game."""

    name: ClassVar[str]
    settings_type: ClassVar[type[Settings]] = Settings

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @abstractmethod
    def choose(self, turn: Turn) -> Move:
        """One of `turn.legal`. A bot that cannot go on raises `Forfeit`."""

    def close(self) -> None:  # noqa: B027
        """Called when the bot is no longer needed, to release what it holds."""
