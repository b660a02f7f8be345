"""Adds up a tournament's games, in the order of its schedule."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from math import comb

from msgspec.structs import replace

from analytics.catalogue import Later, Wording, _
from analytics.results.outcomes import Outcome
from analytics.results.plays import Unplayed
from analytics.results.scoring import bye_points
from analytics.results.standings import Standing, standings
from analytics.tournament.duel import add_pair, new_duel
from analytics.tournament.games import Found, Slot
from analytics.tournament.pairing import notes
from analytics.tournament.pairing.schedule import Round
from analytics.tournament.report import Forfeit, Outstanding, Pairing, Report, RoundReport
from analytics.tournament.saved import SavedTournament
from eventcore import BadInput
from eventcore.language import all_of


class Tally:
    def __init__(self, saved: SavedTournament) -> None:
        self.saved = saved
        self.terms = terms = saved.terms
        self.report = Report(terms.name, terms.game, terms.format, scoring=terms.scoring)
        self.report.withdrawn, self.report.duel = terms.withdrawn, new_duel(terms)
        self._outcomes: list[Outcome] = []
        self._tables: dict[tuple[int, int], list[Outcome | None]] = defaultdict(list)
        self._rules = Counter[int]()

    def begin_round(self, number: int, round: Round) -> None:
        self.report.round = number
        self.report.pairings.append(RoundReport(number, [], [*round.byes], [*round.absent]))

    def add(self, slot: Slot, found: Found) -> None:
        report, path = self.report, str(slot.path)
        number, place = slot.pairing.round, slot.pairing.table
        names = tuple(self.saved.renamed.get(name, name) for name in found.names)
        if (names, found.round) != (slot.names, number):
            raise BadInput(_("{path} is not the game that was scheduled there", path=path))
        if number != report.round:
            self.begin_round(number, Round(()))
        outcome = found.outcome and replace(found.outcome, players=names)
        self._tables[number, place].append(outcome)
        self._rules[found.rules] += 1
        game = Pairing(place, names, path)
        if outcome:
            self._outcomes.append(outcome)
            game = Pairing(
                place,
                names,
                path,
                outcome.kind,
                outcome.winners,
                outcome.scores,
                outcome.is_forfeit,
            )
            quitters = [name for seat, name in enumerate(names, 1) if outcome.has_forfeited(seat)]
            report.forfeits += [Forfeit(path, name, found.reason) for name in quitters]
        else:
            report.outstanding.append(Outstanding(path, number, [*names], found.has_crashed, place))
        report.pairings[-1].games.append(game)
        if report.duel and slot.pairing.rotation == 1 and not report.outstanding:
            add_pair(report.duel, self.terms, self._outcomes[-2:])

    @property
    def is_decided(self) -> bool:
        """Whether an SPRT can go no further. Pairs are read in order, so a gap stops it too."""
        duel = self.report.duel
        return bool(self.terms.sprt and duel and (duel.accepted or self.report.outstanding))

    @property
    def has_too_few(self) -> bool:
        terms = self.terms
        left = len(terms.entrants) - len({*terms.withdrawn})
        return terms.format == "swiss" and left < (terms.fewest_seats or terms.seats)

    def finish(self, *, is_whole: bool = True) -> Report:
        """`is_whole` is whether every game of the rounds reached has a log."""
        report, terms = self.report, self.terms
        is_at_the_end = (is_whole and report.round == report.rounds) or self.has_too_few
        report.is_finished = (is_at_the_end or self.is_decided) and not report.outstanding
        report.set_aside, report.standings = self._set_aside(), self.standings()
        if terms.format == "round-robin":
            for each in report.pairings[: len(report.pairings) - (not is_whole)]:
                seated = {name for game in each.games for name in game.players}
                each.byes = [n for n in self.saved.terms_of(each.number).names if n not in seated]
        report.notes += self._notes()
        return report

    def _notes(self) -> Iterator[Wording]:
        report, terms = self.report, self.terms
        for round in self.saved.paired[report.round - 1 : report.round]:
            yield from (Later(partial(notes.told, note)) for note in round.notes)
        if report.set_aside:
            yield Later(partial(_left_early, report.set_aside))
        if len(self._rules) > 1:
            yield Later(partial(_several_rules, self._rules))
        if terms.format == "knockout":
            yield _.later("A knockout is ranked by the round reached, before points.")
            for number in range(1, report.round):
                if lost := sorted(self.through(number) - self._winners(number)):
                    yield Later(partial(_went_on, lost, number))
        if terms.sprt and report.duel and report.is_finished:
            if not report.duel.accepted:
                yield _.later("The test reached its cap. Raise `repeats` to go on.")
            if report.forfeits:
                yield Later(partial(_forfeits_count, len(report.forfeits)))

    def standings(self) -> list[Standing]:
        terms, aside = self.terms, {*self._set_aside()}
        outcomes = [each for each in self._outcomes if aside.isdisjoint(each.players)]
        table = standings(outcomes, self._unplayed(), terms.names, terms.scoring)
        if terms.format == "knockout":
            rounds = range(1, self.report.round + 1)
            survived = Counter(name for number in rounds for name in self.through(number))
            return _ranked_first_by(table, lambda row: survived[row.name])
        if terms.seats == 1 and any(each.scores for each in outcomes):
            return _ranked_first_by(table, lambda row: row.score)
        return table

    def _unplayed(self) -> list[Unplayed]:
        terms, found = self.terms, []
        games = 1 if self.saved.people else terms.seats
        bye = bye_points(terms.scoring, terms.seats) * games
        for number, round in enumerate(self.saved.paired[: self.report.round], 1):
            found += [Unplayed(name, number, bye, "bye", games) for name in round.byes]
            if terms.format == "swiss":
                there = {*round.byes, *(name for table in round.tables for name in table)}
                missing = [name for name in terms.names if name not in there]
                found += [Unplayed(name, number, 0, "absent", games) for name in missing]
        return found

    def _set_aside(self) -> list[str]:
        """FIDE's rule for a round robin, so that it does not matter who met a leaver first."""
        terms = self.terms
        if terms.format != "round-robin" or terms.seats == 1 or not terms.withdrawn:
            return []
        played, last = Counter[str](), dict[str, int]()
        for (number, _place), (first, *_others) in self._tables.items():
            if first and not first.is_unplayed:
                played.update(first.players)
                last |= dict.fromkeys(first.players, number)

        def games_due(name: str) -> int:
            """When they last played: a pass that was added since does not undo a whole one."""
            then = self.saved.terms_of(last.get(name, 1))
            return comb(len(then.entrants) - 1, then.seats - 1) * (then.repeats or 1)

        return [
            name for name in dict.fromkeys(terms.withdrawn) if 2 * played[name] < games_due(name)
        ]

    def had_a_round_unplayed(self) -> set[str]:
        """Those who did not turn up, and those who had a free point for it."""
        return {
            name
            for each in self._outcomes
            for seat, name in enumerate(each.players, 1)
            if each.is_unplayed or each.has_forfeited(seat)
        }

    # A knockout.

    def is_level(self, number: int, place: int, times_played: int) -> bool:
        games = self._tables[number, place]
        names = self.saved.paired[number - 1].tables[place - 1]
        each_time = 1 if self.saved.people.intersection(names) else 2
        if len(games) != times_played * each_time or not all(games):
            return False
        return not self._lead(number, place) and not any(
            each and each.is_unplayed for each in games
        )

    def through(self, number: int) -> set[str]:
        """Who is past a round: as the next was paired, or else by the tables that are settled."""
        paired = self.saved.paired
        if number < len(paired):
            return {
                *paired[number].byes,
                *(name for each in paired[number].tables for name in each),
            }
        return self._winners(number)

    def _winners(self, number: int) -> set[str]:
        paired = self.saved.paired
        seeds, through = self.saved.terms_of(1).names, {*paired[number - 1].byes}
        for place, table in enumerate(paired[number - 1].tables, 1):
            if (games := self._tables[number, place]) and all(games):
                lead = self._lead(number, place)
                through.add(table[lead < 0] if lead else min(table, key=seeds.index))
        return through

    def _lead(self, number: int, place: int) -> int:
        """How many more games the table's first player won than its second."""
        first = self.saved.paired[number - 1].tables[place - 1][0]
        games = filter(None, self._tables[number, place])
        return sum(
            1 if each.players[seat - 1] == first else -1 for each in games for seat in each.winners
        )


def _left_early(names: list[str]) -> str:
    return _.plural(
        "{who} left with under half of their games played, which give nobody points.",
        "{who} left with under half of their games played, which give nobody points.",
        len(names),
        who=all_of(names),
    )


def _several_rules(games: Counter[int]) -> str:
    versions = [_("{n:,} by version {version}", n=games[v], version=v) for v in sorted(games)]
    return _("Its games were played by different rules: {versions}.", versions=all_of(versions))


def _went_on(names: list[str], round: int) -> str:
    return _.plural(
        "{who} went on from round {round} without winning it, by the results as they now are. "
        "--re-pair mends the next round until it begins.",
        "{who} went on from round {round} without winning it, by the results as they now are. "
        "--re-pair mends the next round until it begins.",
        len(names),
        who=all_of(names),
        round=round,
    )


def _forfeits_count(count: int) -> str:
    return _.plural(
        "The test counts {n} forfeit as a loss.",
        "The test counts {n:,} forfeits as losses.",
        count,
    )


def _ranked_first_by(table: list[Standing], merit: Callable[[Standing], float]) -> list[Standing]:
    keyed = sorted(((-merit(row), row.rank), n, row) for n, row in enumerate(table))
    ranks: dict[tuple[float, int], int] = {}
    for place, (key, _n, row) in enumerate(keyed, 1):
        row.rank = ranks.setdefault(key, place)
    return [row for _key, _n, row in keyed]
