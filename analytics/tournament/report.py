"""Where a tournament stands, as the front ends show it. docs/json.md describes the fields."""

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from analytics.results.outcomes import Outcome
from analytics.results.plays import Unplayed
from analytics.results.scoring import Scoring
from analytics.results.standings import Standing
from analytics.tournament import notes
from analytics.tournament.decide import missing, why_not_pair_again
from analytics.tournament.duel import Duel
from analytics.tournament.formats import Format, format_of
from analytics.tournament.formats.base import Group
from analytics.tournament.formats.bracket import Reach, Stage
from analytics.tournament.notes import Note
from analytics.tournament.slots import Place, Slot
from analytics.tournament.state import Tournament
from eventcore.translation import speaking


class Outstanding(Struct, frozen=True):
    log: str
    round: int
    players: list[str]
    has_crashed: bool
    table: int = 0


class Forfeit(Struct, frozen=True):
    log: str
    name: str
    reason: str


class Pairing(Struct, frozen=True):
    """One game of a round. A table of bots has one for each seat."""

    round: int
    table: int
    players: tuple[str, ...]
    log: str
    outcome: Outcome | None = None
    replay: int = 0
    name: str = ""
    """The log's path within the folder. A request names the game by it."""
    stamp: str = ""
    """A request sends this back, to say which result its sender saw."""
    has_person: bool = True
    is_declared: bool = False

    def for_json(self) -> dict[str, object]:
        ended = self.outcome
        return {
            "table": self.table,
            "players": self.players,
            "log": self.log,
            "replay": self.replay,
            "kind": ended and ended.kind,
            "winners": ended.winners if ended else (),
            "scores": ended.scores if ended else (),
            "is_forfeit": bool(ended and ended.is_forfeit),
        }


class RoundReport(Struct):
    number: int
    games: list[Pairing] = []
    byes: list[str] = []
    absent: list[str] = []
    free: list[str] = []
    """The players whom a round robin leaves without a table. Unlike a bye, that gives no points."""

    def for_json(self) -> dict[str, object]:
        return {
            "number": self.number,
            "games": [game.for_json() for game in self.games],
            "byes": [*self.byes, *self.free],
            "absent": self.absent,
        }


class Report(Struct):
    name: str = ""
    game: str = ""
    format: str = ""
    is_finished: bool = False
    standings: list[Standing] = []
    scoring: Scoring = Scoring()
    round: int = 0
    rounds: int = 0
    played_now: int = 0
    pairings: list[RoundReport] = []
    outstanding: list[Outstanding] = []
    forfeits: list[Forfeit] = []
    withdrawn: list[str] = []
    set_aside: list[str] = []
    """Who left a round robin with under half of their games played. Those games do not count."""
    duel: Duel | None = None
    notes: list[Note] = []
    groups: list[Group] = []
    bracket: list[Stage] = []
    reached: dict[str, Reach] = {}
    unplayed: list[Unplayed] = []
    """Byes and absences, with their points."""
    void: list[str] = []
    """The logs that no longer count, without any `.gz`."""
    can_go_on: bool = False
    """There is a round to pair, or a game to begin."""
    can_pair_again: bool = False

    def for_json(self) -> dict[str, object]:
        with speaking("en"):
            said = [*map(str, self.notes)]
        private = ("reached", "unplayed", "can_go_on", "can_pair_again")
        return {key: value for key, value in asdict(self).items() if key not in private} | {
            "scoring": self.scoring.for_json(),
            "pairings": [each.for_json() for each in self.pairings],
            "notes": said,
        }

    def stage_of(self, round: int) -> Stage | None:
        return next((stage for stage in self.bracket if stage.round == round), None)


def report_of(tournament: Tournament, folder: Path, listed: Collection[str] = ()) -> Report:
    """`listed` are the names of all the logs that lie in the folder's rounds."""
    terms, format = tournament.terms, format_of(tournament)
    shown = range(1, _last_shown(tournament, format) + 1)
    slots = [*format.slots(shown)]
    report = Report(
        terms.name,
        terms.game,
        terms.format,
        standings=format.standings(),
        scoring=format.scoring,
        rounds=format.length,
        round=len(shown),
        pairings=[*_rounds(tournament, format, shown)],
        withdrawn=terms.withdrawn,
        set_aside=format.set_aside,
        duel=tournament.duel if tournament.is_duel else None,
        groups=format.groups(),
        bracket=format.bracket(),
        reached=format.reached(),
        unplayed=format.unplayed(),
    )
    for slot in sorted(slots, key=lambda slot: (slot.place.round, slot.place.replay)):
        _add_game(report, tournament, slot, folder)
    is_whole = all(slot.log in tournament.logs for slot in slots)
    is_over = tournament.is_stopped or not (
        format.has_next_round or report.round < tournament.round
    )
    report.is_finished = is_over and is_whole and not report.outstanding and report.round > 0
    report.can_go_on = not is_whole or not (is_over or report.outstanding)
    report.can_pair_again = bool(report.round) and not why_not_pair_again(tournament)

    report.notes = [*_notes(report, tournament, format)]
    report.notes += [notes.LogMissing(str(folder / s.log)) for s in missing(tournament, slots)]
    counted = {slot.log for slot in slots}
    for log in (log for log in sorted(listed) if log.removesuffix(".gz") not in counted):
        if _was_a_game(tournament, log):
            report.void.append(str(folder / log.removesuffix(".gz")))
        else:
            report.notes.append(notes.StrayLog(str(folder / log)))
    return report


def _last_shown(tournament: Tournament, format: Format) -> int:
    """The last round to show. Bots are paired some rounds ahead, and those rounds are left out."""
    last = tournament.last_counted
    while last and not tournament.terms.people and tournament.rounds[last].tables:
        if any(slot.log in tournament.logs for slot in format.slots([last])):
            break
        last -= 1
    return last


def _rounds(tournament: Tournament, format: Format, shown: range) -> Iterator[RoundReport]:
    missed = {(each.round, each.name) for each in format.unplayed() if each.why == "absent"}
    for number in shown:
        round = tournament.rounds[number]
        absent = [n for n, why in round.away.items() if why == "absent" and (number, n) in missed]
        yield RoundReport(number, [], [*round.byes], absent, [*format.free(number)])


def pairing_of(tournament: Tournament, slot: Slot, folder: Path) -> Pairing:
    found = tournament.logs[slot.log]
    return Pairing(
        slot.place.round,
        slot.place.table,
        slot.names,
        str(folder / slot.log),
        tournament.outcome(slot),
        slot.place.replay,
        slot.log,
        found.stamp,
        slot.has_person,
        found.is_declared,
    )


def _add_game(report: Report, tournament: Tournament, slot: Slot, folder: Path) -> None:
    if not (found := tournament.logs.get(slot.log)):
        return
    game, place = pairing_of(tournament, slot, folder), slot.place
    report.pairings[place.round - 1].games.append(game)
    path, outcome = game.log, game.outcome
    if not outcome:
        waiting = Outstanding(path, place.round, [*slot.names], found.has_crashed, place.table)
        report.outstanding.append(waiting)
        return
    quitters = [name for seat, name in enumerate(slot.names, 1) if outcome.has_forfeited(seat)]
    report.forfeits += [Forfeit(path, name, found.reason) for name in quitters]


def _was_a_game(tournament: Tournament, log: str) -> bool:
    """Whether a log that does not count was once a game of this tournament, or is a stray file."""
    name = log.removesuffix(".gz")
    if place := Place.of(name):
        if tournament.has_table(place):
            sitting = tournament.sitting(place.round, place.table, place.replay)
            return any(slot.place == place for slot in sitting)
    else:
        place = Place.of(f"{Path(name).parent}/table-01.jsonl")
    return bool(place and place.attempt < tournament.attempts.get(place.round, 0))


def _notes(report: Report, tournament: Tournament, format: Format) -> Iterator[Note]:
    if not format.has_next_round and tournament.round < max(1, format.length):
        yield notes.TooFew()
    if not (number := report.round):
        return
    yield from tournament.rounds[number].notes
    yield from format.notes()
    rules = Counter(tournament.logs[game.name].rules for r in report.pairings for game in r.games)
    if len(rules) > 1:
        yield notes.SeveralRules({**rules})
    if tournament.terms.sprt and report.is_finished:
        if not tournament.duel.accepted:
            yield notes.CapReached()
        if report.forfeits:
            yield notes.ForfeitsCount(len(report.forfeits))
    yield from filter(None, map(format.misplaced, range(1, number)))
    amiss = [*filter(None, [format.misplaced(number)]), *_since_pairing(report, tournament, format)]
    yield from amiss
    if amiss and report.can_pair_again:
        yield notes.MayPairAgain(number)


def _since_pairing(report: Report, tournament: Tournament, format: Format) -> Iterator[Note]:
    """Who has come or gone since the current round was paired."""
    terms, number = tournament.terms, report.round
    away = terms.away(number)
    waiting = [name for game in report.outstanding if game.round == number for name in game.players]
    if seated := [name for name in waiting if name in away]:
        yield notes.PairedButAway(seated)
    were_there = {*tournament.line_ups[-1].names} - tournament.rounds[number].away.keys()
    were_there |= {*waiting}
    late = [name for name in terms.names if name not in were_there and name not in away]
    if waiting and late and not format.is_closed:
        yield notes.NotYetPaired(late) if format.has_next_round else notes.TooLate(late)
