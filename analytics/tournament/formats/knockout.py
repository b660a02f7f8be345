"""Whoever loses is out. It is a format of its own, and the play-off after another."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from analytics.catalogue import _
from analytics.results.outcomes import Outcome
from analytics.results.scoring import Scoring
from analytics.results.standings import Standing
from analytics.tournament.formats.base import Format, ranked_by
from analytics.tournament.formats.bracket import Reach, Stage, Tie
from analytics.tournament.notes import Note, WentOnWithoutWinning
from analytics.tournament.pairing import knockout
from analytics.tournament.pairing.rounds import Round
from analytics.tournament.pairing.seating import Seating
from analytics.tournament.slots import Slot
from eventcore import BadInput


class Knockout(Format):
    keys = frozenset({"third_place"})

    def check(self, *more_keys: str) -> None:
        if self.terms.seats != 2 or self.terms.cooperative or self.terms.repeats:
            raise BadInput(
                _("format: a knockout is between two rivals at each table, with no repeats")
            )
        super().check(*more_keys)
        self._check_tables(len(self.terms.entrants), 2)

    # Who is in it, and from when.

    @cached_property
    def seeds(self) -> Sequence[str]:
        draw = self.tournament.draw
        return self.tournament.rounds[draw].seeds if draw else self._to_be_drawn()

    def _to_be_drawn(self) -> Sequence[str]:
        return [name for name in self.terms.names if name not in self.terms.withdrawn]

    @property
    def size(self) -> int:
        return len(self.seeds)

    @property
    def first_round(self) -> int:
        return 1

    @property
    def length(self) -> int:
        return self.first_round - 1 + knockout.rounds_for(self.size or 1)

    @property
    def own_rounds(self) -> range:
        return range(self.first_round, self.tournament.round + 1)

    # Pairing.

    @property
    def has_next_round(self) -> bool:
        return self.tournament.round < self.length

    def next_round(self) -> Round:
        tournament = self.tournament
        ties = self._stages[tournament.round + 1 - self.first_round].ties
        seating = Seating(
            table for n in range(1, tournament.round + 1) for table in tournament.rounds[n].tables
        )
        return Round(
            tuple(seating.seat(tie.players) for tie in ties if not tie.is_bye),
            tuple(tie.players[0] for tie in ties if tie.is_bye),
            seeds=() if tournament.draw else (*self.seeds,),
        )

    def slots_at(self, round: int, table: int) -> list[Slot]:
        """A level table plays again with the seats swapped, without waiting for the others."""
        tournament = self.tournament
        slots = tournament.sitting(round, table)
        for replay in range(1, self._most_replays + 1):
            again = tournament.sitting(round, table, replay)
            # Once the next round is paired, a correction asks for no new replay.
            is_due = round == tournament.round or again[0].log in tournament.begun
            if not (is_due and self._is_to_be_replayed(slots)):
                break
            slots += again
        return slots

    @property
    def _most_replays(self) -> int:
        return self.terms.replays

    def _is_to_be_replayed(self, slots: Sequence[Slot]) -> bool:
        outcomes = [*map(self.tournament.outcome, slots)]
        is_played = all(each and not each.is_unplayed for each in outcomes)
        return is_played and len({*self._scores(slots).values()}) == 1

    def _scores(self, slots: Iterable[Slot]) -> dict[str, float]:
        """How often each player finished ahead of a rival. Finishing level counts a half."""
        scores: dict[str, float] = {}
        for each in filter(None, map(self.tournament.outcome, slots)):
            for seat, name in enumerate(each.players, 1):
                rivals = (other for other in range(1, len(each.players) + 1) if other != seat)
                scores[name] = scores.get(name, 0) + sum(_score(each, seat, n) for n in rivals)
        return scores

    # The bracket.

    def bracket(self) -> list[Stage]:
        return self._stages

    @cached_property
    def _stages(self) -> list[Stage]:
        """The rounds of the bracket. One that is not paired yet shows the winners known so far."""
        stages: list[Stage] = []
        for number in range(self.first_round, self.length + 1):
            before = stages[-1].ties if stages else []
            left = {tie.through for tie in before if tie.through} if before else {*self.seeds}
            if paired := self.tournament.rounds.get(number):
                left = {*paired.tables[0]} if number == self.length else paired.players
            ties = [Tie(players) for players in self._parts(left, len(stages))]
            if not stages:
                ties = [_bye(tie) if len(tie.players) == 1 else tie for tie in ties]
            if number == self.length and self._has_third_place(before):
                out = {n for tie in before if left & {*tie.players} for n in tie.players} - left
                ties.append(Tie(tuple(n for n in self.seeds if n in out), is_for_third=True))
            stages.append(Stage(number, self.length - number, self._settled(number, ties)))
        return stages

    def _parts(self, left: set[str], stage: int) -> list[tuple[str, ...]]:
        return knockout.ties(self.seeds, left, stage)

    def _has_third_place(self, semi_finals: Sequence[Tie]) -> bool:
        if final := self.tournament.rounds.get(self.length):
            return len(final.tables) == 2
        return self.terms.third_place and sum(not tie.is_bye for tie in semi_finals) == 2

    def _settled(self, number: int, ties: list[Tie]) -> list[Tie]:
        """Adds each tie's table and winner, if the round is paired."""
        if number > self.tournament.round:
            return ties
        tables = iter(range(1, len(ties) + 1))
        return [tie if tie.is_bye else self._played(tie, number, next(tables)) for tie in ties]

    def _played(self, tie: Tie, number: int, table: int) -> Tie:
        slots = self.slots_at(number, table)
        if not all(map(self.tournament.outcome, slots)):
            return Tie(tie.players, table, is_for_third=tie.is_for_third)
        scores = self._scores(slots)
        best = [name for name in tie.players if scores[name] == max(scores.values())]
        return Tie(tie.players, table, best[0], len(best) > 1, is_for_third=tie.is_for_third)

    # Ranking.

    @property
    def scoring(self) -> Scoring:
        return replace(super().scoring, stages="knockout")

    def reached(self) -> dict[str, Reach]:
        reached = {}
        for stage in self._stages:
            for tie in stage.ties:
                if not tie.is_for_third:
                    is_open = not tie.through and stage.round >= self.tournament.round
                    for name in tie.players:
                        is_in = is_open and name not in self.terms.withdrawn
                        reached[name] = Reach("still-in" if is_in else "out", stage.to_go)
                if tie.through and not stage.to_go:
                    reached[tie.through] = (
                        Reach("third", 1) if tie.is_for_third else Reach("winner")
                    )
        return reached

    def merits(self) -> dict[str, float]:
        """A positive number for each player, which is higher the further they got."""
        ahead = {"out": 0, "still-in": 0.5, "third": 0.5, "winner": 1}
        return {n: self.length - at.to_go + ahead[at.fate] for n, at in self.reached().items()}

    def standings(self) -> list[Standing]:
        merits = self.merits()
        return ranked_by(super().standings(), lambda row: (-merits.get(row.name, 0), row.rank))

    def misplaced(self, round: int) -> Note | None:
        if round <= self.first_round:
            return None
        before, stage = self._stages[round - 1 - self.first_round :][:2]
        went_on = {name for tie in stage.ties if not tie.is_for_third for name in tie.players}
        beaten = {n for tie in before.ties for n in tie.players if tie.through not in (None, n)}
        names = sorted(went_on & beaten)
        return WentOnWithoutWinning(names, before.round) if names else None


def _score(outcome: Outcome, seat: int, rival: int) -> float:
    """Whoever forfeits is behind all who played, however their game ended."""
    if outcome.has_forfeited(seat):
        return 0
    return 1 if outcome.has_forfeited(rival) else outcome.score(seat, rival)


def _bye(tie: Tie) -> Tie:
    return Tie(tie.players, through=tie.players[0], is_bye=True)
