"""The keys of a tournament, as its file has them and as its folder remembers them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Final, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from analytics.catalogue import _
from analytics.results.scoring import Edition, Points, Tiebreak, Worth
from analytics.tournament.pairing.rounds import Away
from eventcore import Settings
from eventcore.log.records import ChanceMode, Player, UndoPolicy
from eventcore.rules.values import Seat

MAX_ENTRANTS: Final = 2_000

Elo = Annotated[float, Meta(ge=-1000, le=1000)]
Risk = Annotated[float, Meta(gt=0, lt=0.5)]
RoundNumber = Annotated[int, Meta(ge=1)]


class Sprt(Settings, frozen=True):
    elo0: Elo
    elo1: Elo
    alpha: Risk = 0.05
    beta: Risk = 0.05
    model: Literal["logistic", "normalized"] = "logistic"

    def __post_init__(self) -> None:
        if self.elo0 >= self.elo1:
            raise ValueError(_("elo1 must be greater than elo0"))


class Adjustable(Settings, frozen=True, kw_only=True):
    """The keys that may change once a tournament has begun."""

    rounds: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    repeats: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    playoff: Annotated[int, Meta(ge=2, le=MAX_ENTRANTS)] | None = None
    third_place: bool = False
    fewest_seats: Seat | None = None
    points: tuple[Worth, ...] | Points = ()
    tiebreaks: tuple[Tiebreak, ...] | None = None
    tiebreak_rules: Edition | None = None
    """By default, this is the edition that was in force when the tournament began."""

    @property
    def worth(self) -> Points:
        return self.points if isinstance(self.points, Points) else Points(places=self.points)


class Keys(Adjustable, frozen=True, kw_only=True):
    """docs/tournaments.md describes each."""

    game: Annotated[str, Meta(min_length=1, max_length=200)]
    installed: bool = True
    format: Literal["round-robin", "gauntlet", "swiss", "knockout"] = "round-robin"
    groups: Annotated[int, Meta(ge=1, le=26)] = 1
    name: Annotated[str, Meta(max_length=200)] = ""
    seed: str | int = "tournament"
    seeded: bool = False
    replays: Annotated[int, Meta(ge=0, le=100)] = 2
    chance: ChanceMode = "seeded"
    undo: UndoPolicy = "safe"
    hints: bool = True
    options: dict[str, Any] = {}
    tags: dict[str, str] = {}
    withdrawn: list[str] = []
    sprt: Sprt | None = None


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """An entrant. A command may hold a secret, and folders get shared, so only its hash is kept."""

    player: Player
    command: str | None = None


class Terms(Keys, frozen=True, kw_only=True, dict=True):
    """Everything needed to run and show a tournament, except the commands of external bots."""

    entrants: list[Entry]
    seats: int
    components: dict[str, Any]
    cooperative: bool = False
    absent: dict[str, list[RoundNumber]] = {}

    @cached_property
    def entries(self) -> dict[str, Entry]:
        return {entry.player.name: entry for entry in self.entrants}

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(entry.player.name for entry in self.entrants)

    @cached_property
    def people(self) -> frozenset[str]:
        return frozenset(e.player.name for e in self.entrants if e.player.kind == "person")

    @property
    def adjustable(self) -> Adjustable:
        return Adjustable(**{key: getattr(self, key) for key in Adjustable.__struct_fields__})

    @property
    def smallest_table(self) -> int:
        return self.fewest_seats or self.seats

    @property
    def games_in_a_round(self) -> int:
        """If people take part, a table of bots counts as one game, as a table of people does."""
        return 1 if self.people else self.seats

    def away(self, round: int) -> dict[str, Away]:
        """The players who do not play in a round, each with the reason."""
        absent = [name for name, rounds in self.absent.items() if round in rounds]
        away: dict[str, Away] = dict.fromkeys(absent, "absent")
        away.update(dict.fromkeys(self.withdrawn, "withdrew"))
        return away

    def renamed(self, names: Mapping[str, str]) -> Self:
        def now(name: str) -> str:
            return names.get(name, name)

        return replace(
            self,
            entrants=[
                replace(entry, player=replace(entry.player, name=now(entry.player.name)))
                for entry in self.entrants
            ],
            withdrawn=[*map(now, self.withdrawn)],
            absent={now(name): rounds for name, rounds in self.absent.items()},
        )
