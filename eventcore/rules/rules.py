"""What the engine needs of a game's rules. This is all that an author has to write."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, ClassVar, Generic, TypeVar

from eventcore.errors import BadInput
from eventcore.language import _
from eventcore.rules.many import MANY, ParsedMoves, spread
from eventcore.rules.values import Event, Move, Odds, Settings, State

S = TypeVar("S", bound=State)


class Rules(ABC, Generic[S]):
    """The rules of one game for one number of players, options and components.

    An instance is shared by every match with that set-up, so it keeps nothing that changes, and
    what it keeps and hands out is a tuple. `legal`, `decide` and `evolve` touch no file, clock or
    random source.
    """

    name: ClassVar[str]
    seat_counts: ClassVar[range] = range(2, 3)
    event_types: ClassVar[tuple[type[Event], ...]]
    options_type: ClassVar[type[Settings]] = Settings
    components_type: ClassVar[type[Settings]] = Settings

    rules_version: ClassVar[int] = 1
    """Goes up when a fix changes what `legal` or `decide` answer."""

    cooperative = False

    def __init__(self, players: int, options: Settings, components: Settings) -> None:
        self.seats = range(1, players + 1)
        self.options = options
        self.components = components

    def all_moves(self) -> Iterable[Move]:
        """Every move that is legal in some position, chance's included.

        Those that `read_unlisted_move` reads may be left out.
        """
        if not has_parser(self):
            raise BadInput(
                _(
                    "{name} does not define `all_moves`, or `read_unlisted_move` in its place",
                    name=self.name,
                )
            )
        return ()

    def read_unlisted_move(self, text: str) -> Move | None:
        """For moves that are too many to list: the one that a text stands for, legal or not.

        None, a `ValueError` and a `LookupError` all say that it stands for none.
        """
        return None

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
        raise NotImplementedError(
            f"`to_move` gave 0, which is chance, so {self.name} needs `odds`; seats count from 1"
        )

    @abstractmethod
    def decide(self, state: S, move: Move) -> Sequence[Event]:
        """What follows from any of the game's moves. Raises `Refusal` unless it is legal."""

    @abstractmethod
    def evolve(self, state: S, event: Event) -> S:
        """The state after an event. It decides nothing, so old logs outlive a change of rules."""

    def broken_invariants(self, state: S) -> Iterator[str]:
        """A short fixed name for each thing that should always hold and does not."""
        return iter(())

    # For a game with secrets. docs/secrets.md has an example.

    reveals: ClassVar[tuple[type[Event], ...]] = ()
    """The events that tell a seat what was hidden from it. Safe undo stops at them."""

    def as_seen(self, event: Event, seat: int, state: S) -> Event | None:
        """An event as a seat or a `SPECTATOR` sees it, in the whole position before it.

        None hides it altogether. A seat's position is the fold of these, and is all that it gets.
        """
        return event

    def hidden_move(self, move: Move) -> str:
        """What a seat is told of another's move, when it does not see all that followed."""
        return "?"

    # For logs that an earlier version wrote. docs/versions.md has examples.

    def read_older(self, event: dict[str, Any], rules: int, state: S) -> Sequence[Event] | None:
        """What a stored event, in the position before it, means today. None if it is unchanged.

        It is asked of each event that is none of today's, and of all that a `rules_version` below
        today's wrote.
        """
        return None

    @classmethod
    def read_older_set_up(cls, options: dict[str, Any], components: dict[str, Any]) -> None:
        """Brings a stored set-up up to date, in place. A new field with a default needs none."""
        return

    # Derived from the above.

    def fold(self, state: S, events: Iterable[Event]) -> S:
        for event in events:
            state = self.evolve(state, event)
        return state

    def start(self) -> S:
        """The position before the first move."""
        return self.fold(self.empty_table(), self.set_up())

    def after(self, state: S, move: Move) -> S:
        for event in self.decide(state, move):  # Not by `fold`: search spends its time here.
            state = self.evolve(state, event)
        return state

    @cached_property
    def moves_by_text(self) -> Mapping[str, Move]:
        listed = MappingProxyType({str(move): move for move in self.all_moves()})
        return ParsedMoves(listed, self.read_unlisted_move) if has_parser(self) else listed

    def __getstate__(self) -> dict[str, Any]:
        # A read-only mapping cannot be pickled, and is made again when it is needed.
        return {name: value for name, value in vars(self).items() if name != "moves_by_text"}


# These are not methods, so that they take no name that a game may have for a helper of its own.


def has_secrets(game: Rules[S]) -> bool:
    return type(game).as_seen is not Rules.as_seen


def has_parser(game: Rules[S]) -> bool:
    return type(game).read_unlisted_move is not Rules.read_unlisted_move


def shortlist(game: Rules[S], legal: Sequence[Move], most: int = MANY) -> Sequence[Move]:
    """The legal moves to offer or weigh: all, unless the game has a parser and too many."""
    return spread(legal, most) if has_parser(game) else legal
