"""The questions that every format answers, and what the formats that rank by points share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, Final

from msgspec import Struct
from msgspec.structs import replace

from analytics.catalogue import _
from analytics.results.outcomes import Outcome
from analytics.results.plays import Unplayed
from analytics.results.scoring import Scoring, usual_tiebreaks
from analytics.results.standings import Standing, standings
from analytics.tournament.formats.bracket import Reach, Stage
from analytics.tournament.notes import Note
from analytics.tournament.pairing.rounds import Round
from analytics.tournament.slots import Slot
from analytics.tournament.state import Tournament
from analytics.tournament.terms import Keys
from eventcore import BadInput
from eventcore.translation import Phrase

_ONLY_FOR: Final[dict[str, Phrase]] = {
    "rounds": _.later(
        "rounds: only Swiss has a number of rounds. To play a round robin or a gauntlet"
        " several times, set repeats"
    ),
    "repeats": _.later("repeats: only a round robin or a gauntlet can be played again"),
    "groups": _.later("groups: each group plays a round robin, so leave the format out"),
    "playoff": _.later("playoff: a play-off can only follow a round robin, groups or a Swiss"),
    "third_place": _.later(
        "third_place: only a knockout or a play-off at tables of two has a game for third place"
    ),
}
"""The keys that some formats have no use for, and what to say of each."""

_UNSAID: Final = Keys(game="any")


class Group(Struct, frozen=True):
    name: str
    standings: list[Standing]


class Format(ABC):
    keys: ClassVar[frozenset[str]] = frozenset()
    """The keys in `_ONLY_FOR` that this format accepts."""
    all_meet: ClassVar[bool] = False

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.terms = tournament, tournament.terms

    # Pairing.

    @property
    @abstractmethod
    def length(self) -> int:
        """How many rounds the tournament has when this format is over."""

    @property
    @abstractmethod
    def has_next_round(self) -> bool: ...

    @abstractmethod
    def next_round(self) -> Round: ...

    @property
    def waits_for_results(self) -> bool:
        """Whether the next round is paired only once all games have ended."""
        return True

    @property
    def seats_by_hand(self) -> bool:
        """Whether the next round's tables may be chosen."""
        return False

    @property
    def is_closed(self) -> bool:
        """Whether it is too late to change who takes part, or how many rounds there are."""
        return self.tournament.draw is not None

    def slots_at(self, round: int, table: int) -> list[Slot]:
        """The games of a table that count, whether or not they have been played."""
        return self.tournament.sitting(round, table)

    def slots(self, rounds: Iterable[int] | None = None) -> Iterator[Slot]:
        for round, table in self.tournament.tables(rounds):
            yield from self.slots_at(round, table)

    def check(self, *more_keys: str) -> None:
        """Refuses terms that do not suit this format."""
        for key, refusal in _ONLY_FOR.items():
            is_said = getattr(self.terms, key) != getattr(_UNSAID, key)
            if is_said and key not in self.keys.union(more_keys):
                raise BadInput(str(refusal))

    def _check_tables(self, players: int, smallest: int) -> None:
        seats = self.terms.seats
        if players < smallest:
            raise BadInput(
                _("entrants: {count} cannot fill tables of {seats}", count=players, seats=seats)
            )

    def _check_rivals(self) -> None:
        if self.terms.seats == 1:
            raise BadInput(_("format: in a game for one nobody is paired, so leave the format out"))

    # Ranking.

    @property
    def own_rounds(self) -> range:
        """The rounds of this stage that have been paired so far."""
        return range(1, self.tournament.last_counted + 1)

    @property
    def scoring(self) -> Scoring:
        terms, edition = self.terms, self.tournament.edition
        tiebreaks = terms.tiebreaks if terms.seats > 1 else ("score",)
        if tiebreaks is None:
            tiebreaks = usual_tiebreaks(edition, is_round_robin=self.all_meet)
        return Scoring(terms.worth, tiebreaks, tiebreak_rules=edition)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """The outcomes of the games that give points."""
        ended = filter(None, map(self.tournament.outcome, self.slots(self.own_rounds)))
        aside = {*self.set_aside}
        return [each for each in ended if aside.isdisjoint(each.players)]

    def unplayed(self) -> list[Unplayed]:
        games = self.terms.games_in_a_round
        points = float(self.scoring.points.for_bye) * games
        return [
            Unplayed(name, number, points, "bye", games)
            for number in self.own_rounds
            for name in self.tournament.rounds[number].byes
        ]

    def standings(self) -> list[Standing]:
        return standings(self.outcomes, self.unplayed(), self.terms.names, self.scoring)

    # What only some formats have to show.

    def free(self, round: int) -> Sequence[str]:
        """The players whom the schedule leaves without a table in a round.

        They get no points for it.
        """
        return ()

    @property
    def set_aside(self) -> list[str]:
        """The players whose games give nobody points."""
        return []

    def groups(self) -> list[Group]:
        return []

    def bracket(self) -> list[Stage]:
        return []

    def reached(self) -> dict[str, Reach]:
        return {}

    def notes(self) -> Iterable[Note]:
        return ()

    def misplaced(self, round: int) -> Note | None:
        """A note about anybody who, by a corrected result, should not have reached a round."""
        return None


class League(Format):
    """A format that ranks by points, and that a play-off may follow."""

    @property
    def own_rounds(self) -> range:
        return range(1, self.tournament.draw or self.tournament.last_counted + 1)

    def best_first(self, names: Sequence[str]) -> list[str]:
        """Some players in the order in which they qualify. Those who are level stay as given."""
        ranks = {row.name: row.rank for row in self.standings()}
        return sorted(names, key=ranks.__getitem__)

    def seeded(self, best: Sequence[str]) -> Sequence[str]:
        """The order in which the `best` go into a bracket."""
        return best


def ranked_by(table: Iterable[Standing], key: Callable[[Standing], Any]) -> list[Standing]:
    """Ranks the rows again, with the lowest `key` first."""
    rows, ranks = sorted(table, key=key), dict[Any, int]()
    return [replace(row, rank=ranks.setdefault(key(row), n)) for n, row in enumerate(rows, 1)]
