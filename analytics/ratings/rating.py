"""What a rating is: its scale, its interval, and how many players can have one."""

from collections.abc import Sequence
from math import log
from typing import Final, Literal

from msgspec import Struct

from analytics.catalogue import _
from analytics.ratings.ranking import Anchor
from eventcore import BadInput

MODEL: Final = _.later(
    "Bradley–Terry on the logistic Elo scale: 400 points are odds of 10 to 1."
    " Each two rivals at a table count as a game, won by the better placed"
)
ELO: Final = 400 / log(10)
MAX_PLAYERS: Final = 10_000

Flag = Literal["won-all", "lost-all", "above", "below", "unbounded"]


class Rating(Struct):
    """`score` is the share of pairwise points. `los` is against the next player of the `group`."""

    name: str
    games: int
    score: float
    variant: str
    group: int
    flag: Flag | None = None
    elo: float | None = None
    low: float | None = None
    high: float | None = None
    los: float | None = None
    is_provisional: bool = False
    """They have too few games to be ranked. Their games count for the others all the same."""


class SeatTerm(Struct, frozen=True):
    """What going first is worth. It is null if the results do not bound it."""

    variant: str
    elo: float | None = None
    low: float | None = None
    high: float | None = None


class Ratings(Struct, frozen=True):
    variant: str
    players: list[Rating]
    first_seat: SeatTerm | None = None
    min_games: int = 1
    anchor: Rating | None = None
    """The ratings and intervals of this player's group are measured from theirs."""


def check_anchor(rated: Sequence[Ratings], anchor: Anchor | None) -> None:
    """An anchor need not have played every title, but must have a rating in one."""
    if anchor and rated and not any(each.anchor for each in rated):
        raise anchor.missing_from(player.name for each in rated for player in each.players)


def check_size(players: int) -> None:
    if players > MAX_PLAYERS:
        raise BadInput(
            _(
                "{players:,} players are past the limit of {limit:,} for ratings; choose "
                "fewer games, as with --since, or use --ladder",
                players=players,
                limit=MAX_PLAYERS,
            )
        )
