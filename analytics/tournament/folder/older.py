"""Reads folders of formats 1 and 2, by turning what they stored into today's events.

They kept each version of the terms whole, and no pairing that follows from those. The first line
that is added to such a journal repeats all of it as events, and is then read in its place.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any, Final, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from analytics.results.scoring import USUAL_TIEBREAKS
from analytics.tournament import edits, events
from analytics.tournament.events import Event
from analytics.tournament.folder.logs import listed_in
from analytics.tournament.formats import format_of
from analytics.tournament.pairing import notes
from analytics.tournament.pairing.rounds import Round, Table, renamed
from analytics.tournament.slots import Place, round_folder
from analytics.tournament.state import Tournament, evolve
from analytics.tournament.terms import Terms
from eventcore.play.registry import GAMES
from eventcore.play.setup import load_stored

EDITION: Final = 2023


class _Round(Struct, forbid_unknown_fields=True):
    tables: tuple[Table, ...]
    byes: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


class _Beginning(Struct, forbid_unknown_fields=True):
    format: Literal[1, 2]
    settings: dict[str, Any]
    salt: str = ""
    withdrawn: dict[str, int] = {}
    """Format 1 had no journal. This is the first round that each of them misses."""
    rounds: list[_Round] = []
    """The Swiss pairings of a folder of format 1."""


class _Changed(Struct, tag="changed"):
    first_round: int
    terms: Terms
    renamed: dict[str, str]


class _Paired(Struct, tag="paired"):
    round: _Round


class _PairedAgain(Struct, tag="paired-again"):
    number: int
    by_hand: tuple[Table, ...]
    was_paired: bool = True


class _Begun(Struct, tag="begun"):
    round: int
    logs: list[str]


class _Newer(Struct, tag="events"):
    pass


_lines: Final = msgspec.json.Decoder(_Changed | _Paired | _PairedAgain | _Begun | _Newer)


class OlderFolder:
    def __init__(self, folder: Path, beginning: bytes) -> None:
        begun = msgspec.json.decode(beginning, type=_Beginning)
        terms = _as_written(_terms_of(begun))
        self.beginning = Tournament.begin(terms, EDITION, begun.salt, berger=begun.format > 1)
        self._folder = folder
        self._renames: list[Event] = []
        # Everybody goes by their present name in these.
        self._terms = {1: terms}
        """Each version of the terms, by the first round to which it applies."""
        for first in sorted({*begun.withdrawn.values()}):
            gone = [name for name, round in begun.withdrawn.items() if round <= first]
            self._terms[first] = replace(terms, withdrawn=gone)
        self._paired = [*map(_round_of, begun.rounds)]
        self._by_hand: dict[int, tuple[Table, ...]] = {}
        self._void = Counter[int]()
        self._begun: dict[int, set[str]] = {}

    def take_in(self, journal: bytes) -> int:
        """Reads the older lines, and says where they end."""
        end = 0
        for text in journal.splitlines(keepends=True):
            match _lines.decode(text) if text.strip() else None:
                case _Newer():
                    break
                case _Changed(first, terms, names):
                    self._rename(names)
                    self._terms[first] = _as_written(terms)
                case _Paired(round):
                    self._paired.append(_round_of(round))
                case _PairedAgain(number, by_hand, was_paired):
                    del self._paired[number - 1 :]
                    self._terms = {min(first, number): t for first, t in self._terms.items()}
                    self._void[number] += was_paired
                    self._by_hand[number] = by_hand
                    self._begun.pop(number, None)
                case _Begun(number, logs):
                    self._begun.setdefault(number, set()).update(logs)
            end += len(text)
        return end

    def _rename(self, names: dict[str, str]) -> None:
        self._renames += [events.Renamed(old, new) for old, new in names.items()]
        self._terms = {first: terms.renamed(names) for first, terms in self._terms.items()}
        self._paired = [round.renamed(names) for round in self._paired]
        self._by_hand = {
            number: tuple(renamed(table, names) for table in tables)
            for number, tables in self._by_hand.items()
        }

    def events(self) -> list[Event]:
        told: list[Event] = []
        self._now = self.beginning
        for event in self._story():
            told.append(event)
            self._now = evolve(self._now, event)
        return told

    def _story(self) -> Iterator[Event]:
        """Each event is folded into `_now` before the next is asked for."""
        listed = filter(
            None, (Place.of(log.removesuffix(".gz")) for log in listed_in(self._folder))
        )
        written = {place for place in listed if place.attempt == self._void[place.round]}
        is_scheduled = self._now.terms.format in ("round-robin", "gauntlet")
        begun = [*self._begun, *(place.round for place in written)]
        last = max(begun, default=0) if is_scheduled else len(self._paired)
        yield from self._renames
        for number in range(1, last + 2):
            if terms := self._terms.get(number):
                yield from self._changes_to(terms)
            if tables := self._by_hand.get(number):
                yield events.SeatedByHand(number, tables)
            for _attempt in range(self._void[number]):
                yield from (events.RoundPaired(Round(())), events.RoundVoided())
            if number <= last and (round := self._round(number)):
                yield events.RoundPaired(round)
        latest = self._terms[max(self._terms)]
        yield from self._changes_to(latest)
        yield events.GamesBegun(tuple(sorted({*self._logs_begun(written)})))
        yield events.FileRead(latest, self._now.renamed)

    def _changes_to(self, terms: Terms) -> Iterator[Event]:
        return edits.between(self._now.terms, terms, self._now.terms)

    def _round(self, number: int) -> Round | None:
        terms, format = self._now.terms, format_of(self._now)
        if number <= len(self._paired):
            round = self._paired[number - 1]
        elif format.has_next_round:
            round = format.next_round()
        else:
            return None
        seeds = terms.names if terms.format == "knockout" and number == 1 else ()
        return replace(round, away=terms.away(number), seeds=seeds)

    def _logs_begun(self, written: set[Place]) -> Iterator[str]:
        """The logs that were written.

        Format 1 did not list them, but it began rounds and tables in order.
        """
        for number, logs in self._begun.items():
            yield from (f"{round_folder(number, self._void[number])}/{log}" for log in logs)
        yield from (place.log for place in written if place.replay)
        reached = max(((place.round, place.table) for place in written), default=(0, 0))
        for table in self._now.tables():
            if table <= reached:
                yield from (slot.log for slot in self._now.sitting(*table) if slot.has_person)


def _as_written(terms: Terms) -> Terms:
    """The usual tie-breaks were stored whether or not the file named them."""
    return replace(terms, tiebreaks=None) if terms.tiebreaks == USUAL_TIEBREAKS else terms


def _terms_of(begun: _Beginning) -> Terms:
    if begun.format == 2:
        return msgspec.convert(begun.settings, Terms)
    seats = begun.settings.get("seats")
    terms = msgspec.convert(begun.settings | {"seats": seats or 0}, Terms)
    seats = seats or min(GAMES[terms.game].seat_counts)
    game = load_stored(terms.game, seats, terms.options, terms.components)
    fewest = min(len(game.seats), max(2, min(game.seat_counts)))
    return replace(terms, seats=len(game.seats), fewest_seats=fewest, cooperative=game.cooperative)


def _round_of(stored: _Round) -> Round:
    said = (note for text in stored.notes for note in _note_of(text, stored))
    return Round(stored.tables, stored.byes, (*said,))


_REASONS: Final[dict[str, notes.Why]] = {
    "they were seated by hand": "by hand",
    " has too few new opponents left to fill a table": "few left",
    "too few players are left for a table": "no table",
    "giving it to somebody more due one would force a rematch": "rematch",
    " has already met every other player": "met all",
    "there is no way to give every player a new opponent": "no way",
    "no way was found to give every player only new opponents": "none found",
    "every other player has had one too": "all had one",
    "every other player has had a bye or a free point, or missed a game": "all rested",
}
"""How the stored notes ended. Those that begin with a space came after a player's name."""


def _note_of(text: str, round: _Round) -> Iterator[notes.Rematch | notes.UndueBye]:
    """Older folders stored a round's notes as English sentences."""
    what, _because, whole = text.removesuffix(".").rpartition(", because ")
    reason = whole.replace("player not seated by hand", "player")
    if not (ending := next(filter(reason.endswith, _REASONS), None)):
        return
    why, name, by_hand = _REASONS[ending], reason.removesuffix(ending), reason != whole
    for resting in round.byes:
        if what.startswith(f"{resting} has a"):
            yield notes.UndueBye(resting, why, by_hand, what.endswith("another bye"))
    met = (two for table in round.tables for two in combinations(table, 2))
    ways = (way for two in met for way in (two, two[::-1]))
    if pairs := [way for way in ways if _names_pair(what, way)]:
        yield notes.Rematch(name, why, by_hand, (*pairs,))


def _names_pair(text: str, pair: tuple[str, ...]) -> bool:
    parts = text.removesuffix(")").replace(" meet again (as do ", "; ").removesuffix(" meet again")
    return " and ".join(pair) in parts.split("; ")
