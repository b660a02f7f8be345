"""Where a tournament stands: the fold of its journal, and of what its logs say."""

from __future__ import annotations  # The maps take their types only in annotations.

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Self, assert_never

from msgspec import Struct
from msgspec.structs import asdict, replace
from rpds import HashTrieMap, HashTrieSet

from analytics.results.outcomes import Outcome
from analytics.results.scoring import Edition
from analytics.tournament import events
from analytics.tournament.duel import Duel
from analytics.tournament.events import Event, LogRead
from analytics.tournament.pairing.rounds import Round, Table, renamed, rotated
from analytics.tournament.pairing.schedule import LineUp
from analytics.tournament.slots import Found, Place, Slot
from analytics.tournament.terms import Terms


class Tournament(Struct, frozen=True, kw_only=True):
    """The state of a tournament. Players have their present names, even in earlier rounds.

    What grows with the games is in maps that share their parts, since there may be millions.
    """

    terms: Terms
    edition: Edition
    """The edition of the tie-break rules that it began with, or that the organiser chose later."""
    salt: str = ""
    """Random, so that people's games on two evenings with one file are not the same games."""
    berger: bool = True
    """Whether a round robin follows FIDE's tables. One in a folder of format 1 does not."""
    file: events.FileRead
    renamed: dict[str, str] = {}
    """Maps each earlier name, which a log may still hold, to the present one."""
    taken_out: tuple[str, ...] = ()
    """Every name of each player who was taken out. A name is here once for each such player."""

    rounds: HashTrieMap[int, Round] = HashTrieMap()
    line_ups: tuple[LineUp, ...] = ()
    """The line-up of round 1, and of each later round for which it had changed."""
    draw: int | None = None
    """The round that opened the knockout or the play-off."""
    attempts: dict[int, int] = {}
    """How often each round has been made void."""
    by_hand: dict[int, tuple[Table, ...]] = {}

    begun: HashTrieSet[str] = HashTrieSet()
    losses: dict[str, int] = {}
    logs: HashTrieMap[str, Found] = HashTrieMap()
    duel: Duel

    @classmethod
    def begin(cls, terms: Terms, edition: Edition, salt: str = "", *, berger: bool = True) -> Self:
        return cls(
            terms=terms,
            edition=terms.tiebreak_rules or edition,
            salt=salt,
            berger=berger,
            file=events.FileRead(terms, {}),
            duel=Duel.begin(terms.sprt),
        )

    @property
    def round(self) -> int:
        """The number of the last round that is paired."""
        return len(self.rounds)

    @property
    def stamp(self) -> str:
        """Changes whenever a round is paired or made void."""
        return f"{self.round}-{sum(self.attempts.values())}"

    @property
    def line_up(self) -> LineUp:
        """The line-up that the next round would have if it were paired now."""
        return LineUp(self.round + 1, self.terms.names, self.terms.repeats or 1)

    @property
    def is_duel(self) -> bool:
        terms = self.terms
        is_match = len(terms.entrants) == terms.seats == 2 and not (self.draw or terms.playoff)
        return is_match and not terms.people and not terms.cooperative

    @property
    def is_stopped(self) -> bool:
        """Whether an SPRT can go no further. Pairs count in order, so a crash stops it too."""
        if not self.terms.sprt:
            return False
        logs = [self.logs.get(slot.log) for slot in _next_pair(self)]
        return bool(self.duel.accepted) or any(log and not log.outcome for log in logs)

    @property
    def last_counted(self) -> int:
        """The last round that counts. An SPRT may stop short of those that were paired ahead."""
        if not self.is_stopped:
            return self.round
        return sum(self.duel.pairs) + (not self.duel.accepted)

    def called_now(self, name: str) -> str:
        return self.renamed.get(name, name)

    def tables(self, numbers: Iterable[int] | None = None) -> Iterator[tuple[int, int]]:
        """The round and the number of each table, by default in every round."""
        for round in range(1, self.round + 1) if numbers is None else numbers:
            yield from ((round, n + 1) for n in range(len(self.rounds[round].tables)))

    def has_table(self, place: Place) -> bool:
        round = self.rounds.get(place.round)
        is_current = place.attempt == self.attempts.get(place.round, 0)
        return bool(round and is_current and 1 <= place.table <= len(round.tables))

    def sitting(self, round: int, table: int, replay: int = 0) -> list[Slot]:
        """People play once. Bots play once from each seat of a full table."""
        names, attempt = self.rounds[round].tables[table - 1], self.attempts.get(round, 0)
        if not self.terms.people.isdisjoint(names):
            return [Slot.at(Place(round, attempt, table, replay), rotated(names, replay))]
        return [
            Slot.at(Place(round, attempt, table, replay, n + 1), rotated(names, n + replay))
            for n in range(self.terms.seats)
        ]

    def outcome(self, slot: Slot) -> Outcome | None:
        found = self.logs.get(slot.log)
        return replace(found.outcome, players=slot.names) if found and found.outcome else None


def fold(tournament: Tournament, happened: Iterable[Event | LogRead]) -> Tournament:
    return reduce(evolve, happened, tournament)


def evolve(tournament: Tournament, event: Event | LogRead) -> Tournament:
    terms = tournament.terms

    def with_terms(**keys: object) -> Tournament:
        return replace(tournament, terms=replace(terms, **keys))

    match event:
        case LogRead():
            return _log_read(tournament, event)
        case events.RoundPaired(round):
            return _paired(tournament, round)
        case events.RoundVoided():
            return _voided(tournament)
        case events.SeatedByHand(number, tables):
            return replace(tournament, by_hand=tournament.by_hand | {number: tables})
        case events.Entered(entry):
            return with_terms(entrants=[*terms.entrants, entry])
        case events.TakenOut(name):
            names = {name, *(old for old, now in tournament.renamed.items() if now == name)}
            without = with_terms(
                entrants=[each for each in terms.entrants if each.player.name != name],
                withdrawn=[each for each in terms.withdrawn if each != name],
                absent={each: rounds for each, rounds in terms.absent.items() if each != name},
            )
            return replace(without, taken_out=(*tournament.taken_out, *sorted(names)))
        case events.Reordered(names):
            return with_terms(entrants=[terms.entries[name] for name in names])
        case events.Renamed(name, to):
            return with_names(tournament, {name: to})
        case events.Withdrew(name):
            return with_terms(withdrawn=[*dict.fromkeys([*terms.withdrawn, name])])
        case events.CameBack(name):
            return with_terms(withdrawn=[each for each in terms.withdrawn if each != name])
        case events.AbsenceSet(name, number, is_absent):
            others = {*terms.absent.get(name, ())} - {number}
            return with_terms(
                absent=terms.absent | {name: sorted([*others, *[number] * is_absent])}
            )
        case events.Adjusted(keys):
            edition = keys.tiebreak_rules or tournament.edition
            return replace(with_terms(**asdict(keys)), edition=edition)
        case events.FileRead():
            return replace(tournament, file=event)
        case events.GamesBegun(logs):
            return replace(tournament, begun=tournament.begun.update(logs))
        case events.GamesLost(logs):
            losses = {log: tournament.losses.get(log, 0) + 1 for log in logs}
            begun = reduce(HashTrieSet.discard, logs, tournament.begun)
            return replace(tournament, begun=begun, losses=tournament.losses | losses)
        case _:
            assert_never(event)


def with_names(tournament: Tournament, names: dict[str, str]) -> Tournament:
    """The same tournament, with some players renamed."""
    earlier = {old: names.get(new, new) for old, new in tournament.renamed.items()}
    return replace(
        tournament,
        terms=tournament.terms.renamed(names),
        renamed=earlier | names,
        rounds=HashTrieMap({n: round.renamed(names) for n, round in tournament.rounds.items()}),
        line_ups=tuple(replace(e, names=renamed(e.names, names)) for e in tournament.line_ups),
        by_hand={
            number: tuple(renamed(table, names) for table in tables)
            for number, tables in tournament.by_hand.items()
        },
    )


def _paired(tournament: Tournament, round: Round) -> Tournament:
    number, now, line_ups = tournament.round + 1, tournament.line_up, tournament.line_ups
    is_as_before = bool(line_ups) and replace(line_ups[-1], first_round=number) == now
    return replace(
        tournament,
        rounds=tournament.rounds.insert(number, round),
        line_ups=line_ups if is_as_before else (*line_ups, now),
        draw=number if round.seeds else tournament.draw,
    )


def _voided(tournament: Tournament) -> Tournament:
    number, attempts = tournament.round, tournament.attempts
    return replace(
        tournament,
        rounds=tournament.rounds.remove(number),
        line_ups=tuple(each for each in tournament.line_ups if each.first_round < number),
        draw=None if tournament.draw == number else tournament.draw,
        attempts=attempts | {number: attempts.get(number, 0) + 1},
    )


def _log_read(tournament: Tournament, read: LogRead) -> Tournament:
    logs, log, duel = tournament.logs, read.slot.log, tournament.duel
    logs = logs.insert(log, read.found) if read.found else logs.discard(log)
    if read.slot.place.round <= sum(duel.pairs):
        duel = Duel.begin(tournament.terms.sprt)  # A pair that was counted has changed.
    tournament = replace(tournament, logs=logs, duel=duel)
    while tournament.is_duel and not tournament.duel.accepted:
        pair = [*filter(None, map(tournament.outcome, _next_pair(tournament)))]
        if len(pair) < 2:
            break
        duel = tournament.duel.with_pair(tournament.terms.names[0], pair)
        tournament = replace(tournament, duel=duel)
    return tournament


def _next_pair(tournament: Tournament) -> list[Slot]:
    number = sum(tournament.duel.pairs) + 1
    round = tournament.rounds.get(number)
    return tournament.sitting(number, 1) if round and round.tables else []
