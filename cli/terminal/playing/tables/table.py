"""What the screen and the dialogue can ask of a game, wherever it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from cli.catalogue import _
from eventcore import History, Move
from eventcore.log.records import Record

Wait = Literal["move", "others", "resume", "keyboard", "answer", "nothing"]
"""What the game waits for: a move from here, bots or other seats, leave to go on, the next player
to take the keyboard, a yes or a no, or nothing because it is over or only replayed."""


class Sight(Struct, frozen=True, kw_only=True):
    """All that whoever is at the keyboard may see and do now. Nothing else is ever shown."""

    history: History
    """While the game holds secrets, this is only their side of it."""
    waits_for: Wait
    can: frozenset[str]
    """Which of the words that change the game are worth offering. `return` is the redo of an
    abandoned line, and `decline` withdraws one's own request."""
    position: str | None = None
    """Names the position in an order that answers it. It must not be shown."""
    question: str = ""
    """Names another seat's request in the same way, for a yes or a no."""
    mover: int | None = None
    legal: Sequence[Move] = ()
    news: Sequence[Record | str] = ()
    """What has happened since the last sight, apart from what an `Outcome` has told."""
    standing: Sequence[str] = ()
    """What must stay in view, such as a request that the table has yet to agree to."""
    trouble: Exception | None = None
    """Why the game cannot go on."""

    @property
    def is_private(self) -> bool:
        """Whether a list of the moves would show a secret. Only a pipe moves without seeing."""
        return bool(self.mover) and self.history.header.side not in (None, self.mover)


class Order(Struct, frozen=True):
    word: str
    """One of `commands.COMMANDS`, or `move`, `resume`, `keyboard`, `agree`, `decline`, `fork`
    or `correct`. That is `amend` for moves that were picked from a menu, one on each line."""
    text: str = ""
    """The move, or the note."""
    n: int | None = None
    """The position to undo to, note or fork at, or the abandoned line to redo."""
    moves: range = range(0)
    """The moves to amend."""
    is_sure: bool = False


class Outcome(Struct, frozen=True):
    said: Sequence[str] = ()
    question: str = ""
    """If there is one, nothing was done. After a yes, the order is given again as `is_sure`."""
    advised: Move | None = None
    """The best move of a hint."""
    choices: Sequence[Move] = ()
    """How a corrected turn could go on, so that the later turns need not be dropped."""
    table: "Table | None" = None
    """The new game that takes this one's place."""


class Table(ABC):
    """One thread may `step` and `catch_up` while another gives orders."""

    is_replay = False

    @abstractmethod
    def look(self) -> Sight: ...

    @abstractmethod
    def do(self, order: Order, sight: Sight) -> Outcome:
        """Carries out an order that was given in view of `sight`, or raises."""

    def step(self) -> bool:
        """Plays on by itself until there is something new to see. False if it waits for people."""
        return False

    def catch_up(self) -> bool:
        """Takes in what others have done, and says whether there was anything."""
        return False

    def in_turn(self, typed: str, play: Callable[[], None], show: Callable[[], None]) -> None:
        """Calls `play` when the time has come for a piped move, and `show` as the game goes on."""
        play()

    def explain(self, error: Exception) -> str:
        return str(error)

    def blame(self, error: Exception) -> str:
        """What to show in place of something that the game's own code failed to draw."""
        return _("This cannot be drawn: {error}", error=type(error).__name__)

    def welcome(self) -> Sequence[str]:
        return ()

    def leave(self) -> Sequence[str]:
        """Lets go of the game, and says where it is and how to go on."""
        return ()


def confirm_resigning(name: str = "") -> Outcome:
    said = [_("{name} would give up.", name=name)] if name else []
    return Outcome(said, _("Resigning cannot be undone. Type yes to resign: "))
