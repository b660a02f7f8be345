"""Chooses the seed of a game that is due, and begins its log."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from analytics.run.fixtures import Fixture, digest, play_out
from analytics.tournament.plan import rules_for
from analytics.tournament.slots import Found, Slot
from analytics.tournament.state import Tournament
from eventcore import History
from eventcore.log.records import TournamentPlace
from eventcore.log.remarks import give_up
from eventcore.play.players import Entrant, missing_command
from replays.files.writer import as_bytes


class Task(Struct, frozen=True):
    """A game for a worker to begin. The seats in `absent` are recorded as no-shows."""

    fixture: Fixture
    absent: list[int]
    reason: str
    salt: str

    @classmethod
    def of(cls, tournament: Tournament, slot: Slot, commands: Mapping[str, str]) -> Self:
        terms, away = tournament.terms, tournament.rounds[slot.place.round].away
        fixture = Fixture.of(
            rules_for(terms, len(slot.names)),
            [entrant_of(tournament, name, commands) for name in slot.names],
            seed=_seed(tournament, slot),
            chance=terms.chance if slot.has_person else "seeded",
            undo=terms.undo,
            hints=terms.hints,
            tags=terms.tags,
            tournament=_pairing(tournament, slot),
            **({} if terms.installed else {"installed": False}),
        )
        absent = {seat: away[name] for seat, name in enumerate(slot.names, 1) if name in away}
        reason = min(absent.values(), default="")
        return cls(fixture, [*absent], reason, tournament.salt * slot.has_person)


def begin(task: Task) -> tuple[bytes, Found]:
    """Gives the game's log, and what it says, so that the runner need not read it back."""
    history = _history(task)
    return as_bytes(history), Found.of(history)


def _history(task: Task) -> History:
    """Bots play a whole game. One with people stops before the first move of a person."""
    id = digest(task.fixture.fingerprint(), task.salt) if task.salt else task.fixture.fingerprint()
    fixture = replace(task.fixture, header={**task.fixture.header, "id": id})
    if not task.absent:
        return play_out(fixture)
    match = fixture.match()
    give_up(match.history, task.absent, "no-show", task.reason)
    return match.history


def entrant_of(tournament: Tournament, name: str, commands: Mapping[str, str]) -> Entrant:
    """`commands` may know an external bot by an earlier name."""
    entry = tournament.terms.entries[name]
    if not entry.command:
        return Entrant(entry.player)
    for called, command in commands.items():
        if tournament.called_now(called) == name:
            return Entrant(entry.player, command)
    raise missing_command(name)


def _pairing(tournament: Tournament, slot: Slot) -> TournamentPlace:
    terms, round, table = tournament.terms, slot.place.round, slot.place.table
    split = terms.seats if terms.people and not slot.has_person else 1
    byes = dict.fromkeys(tournament.rounds[round].byes, terms.games_in_a_round)
    rotation = max(0, slot.place.number - 1)
    return TournamentPlace(terms.name, round, table, f"{round}-{table}", rotation, split, byes)


def _seed(tournament: Tournament, slot: Slot) -> str:
    """Bots get the same luck whoever they are. People never meet a seed twice, unless they play
    alone and are compared on it. That is not done with secrets, which the first game would show."""
    terms, place = tournament.terms, slot.place
    table = tournament.rounds[place.round].tables[place.table - 1]
    luck: list[str | int] = [place.table, terms.name, *table] if slot.has_person else [place.table]
    if terms.seats == 1 and not (slot.has_person and rules_for(terms, 1).has_secrets):
        luck = [terms.name]
    if slot.has_person and tournament.salt and terms.seed == "tournament":
        luck.append(tournament.salt)  # Or anybody could work the seed out.
    if place.attempt or place.replay:
        luck += [place.attempt, place.replay]
    if losses := tournament.losses.get(slot.log):
        luck += ["lost", losses]
    # At a smaller table of bots the seats come round again, and then with new luck.
    laps = max(0, place.number - 1) // len(table)
    return digest(str(terms.seed), place.round, *luck, *["lap"] * laps)[:16]
