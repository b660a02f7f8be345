"""Two stages in one tournament: a league, and then a play-off among its best."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Final

from msgspec.structs import replace

from analytics.catalogue import _
from analytics.results.outcomes import Outcome
from analytics.results.plays import Unplayed
from analytics.results.scoring import Scoring
from analytics.results.standings import Standing, standings
from analytics.tournament.formats.base import Format, Group, League, ranked_by
from analytics.tournament.formats.bracket import Reach, Stage
from analytics.tournament.formats.knockout import Knockout
from analytics.tournament.notes import Note, QualifiedByEntry, QualifiedWrongly
from analytics.tournament.pairing.rounds import Round
from analytics.tournament.slots import Slot
from eventcore import BadInput

_RECORD: Final = ("points", "games", "wins", "draws", "losses", "nobody", "forfeits", "byes")
"""The figures that a play-off adds to. The tie-breaks stay as the league left them."""


class _PlayOff(Knockout):
    def __init__(self, league: League) -> None:
        super().__init__(league.tournament)
        self.league = league

    @cached_property
    def contenders(self) -> list[str]:
        """The players who can qualify.

        Anybody who is away at the draw gives their place to the next.
        """
        draw = self.tournament.draw
        away = self.tournament.rounds[draw].away if draw else self.terms.away(self.first_round)
        return [name for name in self.terms.names if name not in away]

    @property
    def size(self) -> int:
        count = min(self.terms.playoff or 0, len(self.contenders))
        return count if count >= self.terms.smallest_table else 0

    @cached_property
    def qualifiers(self) -> list[str]:
        return self.league.best_first(self.contenders)[: self.size]

    def by_entry(self) -> QualifiedByEntry | None:
        """Who qualified only by the order of entry, and who would have in the opposite order."""
        otherwise = self.league.best_first(self.contenders[::-1])[: self.size]
        lucky = [name for name in self.qualifiers if name not in otherwise]
        unlucky = [name for name in otherwise if name not in self.qualifiers]
        return QualifiedByEntry(lucky, unlucky) if lucky else None

    def _to_be_drawn(self) -> Sequence[str]:
        return self.league.seeded(self.qualifiers)

    @property
    def first_round(self) -> int:
        return self.tournament.draw or self.league.length + 1


class _FinalTable(_PlayOff):
    """Where tables seat more than two, the best play one game, and its places are the ranks."""

    keys = frozenset()

    @property
    def length(self) -> int:
        return self.first_round if self.size else self.first_round - 1

    @property
    def _most_replays(self) -> int:
        return 0

    def _parts(self, left: set[str], stage: int) -> list[tuple[str, ...]]:
        return [(*self.seeds,)]

    def merits(self) -> dict[str, float]:
        scores = self._scores(self.slots(self.own_rounds))
        winner = self._stages[0].ties[0].through  # If it ends level, that is the higher seed.
        return {name: 1 + scores.get(name, 0) + (name == winner) for name in self.seeds}


class WithPlayOff(Format):
    def __init__(self, league: League) -> None:
        super().__init__(league.tournament)
        self.league = league
        self.play_off = _PlayOff(league) if self.terms.seats == 2 else _FinalTable(league)

    def check(self, *more_keys: str) -> None:
        terms, count = self.terms, self.terms.playoff or 0
        self.league.check(*self.play_off.keys)
        if terms.seats == 1 or terms.cooperative:
            raise BadInput(_("playoff: a play-off needs a game in which the players are rivals"))
        if count > len(terms.entrants):
            raise BadInput(
                _(
                    "playoff: {count} cannot qualify from {entrants} entrants",
                    count=count,
                    entrants=len(terms.entrants),
                )
            )
        if terms.seats > 2 and not terms.smallest_table <= count <= terms.seats:
            raise BadInput(
                _(
                    "playoff: when tables seat more than two, the play-off is one final table, so "
                    "give a number from {fewest} to {seats}",
                    fewest=terms.smallest_table,
                    seats=terms.seats,
                )
            )

    def _stage_of(self, round: int) -> Format:
        return self.play_off if round >= (self.tournament.draw or round + 1) else self.league

    @property
    def _next_stage(self) -> Format:
        is_league = not self.tournament.draw and self.league.has_next_round
        return self.league if is_league else self.play_off

    @property
    def length(self) -> int:
        return self.play_off.length

    @property
    def has_next_round(self) -> bool:
        is_in_turn = self.tournament.round + 1 >= self.play_off.first_round
        return self._next_stage is self.league or (is_in_turn and self.play_off.has_next_round)

    def next_round(self) -> Round:
        return self._next_stage.next_round()

    @property
    def waits_for_results(self) -> bool:
        return self._next_stage.waits_for_results

    @property
    def seats_by_hand(self) -> bool:
        return self._next_stage.seats_by_hand

    def slots_at(self, round: int, table: int) -> list[Slot]:
        return self._stage_of(round).slots_at(round, table)

    def free(self, round: int) -> Sequence[str]:
        return self._stage_of(round).free(round)

    @property
    def scoring(self) -> Scoring:
        scoring = self.league.scoring
        return replace(scoring, stages="play-off") if self.tournament.draw else scoring

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [*self.league.outcomes, *self.play_off.outcomes]

    def unplayed(self) -> list[Unplayed]:
        return [*self.league.unplayed(), *self.play_off.unplayed()]

    def standings(self) -> list[Standing]:
        league = self.league.standings()
        if not self.tournament.draw:
            return league
        in_all = standings(self.outcomes, self.unplayed(), self.terms.names, self.play_off.scoring)
        records = {row.name: {field: getattr(row, field) for field in _RECORD} for row in in_all}
        merits = self.play_off.merits()
        return ranked_by(
            (replace(row, **records[row.name]) for row in league),
            lambda row: (-merits.get(row.name, 0), row.rank),
        )

    @property
    def set_aside(self) -> list[str]:
        return self.league.set_aside

    def groups(self) -> list[Group]:
        return self.league.groups()

    def bracket(self) -> list[Stage]:
        return self.play_off.bracket() if self.tournament.draw else []

    def reached(self) -> dict[str, Reach]:
        return self.play_off.reached() if self.tournament.draw else {}

    def notes(self) -> Iterable[Note]:
        yield from self.league.notes()
        if (draw := self.tournament.draw) and not self.misplaced(draw):
            yield from filter(None, [self.play_off.by_entry()])

    def misplaced(self, round: int) -> Note | None:
        if round != self.tournament.draw:
            return self._stage_of(round).misplaced(round)
        names = sorted({*self.play_off.seeds} - {*self.play_off.qualifiers})
        return QualifiedWrongly(names) if names else None
