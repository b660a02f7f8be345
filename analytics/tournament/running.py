"""Runs a tournament as far as it can go. Killed and run again, it ends up the same."""

import logging
from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from analytics.results.outcomes import Outcome
from analytics.results.plays import Unplayed
from analytics.results.standings import Standing, standings
from analytics.run.fixtures import Fixture, digest, play_out
from analytics.run.folder import claimed, write_whole
from analytics.run.workers import Workers
from analytics.tournament import schedule, sprt, swiss
from analytics.tournament.plan import Plan
from analytics.tournament.report import Duel, Forfeit, Outstanding, Report
from analytics.tournament.saved import open_saved
from analytics.tournament.schedule import Round
from eventcore import BadInput, History
from eventcore.log.records import Crash, Pairing
from replays import read_log
from replays.files.writer import as_bytes

log = logging.getLogger(__name__)


class Game(Struct, frozen=True):
    """A place in the schedule. Those who are `absent` have withdrawn."""

    path: Path
    fixture: Fixture
    absent: tuple[int, ...]
    is_written: bool

    @property
    def pairing(self) -> Pairing:
        pairing: Pairing = self.fixture.header["tournament"]
        return pairing


class Tournament:
    def __init__(self, plan: Plan, folder: Path) -> None:
        self.plan = plan
        self.folder = folder
        self.seats = len(plan.game.seats)
        self.has_people = plan.has_people
        self._outcomes: list[Outcome] = []
        self._byes: dict[tuple[int, str], int] = {}
        file, names = plan.file, [*plan.entrants]
        self._pass = [] if file.rounds else schedule.one_pass(file.format, names, self.seats)
        self.report = Report(rounds=file.rounds or len(self._pass) * (file.repeats or 1))
        if len(names) == 2 and not self.has_people and not plan.game.cooperative:
            self.report.duel = Duel([0] * 5)

    @property
    def most_games(self) -> int:
        file = self.plan.file
        tables = (file.rounds or 0) * (len(self.plan.entrants) // self.seats)
        tables += sum(len(each.tables) for each in self._pass) * (file.repeats or 1)
        return tables * (1 if self.has_people else self.seats)

    def run(self, workers: Workers, progress: Callable[[], object] = lambda: None) -> Report:
        with claimed(self.folder):
            self.saved = open_saved(self.plan, self.folder)
            self._take_withdrawals()
            rounds = enumerate(self._rounds(), 1)
            # Only people and Swiss pairings have to wait for the round before.
            waits = self.has_people or self.plan.file.format == "swiss"
            for stage in ([each] for each in rounds) if waits else [rounds]:
                self._play(
                    (game for each in stage for game in self._games(*each)), workers, progress
                )
                if self.report.outstanding and self.report.round >= self._last_round_begun():
                    break
        self.report.standings = self._standings()
        self.report.withdrawn = [*self.saved.withdrawn]
        return self.report

    def _take_withdrawals(self) -> None:
        if leaving := [n for n in self.plan.file.withdrawn if n not in self.saved.withdrawn]:
            self.saved.withdrawn |= dict.fromkeys(leaving, self._last_round_begun() + 1)
            self.saved.save(self.folder)

    def _last_round_begun(self) -> int:
        numbers = [path.name.removeprefix("round-") for path in self.folder.glob("round-*")]
        return max([len(self.saved.rounds), *(int(n) for n in numbers if n.isdecimal())])

    def _is_in(self, name: str, round: int) -> bool:
        return round < self.saved.withdrawn.get(name, round + 1)

    def _standings(self) -> list[Standing]:
        byes = [Unplayed(name, n, points, "bye") for (n, name), points in self._byes.items()]
        return standings(self._outcomes, byes, self.plan.entrants)

    def _rounds(self) -> Iterator[Round]:
        file, paired = self.plan.file, self.saved.rounds
        yield from schedule.repeated(self._pass, file.repeats or 1)
        for number in range(1, (file.rounds or 0) + 1):
            if number > len(paired):
                order = {name: n for n, name in enumerate(self.plan.entrants)}
                ranked = sorted(self._standings(), key=lambda row: (row.rank, order[row.name]))
                points = {row.name: row.points for row in ranked if self._is_in(row.name, number)}
                if len(points) < self.seats:
                    return
                paired.append(swiss.pair(points, paired, self.seats))
                self.saved.save(self.folder)
            yield paired[number - 1]

    def _games(self, number: int, round: Round) -> Iterator[Game]:
        plan, file = self.plan, self.plan.file
        byes = dict.fromkeys(round.byes, 1 if self.has_people else self.seats)
        for place, table in enumerate(round.tables, 1):
            has_person = any(plan.entrants[name].player.kind == "person" for name in table)
            seatings = [table] if has_person else schedule.rotations(table)
            split = len(seatings) if self.has_people else 1
            # Bots get the same luck whoever they are. People never meet a seed twice.
            salt = [file.name, *table] if has_person else []
            seed = digest(str(file.seed), number, place, *salt)[:16]
            for rotation, names in enumerate(seatings):
                fixture = Fixture.of(
                    plan.game,
                    [plan.entrants[name] for name in names],
                    seed=seed,
                    chance=file.chance if has_person else "seeded",
                    undo=file.undo,
                    hints=file.hints,
                    tags=file.tags,
                    tournament=Pairing(
                        file.name, number, place, f"{number}-{place}", rotation, split, byes
                    ),
                )
                suffix = "" if has_person else f"-{rotation + 1}"
                path = self.folder / f"round-{number:03}" / f"table-{place:02}{suffix}.jsonl"
                absent = [seat for seat, n in enumerate(names, 1) if not self._is_in(n, number)]
                yield Game(path, fixture, tuple(absent), path.exists())

    def _play(
        self, games: Iterable[Game], workers: Workers, progress: Callable[[], object]
    ) -> None:
        """Results are written in the order of the schedule, however the workers finish."""
        in_order, ahead = tee(games)
        played = workers.map(_begin, (game for game in ahead if not game.is_written))
        for game in in_order:
            if not game.is_written:
                write_whole(self.folder, game.path, next(played))
                self.report.played_now += 1
                log.info("game written", extra={"path": str(game.path)})
            self._take_in(game, read_log(game.path))
            progress()
            if self._is_decided(game):
                return

    def _take_in(self, game: Game, history: History) -> None:
        header, pairing, path = history.header, game.pairing, str(game.path)
        names = [entrant.player.name for entrant in game.fixture.entrants]
        expected = (pairing, game.fixture.header["seed"], names)
        if (header.tournament, header.seed, [each.name for each in header.players]) != expected:
            raise BadInput(f"{path} is not the game that was scheduled there")
        self.report.round = pairing.round
        self._byes |= {(pairing.round, name): points for name, points in pairing.byes.items()}
        if not (outcome := Outcome.of(history)):
            has_crashed = any(isinstance(record, Crash) for record in history.records[-1:])
            self.report.outstanding.append(Outstanding(path, pairing.round, names, has_crashed))
            return
        self._outcomes.append(outcome)
        for seat, name in enumerate(names, 1):
            if history.declared and outcome.has_forfeited(seat):
                self.report.forfeits.append(Forfeit(path, name, history.declared.reason))

    def _is_decided(self, game: Game) -> bool:
        duel, test = self.report.duel, self.plan.file.sprt
        if not duel or game.pairing.rotation != 1:
            return False
        if self.report.outstanding:
            return test is not None  # Pairs are read in order, so a gap stops the test.
        first = next(iter(self.plan.entrants))
        seats = [(each, each.players.index(first) + 1) for each in self._outcomes[-2:]]
        duel.pairs[round(sum(2 * each.score(seat, 3 - seat) for each, seat in seats))] += 1
        duel.elo, duel.margin = sprt.elo_difference(duel.pairs)
        if test:
            duel.llr = sprt.log_likelihood_ratio(duel.pairs, test.elo0, test.elo1)
            lower, upper = duel.bounds = sprt.bounds(test.alpha, test.beta)
            duel.accepted = "H1" if duel.llr >= upper else "H0" if duel.llr <= lower else None
        return duel.accepted is not None


def _begin(game: Game) -> bytes:
    """A whole game between bots, or one with people as far as their first move."""
    fixture = replace(
        game.fixture, header={**game.fixture.header, "id": game.fixture.fingerprint()}
    )
    if not game.absent:
        return as_bytes(play_out(fixture))
    match = fixture.match()
    match.give_up(game.absent, "no-show", "withdrew")
    return as_bytes(match.history)
