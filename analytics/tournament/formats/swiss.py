"""A fixed number of rounds, each paired from the standings."""

from msgspec.structs import replace

from analytics.catalogue import _
from analytics.results.plays import Unplayed
from analytics.results.scoring import Scoring
from analytics.tournament.formats.base import League
from analytics.tournament.pairing.rounds import Round
from eventcore import BadInput


class Swiss(League):
    keys = frozenset({"rounds", "playoff"})

    def check(self, *more_keys: str) -> None:
        if self.terms.repeats or not self.terms.rounds:
            raise BadInput(
                _("rounds: a Swiss tournament needs a number of rounds, and cannot have repeats")
            )
        super().check(*more_keys)
        self._check_rivals()
        self._check_tables(len(self.terms.entrants), self.terms.smallest_table)

    @property
    def length(self) -> int:
        return self.terms.rounds or 0

    @property
    def has_next_round(self) -> bool:
        left = len(self.terms.entrants) - len({*self.terms.withdrawn})
        return self.tournament.round < self.length and left >= self.terms.smallest_table

    @property
    def seats_by_hand(self) -> bool:
        return True

    def next_round(self) -> Round:
        # Only pairing needs the library for matchings.
        from analytics.tournament.pairing import swiss

        tournament, terms, number = self.tournament, self.terms, self.tournament.round + 1
        order, away = {name: n for n, name in enumerate(terms.names)}, terms.away(number)
        ranked = sorted(
            self.standings(),
            key=lambda row: (-row.points if terms.seeded else row.rank, order[row.name]),
        )
        points = {row.name: row.points for row in ranked if row.name not in away}
        if len(points) < terms.smallest_table:
            return Round((), (*points,))
        return swiss.pair(
            points,
            [tournament.rounds[n] for n in self.own_rounds],
            terms.seats,
            fewest=terms.smallest_table,
            seeded=terms.seeded,
            no_bye=self._had_a_game_unplayed(),
            by_hand=[
                table
                for table in tournament.by_hand.get(number, ())
                if points.keys() >= {*table} and len(table) >= terms.smallest_table
            ],
        )

    def _had_a_game_unplayed(self) -> set[str]:
        """The players who did not turn up for a game, and those who got a free point from that."""
        return {
            name
            for each in self.outcomes
            for seat, name in enumerate(each.players, 1)
            if each.is_unplayed or each.has_forfeited(seat)
        }

    @property
    def scoring(self) -> Scoring:
        return replace(super().scoring, is_swiss=True)

    def unplayed(self) -> list[Unplayed]:
        absences = [
            Unplayed(name, number, 0, "absent", self.terms.games_in_a_round)
            for number in self.own_rounds
            for name in sorted({*self.terms.names} - self.tournament.rounds[number].players)
        ]
        return [*super().unplayed(), *absences]
