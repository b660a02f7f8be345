"""What the engine needs of a game's rules. docs/tutorial.md writes a game with them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from eventcore.errors import Refusal
from eventcore.rules.declaring import (
    followed,
    keeping_result,
    methods_for,
    settings_type,
    state_types,
    unmarked,
)
from eventcore.rules.listing import Listing
from eventcore.rules.secrets import Secrecy, keep_secrets
from eventcore.rules.teams import Teams, with_partners
from eventcore.rules.values import Event, Move, Odds, Result, S, Settings
from eventcore.rules.versions import Versions
from eventcore.translation import _


class Rules(Secrecy[S], Versions[S], Listing, ABC):
    """The rules of one game for one number of players, options and components.

    A game needs a `name`, the three abstract methods, a method marked `@decides` for each move
    and one marked `@evolves` for each event. None of them may touch a file, a clock or a random
    source. The bases hold what only some games need.

    An instance is shared by every match with that set-up, so it keeps nothing that changes.
    """

    name: ClassVar[str]

    @abstractmethod
    def empty_table(self) -> S:
        """The position before any event."""

    @abstractmethod
    def to_move(self, state: S) -> int:
        """The seat to move in an unfinished game, or `CHANCE`."""

    @abstractmethod
    def legal(self, state: S) -> Sequence[Move]:
        """The moves that may be made, each once, in a fixed order. It is empty once it is over."""

    # Most games have some of these.

    seat_counts: ClassVar[range] = range(2, 3)
    cooperative = False
    teams: Teams = ()
    """The seats of each team, as in `((1, 3), (2, 4))`. Every seat is in exactly one."""

    options: Settings
    """What the players chose. To have options, write `options: YourOptions` in the class."""
    components: Settings
    """What is in the box, from `components.toml`. Declare its type in the same way."""

    def set_up(self) -> Sequence[Event]:
        """The events that lay the table before the first move."""
        return ()

    def odds(self, state: S) -> Odds:
        """The legal moves with their weights, when chance is to move."""
        raise NotImplementedError(
            f"`to_move` gave 0, which is chance, so {self.name} needs `odds`; seats count from 1"
        )

    def broken_invariants(self, state: S) -> Iterator[str]:
        """A short fixed name for each thing that should always hold and does not."""
        return iter(())

    def check_move(self, state: S, move: Move) -> None:
        """Raises `Refusal` for a move that is not to reach its rule: by default, any illegal one.

        That asks `legal` for each move, so a game whose rules refuse for themselves may check less.
        """
        if move not in self.legal(state):
            raise why_illegal(self, state, move)

    def team_of(self, seat: int) -> tuple[int, ...]:
        """A seat and its partners, if it has any."""
        return with_partners(self.teams, [seat])

    def why_refused(self, state: S, seat: int, move: Move) -> Refusal | None:
        """The reason that a move is illegal, or None to ask the move's rule.

        A reason that is given here costs bots no time, unlike a check in the rule itself.
        """
        return None

    # The engine calls these. They follow from the marked methods, unless a game defines them.

    event_types: ClassVar[tuple[type[Event], ...]] = ()
    options_type: ClassVar[type[Settings]] = Settings
    components_type: ClassVar[type[Settings]] = Settings

    # Names with a single underscore are left for the helpers of games.
    __evolves__: Mapping[type[Event], Callable[..., Any]] = {}

    def decide(self, state: S, move: Move) -> Sequence[Event]:
        """What follows from any of the game's moves. Raises `Refusal` unless it is legal."""
        if state.result:
            raise game_over()
        self.check_move(state, move)
        try:
            rule = self.__decides__[type(move)]
        except KeyError:
            raise unmarked(move) from None
        events: Iterable[Event] = rule(self, state, move)
        return events if type(events) is list else followed(events, state, self.evolve)[0]

    def evolve(self, state: S, event: Event) -> S:
        """The position after an event."""
        try:
            change: Callable[..., S] = self.__evolves__[type(event)]
        except KeyError:
            raise unmarked(event) from None
        return change(self, state, event)

    def waiting(self, state: S) -> Sequence[int]:
        """Who may move now in an unfinished game. Only an `AtOnce` game has several."""
        return (self.to_move(state),)

    def legal_for(self, state: S, seat: int) -> Sequence[Move]:
        """The moves of one of those who are waiting."""
        return self.legal(state)

    def decide_for(self, state: S, seat: int, move: Move) -> Sequence[Event]:
        return self.decide(state, move)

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

    def play_legal(self, state: S, seat: int, move: Move) -> tuple[Sequence[Event], S]:
        """The events and the position after a move that is known to be legal, which saves time."""
        if type(self).decide is Rules.decide and (rule := self.__decides__.get(type(move))):
            return followed(rule(self, state, move), state, self.evolve)
        return (events := self.decide_for(state, seat, move)), self.fold(state, events)

    def __init__(self, players: int, options: Settings, components: Settings) -> None:
        self.seats = range(1, players + 1)
        self.options = options
        self.components = components
        # Python finds an instance's attributes sooner than its class's, and every move needs these.
        self.__decides__, self.__evolves__ = self.__decides__, self.__evolves__

    def __init_subclass__(cls, **keywords: object) -> None:
        super().__init_subclass__(**keywords)
        cls.__decides__ = methods_for(cls, Move)
        cls.__evolves__ = changes = methods_for(cls, Event)
        changes[Result] = keeping_result(changes.get(Result))
        if unlisted := [kind for kind in changes if kind not in (Result, *cls.event_types)]:
            cls.event_types = (*cls.event_types, *unlisted)
        keep_secrets(cls, cls.event_types, others=[*cls.__decides__, *state_types(cls)])
        for name in ("options", "components"):
            if declared := settings_type(cls, name):
                setattr(cls, f"{name}_type", declared)


def why_illegal(game: Rules[S], state: S, move: Move, *seat: int) -> Refusal:
    """The reason that the game or the move's own rule gives, or else a plain one."""
    if reason := game.why_refused(state, seat[0] if seat else game.to_move(state), move):
        return reason
    try:
        followed(game.__decides__[type(move)](game, state, *seat, move), state, game.evolve)
    except Refusal as refusal:
        return refusal
    except Exception:  # A rule may take for granted that its move is legal.
        pass
    return Refusal("not-now", _.later("that is not on offer now"))


def game_over() -> Refusal:
    return Refusal("game-over", _.later("the game is over"))
