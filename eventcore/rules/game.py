"""The game protocol: all that the engine knows about any game."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Final, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from eventcore.language import Phrase

if TYPE_CHECKING:
    from rich.text import Text

CHANCE: Final = 0
"""The mover that draws cards and rolls dice. Seats count from 1."""

MAX_SEATS: Final = 16

# Events come from strangers' logs, so their numbers are bounded as they are read.
Seat = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
Count = Annotated[int, Meta(ge=0, le=10_000)]

ResultKind = Literal["win", "draw", "nobody"]

Names = Mapping[int, str]
"""Each seat's name, safe to print."""


class Move(Struct, frozen=True, cache_hash=True):
    """What a player or chance does. Its canonical text is its tag, then its fields."""

    def __str__(self) -> str:
        return _text_of(self)


@lru_cache(maxsize=10_000)
def _text_of(move: Move) -> str:
    return " ".join(map(str, (move.__struct_config__.tag, *msgspec.structs.astuple(move))))


# The underscore sorts first, so a key-sorted line starts with its tag: easier to read, and
# quicker to decode.
class Event(Struct, frozen=True, gc=False, forbid_unknown_fields=True, tag_field="_type"):
    """A past-tense fact with its consequences spelled out. Give each one an explicit tag."""


class Result(Event, frozen=True, tag="game-ended"):
    """The last event of every game. Only a `win` has winners."""

    kind: ResultKind
    winners: tuple[Seat, ...] = ()


class State(Struct, frozen=True, gc=False, kw_only=True):
    """A position. It holds no secret: what nobody has seen is drawn when somebody sees it."""

    result: Result | None = None


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """Base of a game's options and components, and of a bot's settings."""


class Odds(Struct, frozen=True):
    """What chance may draw from one named source, with a whole-number weight for each move."""

    source: str
    moves: Sequence[Move]
    weights: Sequence[int]


S = TypeVar("S", bound=State)


class Game(ABC, Generic[S]):
    """The rules of one game for one number of players, options and components.

    An instance is shared by every match with that set-up, so it keeps lookup tables and nothing
    that changes. `legal`, `decide` and `evolve` touch no file, clock or random source.

    Files beside the subclass's module complete it, all optional: `components.toml`, `rules.md`
    and its translations such as `rules.es.md`, and the SQL in `sql/`.
    """

    name: ClassVar[str]
    title: ClassVar[str | Phrase]
    seat_counts: ClassVar[range] = range(2, 3)
    event_types: ClassVar[tuple[type[Event], ...]]
    options_type: ClassVar[type[Settings]] = Settings
    components_type: ClassVar[type[Settings]] = Settings

    rules_version: ClassVar[int] = 1
    """Goes up when a fix changes what `legal` or `decide` answer."""

    formalities: ClassVar[frozenset[Move]] = frozenset()
    """Moves that `play` makes for a person who has no other choice, such as ending the turn."""

    turn_event: ClassVar[type[Event] | None] = None
    """The event that starts a turn. Without one, a turn lasts while the same seat moves."""

    ascii_glyphs: ClassVar[Mapping[str, str]] = {}
    """An ASCII character for each of the board's own symbols."""

    cooperative = False

    def __init__(self, players: int, options: Settings, components: Settings) -> None:
        self.seats = range(1, players + 1)
        self.options = options
        self.components = components

    # The rules.

    @abstractmethod
    def all_moves(self) -> Iterable[Move]:
        """Every move that is legal in some position, chance's included."""

    @abstractmethod
    def empty_table(self) -> S:
        """The state before any event."""

    def set_up(self) -> Sequence[Event]:
        """The events that lay the table before the first move."""
        return ()

    @abstractmethod
    def to_move(self, state: S) -> int:
        """The seat to move in an unfinished game, or `CHANCE`."""

    @abstractmethod
    def legal(self, state: S) -> Sequence[Move]:
        """The moves that `decide` accepts, each once, in a fixed order. Empty once it is over."""

    def odds(self, state: S) -> Odds:
        """The legal moves with their weights, when chance is to move."""
        raise NotImplementedError(f"{self.name} lets chance move, so it must define `odds`")

    @abstractmethod
    def decide(self, state: S, move: Move) -> Sequence[Event]:
        """What follows from one of `all_moves`. Raises `Refusal` unless it is legal."""

    @abstractmethod
    def evolve(self, state: S, event: Event) -> S:
        """The state after an event. It decides nothing, so old logs outlive a change of rules."""

    def broken_invariants(self, state: S) -> Iterator[str]:
        """A short fixed name for each thing that should always hold and does not."""
        return iter(())

    # For people.

    @abstractmethod
    def draw(self, state: S, names: Names) -> "Text":
        """The board, at most 80 columns wide."""

    def picture(self, state: S, names: Names) -> str | None:
        """The board as an SVG element, for the browser replay."""
        return None

    def view(self, state: S) -> dict[str, Any]:
        """The position as JSON for other programs, which rely on its fields staying."""
        fields: dict[str, Any] = msgspec.to_builtins(state, order="deterministic")
        del fields["result"]
        return fields

    @abstractmethod
    def narrate(self, event: Event, names: Names) -> str:
        """An event as a plain sentence."""

    def describe(self, state: S, move: Move) -> str:
        """What a legal move would do, in a few words for the menu."""
        return ""

    def describe_group(self, state: S, words: Sequence[str]) -> str:
        """The same for all the legal moves that start with `words`, when the menu asks in steps."""
        return ""

    def attempt(self, move: Move) -> str:
        """The words that finish "You can't …" when the move is refused."""
        return str(move)

    def local_words(self) -> Mapping[str, str]:
        """What players of the current language see, and may type, for words of move texts."""
        return {}

    # For bots.

    def evaluate(self, state: S) -> Sequence[float] | None:
        """Each seat's expected score in an unfinished game, as an estimate from 0 to 1."""
        return None

    def appeal(self, state: S, move: Move) -> float:
        """How much `greedy` likes a legal move. By default, how it leaves the mover's prospects."""
        after = self.after(state, move)
        prospects = self.scores(after.result) if after.result else self.evaluate(after)
        return prospects[self.to_move(state) - 1] if prospects else 1 / len(self.seats)

    def observe(self, state: S, seat: int) -> Sequence[float] | None:
        """The position as a fixed count of numbers from a seat's side, for learning agents."""
        return None

    # Derived from the above.

    def fold(self, state: S, events: Iterable[Event]) -> S:
        for event in events:
            state = self.evolve(state, event)
        return state

    def start(self) -> S:
        """The position before the first move."""
        return self.fold(self.empty_table(), self.set_up())

    def after(self, state: S, move: Move) -> S:
        return self.fold(state, self.decide(state, move))

    def scores(self, result: Result) -> Sequence[float]:
        """What a result is worth to each seat: 1 for a win, an equal share of a draw, else 0."""
        if result.kind == "draw":
            return [1 / len(self.seats)] * len(self.seats)
        return [float(seat in result.winners) for seat in self.seats]

    @cached_property
    def moves_by_text(self) -> Mapping[str, Move]:
        return {str(move): move for move in self.all_moves()}

    @classmethod
    def folder(cls) -> Path:
        """Where the game keeps its files. A subclass, such as a variant, inherits its parent's."""
        root = [each for each in cls.__mro__ if "name" in vars(each)][-1]
        return Path(inspect.getfile(root)).parent


AnyGame = Game[Any]
