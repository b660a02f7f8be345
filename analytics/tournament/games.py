"""The games of a round: where each is kept, and how it is begun."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final, Self

from msgspec import Struct
from msgspec.structs import replace

from analytics.results.outcomes import Outcome
from analytics.run.fixtures import Fixture, digest, play_out
from analytics.tournament.pairing.schedule import Round, Table
from analytics.tournament.plan import Plan, rules_for
from analytics.tournament.saved import SavedTournament
from eventcore import History
from eventcore.log.records import Crash, Pairing, Played
from replays.files.address import SUFFIXES
from replays.files.writer import as_bytes

LOG_NAME: Final = re.compile(r"(?P<stem>table-\d{2,}(-replay-\d+)?)(?P<game>-\d+)?\.jsonl(\.gz)?")


class Slot(Struct, frozen=True):
    """A game's place in the tournament. `away` says who does not play it, and why."""

    path: Path
    names: Table
    pairing: Pairing
    seed: str
    has_person: bool
    away: dict[str, str]
    is_replay: bool

    def is_in_journal(self, saved: SavedTournament) -> bool:
        return self.path.name in saved.begun.get(self.pairing.round, ())

    def was_begun(self, saved: SavedTournament) -> bool:
        """This tells a lost log from one that is yet to be written."""
        if self.is_in_journal(saved) or self.pairing.round < saved.last_round_begun():
            return True
        # No journal lists the logs of bots or of the first release, but tables begin in order.
        next_table = self.path.parent.glob(f"table-{self.pairing.table + 1:02}[.-]*")
        return not self.is_replay and any(next_table)


class Found(Struct, frozen=True):
    """What a game's log says, under the names that it was written with."""

    names: tuple[str, ...]
    round: int | None
    rules: int
    outcome: Outcome | None
    reason: str = ""
    has_crashed: bool = False
    has_begun: bool = False
    """Somebody has typed a move or a result."""

    @classmethod
    def of(cls, history: History) -> Self:
        header, records = history.header, history.records
        return cls(
            tuple(player.name for player in header.players),
            header.tournament.round if header.tournament else None,
            header.rules,
            Outcome.of(history),
            history.declared.reason if history.declared else "",
            has_crashed=any(isinstance(record, Crash) for record in records[-1:]),
            has_begun=any(isinstance(each, Played) and each.how == "typed" for each in records)
            or bool(history.declared),
        )


def on_disk(path: Path) -> Path | None:
    """A finished tournament's logs may have been gzipped."""
    return next((each for each in (path, path.with_suffix(".jsonl.gz")) if each.exists()), None)


def logs_matching(folder: Path, pattern: str) -> list[Path]:
    """In order of name, whether gzipped or not."""
    return sorted(path for suffix in SUFFIXES for path in folder.glob(pattern + suffix))


def is_a_tables_log(log: Path) -> bool:
    """Games are numbered only at a table of bots, which has no log without a number."""
    found = LOG_NAME.fullmatch(log.name)
    return bool(found and not (found["game"] and on_disk(log.with_name(f"{found['stem']}.jsonl"))))


def slots(saved: SavedTournament, number: int, round: Round) -> Iterator[Slot]:
    for place, table in enumerate(round.tables, 1):
        yield from slots_at(saved, number, round, place, table)


def slots_at(
    saved: SavedTournament, number: int, round: Round, place: int, table: Table, replay: int = 0
) -> Iterator[Slot]:
    """People play once. Bots play once from each seat of a full table, all with the same luck."""
    terms, people = saved.terms, saved.people
    has_person = not people.isdisjoint(table)
    games = 1 if has_person else terms.seats
    byes = dict.fromkeys(round.byes, 1 if people else terms.seats)
    # A Swiss pairs only those who are there.
    away = {} if terms.format == "swiss" else saved.terms_of(number).away(number)
    # Bots get the same luck whoever they are. People never meet a seed twice, unless they play
    # alone and are compared on it.
    luck: list[str | int] = [place, terms.name, *table] if has_person else [place]
    if terms.seats == 1:
        luck = [terms.name]
    if has_person and saved.salt and terms.seed == "tournament":
        luck.append(saved.salt)  # Or anybody could work the seed out.
    if saved.void[number] or replay:
        luck += [saved.void[number], replay]
    for game in range(games):
        # At a smaller table the seats come round again, and then with new luck.
        lap, rotation = divmod(game, len(table))
        turned = (rotation + replay) % len(table)
        name = (
            f"table-{place:02}"
            + f"-replay-{replay}" * bool(replay)
            + f"-{game + 1}" * (not has_person)
        )
        yield Slot(
            saved.folder_of(number) / f"{name}.jsonl",
            table[turned:] + table[:turned],
            Pairing(
                terms.name, number, place, f"{number}-{place}", game, games if people else 1, byes
            ),
            digest(str(terms.seed), number, *luck, *["lap"] * lap)[:16],
            has_person,
            {name: away[name] for name in table if name in away},
            is_replay=bool(replay),
        )


class Task(Struct, frozen=True):
    """A game to begin, in which the seats of `absent` do not turn up."""

    fixture: Fixture
    absent: list[int]
    reason: str
    salt: str

    @classmethod
    def of(cls, slot: Slot, plan: Plan, salt: str) -> Self:
        terms = plan.terms
        fixture = Fixture.of(
            rules_for(terms, len(slot.names)),
            [plan.entrants[name] for name in slot.names],
            seed=slot.seed,
            chance=terms.chance if slot.has_person else "seeded",
            undo=terms.undo,
            hints=terms.hints,
            tags=terms.tags,
            tournament=slot.pairing,
            **({} if terms.installed else {"installed": False}),
        )
        absent = [seat for seat, name in enumerate(slot.names, 1) if name in slot.away]
        return cls(fixture, absent, min(slot.away.values(), default=""), salt * slot.has_person)


def begin(task: Task) -> bytes:
    """A whole game between bots, or one with people as far as their first move."""
    id = digest(task.fixture.fingerprint(), task.salt) if task.salt else task.fixture.fingerprint()
    fixture = replace(task.fixture, header={**task.fixture.header, "id": id})
    if not task.absent:
        return as_bytes(play_out(fixture))
    match = fixture.match()
    match.give_up(task.absent, "no-show", task.reason)
    return as_bytes(match.history)
