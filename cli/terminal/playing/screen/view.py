"""What the screen holds in every mode, and what a mode is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

from rich.text import Text

from cli.terminal.playing.menu import Menu
from cli.terminal.playing.screen.line import Line
from cli.terminal.playing.tables.table import Order, Sight
from cli.terminal.transcript import Teller
from eventcore import History, Move
from eventcore.present import narration
from eventcore.safe_text import printable
from replays.debug.watch import Watch

Keys = Sequence[tuple[str, str]]
"""Keys and what they do, the most useful first. Those that do not fit are left out."""


class Index(Teller):
    """All that takes a pass over the whole game, so that no key has to make one."""

    @cached_property
    def turn_starts(self) -> list[int]:
        return narration.turn_starts(self.history)


class View:
    """It lasts as long as the same side is shown, so nothing in it reaches the next player."""

    def __init__(self, sight: Sight, *, is_replay: bool) -> None:
        self.sight = sight
        self.index = Index(sight.history)
        self.is_replay = is_replay
        self.notices: list[Text] = []
        self.tips: dict[str, str] = {}
        self.is_story_open = False
        self.shows_undone = False
        self.shows_changes = False
        self.watch: Watch | None = None
        self.scroll = 0
        """How many rows of a board that does not fit are above the window."""

    @property
    def history(self) -> History:
        return self.sight.history

    @property
    def last(self) -> int:
        return len(self.history.moves)

    def say(self, text: str, style: str = "yellow") -> None:
        self.notices.append(Text(printable(text), style))


class Mode(ABC):
    """What keys mean for now, and what the screen shows for it."""

    line: Line | None = None
    menu: Menu | None = None
    chosen: int | None = None
    """The menu's entry that the arrows, or the line, have picked."""

    def __init__(self, view: View) -> None:
        self.view = view

    @abstractmethod
    def press(self, key: str) -> "Mode | Order | None":
        """The next mode, or an order. It may raise a `Refusal`, which is shown."""

    @abstractmethod
    def label(self) -> Text:
        """What stands before the line."""

    @abstractmethod
    def keys(self) -> Keys: ...

    @property
    def past(self) -> int | None:
        """The position on show, unless that is the game as it goes on."""
        return None

    @property
    def move(self) -> Move | None:
        """The move to show on the board."""
        return None

    def after(self, order: Order) -> "Mode | None":
        """Where to go once its order has been carried out. None is back to the game."""
        return None


def key_list(keys: Keys, width: int) -> Text:
    line = Text()
    for key, meaning in keys:
        item = Text.assemble("  " * bool(line), (key, "bold cyan"), " ", (meaning, "dim"))
        if line.cell_len + item.cell_len <= width:
            line += item
    return line
