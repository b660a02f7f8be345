"""Sorts the problems of many logs by their causes."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from eventcore.errors import BadInput
from eventcore.log.history import History
from eventcore.log.records import Crash, Header, MoveRecord, Note, Record
from eventcore.log.reports import game_key
from eventcore.log.sides import is_still_secret
from eventcore.play.verify import Divergence, first_divergence
from replays.catalogue import _
from replays.debug import causes
from replays.debug.causes import Cause
from replays.debug.missing import is_one_side, what_was_lost
from replays.debug.repro import case_of, reproduce, try_again
from replays.files.address import Address
from replays.files.reader import StoredGame

Status = Literal["recurs", "gone", "unknown"]

_Key = tuple[str, Cause, Status, bool]

MOST_NOTES: Final = 5
"""How many different texts are kept of the notes with one cause."""


class Sighting(Struct, frozen=True):
    """One problem in one log."""

    cause: Cause
    status: Status
    summary: str
    log: Address
    moves: int = 0
    """How many moves lead up to it."""
    line: int | None = None
    game: str = ""
    engine: str = ""
    rules: str = ""
    note: str = ""
    is_withheld: bool = False
    """Whether its details are left out, because they could tell an unfinished game's secrets."""
    is_one_side: bool = False
    is_foreign: bool = False
    """Whether the log is intact, and only this version cannot read it."""
    is_report: bool = False
    """Whether the log is a copy that a seat shared, so that a host has the whole of it."""
    moment: int = 0
    """The same number in a seat's report and in its host's log, whose hashes differ."""
    occasion: int = 0
    """Such a number for the whole game, if a side of it would lack its crashes."""

    def rank(self) -> tuple[bool, bool, bool, int]:
        """The best example can be tried today and can be shown. After that, it is the shortest."""
        return self.status == "unknown", self.is_withheld, self.is_one_side, self.moves


class Group(Struct):
    """The logs with one cause. Their `paths` are kept only on request, to save memory."""

    example: Sighting
    logs: int = 0
    engines: set[str] = set()
    rules: set[str] = set()
    notes: list[str] = []
    paths: list[str] = []
    reports: list[str] = []
    """The seats' reports whose hosts' logs are among `paths`."""

    def absorb(self, other: "Group") -> None:
        self.example = min(self.example, other.example, key=Sighting.rank)
        self.logs += other.logs
        self.engines |= other.engines - {""}
        self.rules |= other.rules - {""}
        self.notes = [*dict.fromkeys(filter(None, self.notes + other.notes))][:MOST_NOTES]
        self.paths += other.paths
        self.reports += other.reports


class Triage:
    def __init__(self, *, keep_paths: bool = False) -> None:
        self.logs = self.clean = 0
        self.paired = 0
        """How many seats' reports count as one log with their hosts'. `groups` finds them."""
        self._keep_paths = keep_paths
        self._groups: dict[_Key, Group] = {}
        self._by_moment: dict[int, Group] = {}
        self._reports: list[list[Sighting]] = []

    def add(self, sightings: list[Sighting]) -> None:
        """Counts one log. A seat's report waits, because its host's log may be yet to come."""
        if any(each.is_report for each in sightings):
            self._reports.append(sightings)
        else:
            self._count(sightings)

    def _count(self, sightings: list[Sighting]) -> None:
        self.logs += 1
        self.clean += not sightings
        counted = set()
        for each in sightings:
            # Under a finished game's heading, an unfinished one would give its events away.
            key = each.game, each.cause, each.status, each.is_withheld
            is_new = key not in counted
            paths = [str(each.log)] if is_new and self._keep_paths else []
            group = self._groups.setdefault(key, Group(each))
            group.absorb(Group(each, int(is_new), {each.engine}, {each.rules}, [each.note], paths))
            counted.add(key)
            for number in () if each.is_report else filter(None, (each.moment, each.occasion)):
                self._by_moment.setdefault(number, group)

    def _pair(self, report: list[Sighting]) -> None:
        """What the host's log shows too is counted there."""
        for each in report:
            if group := self._by_moment.get(each.moment):
                path = str(each.log)
                paths = [path] if self._keep_paths and path not in group.reports[-1:] else []
                group.absorb(Group(group.example, reports=paths))
        if rest := [each for each in report if each.moment not in self._by_moment]:
            self._count(rest)
        else:
            self.paired += 1

    def groups(self) -> list[Group]:
        """The commonest first. A crash that cannot be tried joins those like it that can."""
        reports, self._reports = self._reports, []
        for report in reports:
            self._pair(report)
        tried: dict[tuple[str, Cause, bool], Group] = {}
        groups = []
        order = ["recurs", "gone", "unknown"]
        for (game, cause, status, is_withheld), group in sorted(
            self._groups.items(), key=lambda item: (order.index(item[0][2]), -item[1].logs)
        ):
            alike = game, cause.in_any_version(), is_withheld
            if not (cause.kind == "crash" and status == "unknown" and alike in tried):
                groups.append(into := Group(group.example))
                tried.setdefault(alike, into)
            else:
                into = tried[alike]
            into.absorb(group)
        return sorted(groups, key=lambda group: -group.logs)


def examine(stored: StoredGame, *, everything: bool) -> list[Sighting]:
    """All that is wrong in a log. Its moves are played again only once."""
    found = [*_Examination(stored, stored.sound, everything).sightings()] if stored.sound else []
    if damage := stored.damage:
        seen = damaged(stored.address, damage.why(everything=everything), damage.line, stored.sound)
        found.append(replace(seen, is_foreign=damage.foreign))
    elif why := what_was_lost(stored, has_case=bool(found)):
        lack = damaged(stored.address, why, None, stored.sound)
        if stored.sound and is_one_side(stored.sound):
            lack = replace(lack, is_report=True, moment=_number(stored.sound.header))
        found.append(lack)
    return found


def damaged(
    log: Address, reason: str, line: int | None = None, sound: History | None = None
) -> Sighting:
    cause = Cause("damaged", (causes.without_values(reason),))
    if not sound:
        return Sighting(cause, "unknown", reason, log, line=line)
    engine, rules = sound.header.engine, str(sound.rules)
    return Sighting(cause, "unknown", reason, log, len(sound.moves), line, "", engine, rules)


def lost(log: Address, reason: str) -> Sighting:
    """A log on which the rules hang, or kill their process. Nothing tells at which line."""
    return Sighting(Cause("crash", (reason,)), "recurs", reason, log)


def _number(header: Header, *more: object) -> int:
    """A digest, because one is kept for every problem in every log."""
    return int.from_bytes(blake2b(repr((game_key(header), more)).encode(), digest_size=7).digest())


class _Examination:
    def __init__(self, stored: StoredGame, history: History, everything: bool) -> None:
        self.stored, self.history = stored, history
        self.is_withheld = is_still_secret(history) and not everything
        self.divergence = first_divergence(history)

    def sightings(self) -> Iterator[Sighting]:
        records = self.history.records
        crashes = {causes.of_crash(each): each for each in records if isinstance(each, Crash)}
        found = [*map(self._crash, crashes.values())]
        notes = [each for each in records if isinstance(each, Note)]
        found += map(self._note, notes)
        # Once a noted move is fixed it differs from the log, which is no new problem.
        fixed = {each.moves for each in found if (each.cause.kind, each.status) == ("note", "gone")}
        if self.divergence and (parted := self._divergence(self.divergence)).moves not in fixed:
            found.append(parted)
        return _without_echoes(found)

    def _crash(self, crash: Crash) -> Sighting:
        case = case_of(self.history, crash)
        is_verified = not self.divergence and not is_one_side(self.history)
        finding, moves = (try_again if is_verified else reproduce)(case), len(case.line.moves)
        if finding.status == "recurs" and finding.crashed:
            # Today's crash has today's line, whichever version wrote the log.
            today = finding.crashed.record(self.history.game, "")
            return self._seen(crash, moves, causes.of_crash(today), "recurs", *_summaries(today))
        status: Status = "gone" if finding.status == "gone" else "unknown"
        cause = causes.of_crash(crash).in_any_version()
        return self._seen(crash, moves, cause, status, *_summaries(crash))

    def _divergence(self, divergence: Divergence) -> Sighting:
        record, moves = divergence.record, len(divergence.before.moves)
        if divergence.crashed:
            crash = divergence.crashed.record(self.history.game, "")
            return self._seen(record, moves, causes.of_crash(crash), "recurs", *_summaries(crash))
        try:
            cause = causes.of_divergence(divergence)
        except BadInput:  # The stored events do not lead to a position.
            cause = Cause("divergence", (divergence.kind, ""))
        status: Status = "unknown" if divergence.kind == "newer rules" else "recurs"
        summary = str(divergence)
        if divergence.kind == "different events" and divergence.differences:
            summary += f" ({cause.words[1]})"
        discreet = divergence.for_players_of(self.history).partition(";")[0]
        return self._seen(record, moves, cause, status, summary, discreet)

    def _note(self, note: Note) -> Sighting:
        """Only a person can say that a move is wrong. The rules can say that it has changed."""
        case = case_of(self.history, note)
        line, marked = case.line, case.marked
        is_changed = False
        if self.divergence and self.divergence.kind != "newer rules":
            recorded = [event for move in marked for event in move.events]
            try:
                is_changed = causes.answer(line.game, line.state, marked) != recorded
                is_changed |= not marked and [*line.game.set_up()] != [*line.setup_events]
            except Exception:  # The divergence says what is wrong with today's rules.
                is_changed = False
        summary = (
            _("on '{move}': {text}", move=_named(line, marked), text=note.text)
            if marked
            else _("on the set-up: {text}", text=note.text)
        )
        status: Status = "gone" if is_changed else "unknown"
        cause = causes.of_note(marked)
        return self._seen(note, len(line.moves), cause, status, summary, _("a player's note"))

    def _seen(
        self,
        record: Header | Record,
        moves: int,
        cause: Cause,
        status: Status,
        summary: str,
        discreet: str,
    ) -> Sighting:
        header = self.history.header
        text = record.text if isinstance(record, Note) else ""
        versions = record.versions if isinstance(record, Crash) else {}
        return Sighting(
            cause,
            status,
            discreet if self.is_withheld else summary,
            self.stored.address,
            moves,
            self.stored.line_of(record),
            header.game,
            versions.get("engine", header.engine),
            versions.get("rules", str(self.history.rules)),
            "" if self.is_withheld else text,
            is_withheld=self.is_withheld,
            is_one_side=is_one_side(self.history),
            is_report=header.side is not None,
            moment=_number(header, cause.kind, record.time, text),
            occasion=_number(header) if self.history.game.has_secrets else 0,
        )


def _named(line: History, marked: Sequence[MoveRecord]) -> str:
    """The noted move and the first draws that it led to."""
    formalities = {*map(str, line.game.formalities)}
    draws = [each.move for each in marked[1:] if each.move not in formalities]
    return ", ".join([marked[0].move, *draws[:2]])


def _summaries(crash: Crash) -> tuple[str, str]:
    """In full, and without the message or the function, either of which may name a card."""
    return causes.describe(crash), crash.error


def _without_echoes(found: Iterable[Sighting]) -> Iterator[Sighting]:
    """Leaves out a crash that cannot be reached if the log shows the same one earlier today."""
    found = [*found]
    tried = {each.cause.in_any_version() for each in found if each.status != "unknown"}
    for each in found:
        if not (each.cause.kind == "crash" and each.status == "unknown" and each.cause in tried):
            yield each
