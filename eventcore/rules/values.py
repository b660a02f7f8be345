"""The values that every game is made of. All are frozen."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Annotated, Final, Literal, Self, TypeVar, dataclass_transform

import msgspec
from msgspec import Meta, Struct, field

from eventcore.rules.teams import Teams, team_numbers

CHANCE: Final = 0
"""The mover that draws cards and rolls dice. Seats count from 1."""

SPECTATOR: Final = 0
"""Sees what a seat that holds nothing would."""

MAX_SEATS: Final = 16

# Events come from strangers' logs, so their numbers are bounded as they are read.
Seat = Annotated[int, Meta(ge=1, le=MAX_SEATS), "seat"]  # Unlike another number from 1 to 16.
Count = Annotated[int, Meta(ge=0, le=10_000)]
Score = Annotated[int, Meta(ge=-(10**9), le=10**9)]

ResultKind = Literal["win", "draw", "nobody"]

Names = Mapping[int, str]
"""Each seat's name, safe to print."""


def _tag_from(class_name: str) -> str:
    """`TurnBegan` is `turn-began`."""
    return re.sub("(?<=[a-z0-9])(?=[A-Z])", "-", class_name.rpartition(".")[2]).lower()


# msgspec passes `frozen` on to subclasses. This tells type checkers so.
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class _Value(Struct, frozen=True): ...


class Move(_Value, cache_hash=True, tag=_tag_from):
    """What a player or chance does. Its text is its tag and then its fields, as in `mark b2`.

    The tag comes from the name of the class, unless the class is given a `tag`. Fields at the end
    that are None are left out.
    """

    def __str__(self) -> str:
        return _text_of(self)


@lru_cache(maxsize=10_000)
def _text_of(move: Move) -> str:
    words = [move.__struct_config__.tag, *msgspec.structs.astuple(move)]
    return " ".join(map(str, words[: len(words) - _absent(move)]))


def _absent(move: Move) -> int:
    return len([*takewhile(lambda value: value is None, msgspec.structs.astuple(move)[::-1])])


def left_out(move: Move) -> str:
    """What its text would end with, if the fields that are None were written too."""
    return " None" * _absent(move) if type(move).__str__ is Move.__str__ else ""


def unchecked_text(move: object) -> str:
    """`str` without the cache, where `bid 7.0` would become the text of its equal, `bid 7`."""
    is_cached = type(move).__str__ is Move.__str__
    return _text_of.__wrapped__(move) if is_cached else str(move)


# The underscore sorts first, so a key-sorted line starts with its tag: easier to read, and
# quicker to decode.
class Event(_Value, gc=False, forbid_unknown_fields=True, tag_field="_type", tag=_tag_from):
    """A fact in the past tense, with its consequences spelled out.

    Logs store its tag, so give a class that you rename the `tag` that its old name made.
    """


class Result(Event, tag="game-ended", omit_defaults=True, repr_omit_defaults=True):
    """The last event of every game. Only a `win` has winners. `scores`, if any, are by seat."""

    kind: ResultKind
    # A factory keeps `winners` in the log even when it is empty, as format 1 has it.
    winners: tuple[Seat, ...] = field(default_factory=lambda: ())
    scores: tuple[Score, ...] = ()

    @classmethod
    def of_scores(cls, scores: Iterable[int], *, lowest_wins: bool = False) -> Self:
        """Those with the best score win, unless everybody has it."""
        scores = tuple(scores)
        best = min(scores) if lowest_wins else max(scores)
        winners = tuple(seat for seat, score in enumerate(scores, 1) if score == best)
        return (
            cls("draw", (), scores)
            if len(winners) == len(scores) > 1
            else cls("win", winners, scores)
        )

    @classmethod
    def of_teams(cls, teams: Teams, scores: Iterable[int], *, lowest_wins: bool = False) -> Self:
        """From a score for each team, in the order of `teams`. Each player gets their team's."""
        if len(scores := tuple(scores)) != len(teams):
            raise ValueError(f"{len(teams)} teams need one score each, and {scores} were given")
        return cls.of_scores((scores[n - 1] for n in team_numbers(teams)), lowest_wins=lowest_wins)

    @classmethod
    def together(cls, seats: Sequence[int], score: int, *, has_won: bool) -> Self:
        """The end of a cooperative game, in which everybody has the one score."""
        scores = (score,) * len(seats)
        return cls("win", tuple(seats), scores) if has_won else cls("nobody", (), scores)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, such as 1, 2, 2, 4, if there are scores."""
        return places(self.winners, self.scores)


def places(winners: Collection[int], scores: Sequence[float]) -> tuple[int, ...]:
    """Winners come first, whatever broke their tie, and the others by their scores."""
    sign = -1 if is_lower_better(winners, scores) else 1
    merits = [(True, 0) if n in winners else (False, sign * s) for n, s in enumerate(scores, 1)]
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def is_lower_better(winners: Collection[int], scores: Sequence[float]) -> bool:
    """It is if the winners all have the lowest score, and somebody has a higher one."""
    won = {scores[seat - 1] for seat in winners if seat <= len(scores)}
    return bool(won) and won == {min(scores)} != {max(scores)}


class State(_Value, gc=False, kw_only=True):
    """A position. What nobody has seen is not in it: a card is drawn when somebody sees it."""

    result: Result | None = None


S = TypeVar("S", bound=State)
T = TypeVar("T")


class Settings(_Value, forbid_unknown_fields=True):
    """Base of a game's options and components, and of a bot's settings."""


class Odds(Struct, frozen=True):
    """What chance may draw from one named source, with a whole-number weight for each move."""

    source: str
    moves: Sequence[Move]
    weights: Sequence[int]


def for_seat(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """A tuple that has a value for each seat, with that of one seat replaced."""
    return (*values[: seat - 1], value, *values[seat:])
