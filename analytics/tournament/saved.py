"""What a tournament's folder remembers besides its logs: terms and pairings, but no result.

`tournament.json` has the terms that it began with, and is written once. Each later change and
pairing is a line appended to `tournament.journal`.
"""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from io import FileIO
from pathlib import Path
from typing import Any, Final, Literal, Self

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from analytics.catalogue import _
from analytics.run.folder import write_whole
from analytics.tournament.pairing.schedule import Round, Table
from analytics.tournament.terms import Terms
from eventcore import BadInput
from eventcore.log.header import now
from eventcore.play.registry import GAMES
from eventcore.play.setup import load_stored
from eventcore.wording import reason_of
from replays.files.address import find_logs
from replays.files.disk import naming, sync_folder, write_durably

BEGINNING: Final = "tournament.json"
JOURNAL: Final = "tournament.journal"

log = logging.getLogger(__name__)


class Beginning(Struct, forbid_unknown_fields=True, omit_defaults=True):
    format: Literal[1, 2]
    settings: dict[str, Any]
    salt: str = ""
    """Random, so that people's games on two evenings with one file are not the same games."""
    withdrawn: dict[str, int] = {}
    """Format 1 had no journal. This is the first round that each of them misses."""
    rounds: list[Round] = []
    """And these are its Swiss pairings."""


class Line(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    time: int = field(default_factory=now)


class Changed(Line, frozen=True, tag="changed"):
    first_round: int
    terms: Terms
    renamed: dict[str, str]


class Paired(Line, frozen=True, tag="paired"):
    """The next round of a Swiss or a knockout. The other formats' follow from the terms."""

    round: Round


class PairedAgain(Line, frozen=True, tag="paired-again"):
    """The round's tables are void, and changes that were to follow it hold for it too."""

    number: int
    by_hand: tuple[Table, ...]
    was_paired: bool = True
    """If not, there is nothing to make void, and it only seats people by hand."""


class Begun(Line, frozen=True, tag="begun"):
    """People's logs that have been written, so that the loss of one is noticed."""

    round: int
    logs: list[str]


Entry = Changed | Paired | PairedAgain | Begun


class SavedTournament:
    """Everybody goes by their present name, in earlier rounds too."""

    def __init__(
        self, folder: Path, terms: Terms, salt: str = "", *, is_format_1: bool = False
    ) -> None:
        self.salt = salt
        self.folder = folder
        self.is_format_1 = is_format_1
        self.changes = [(1, terms)]
        """Each version of the terms, with the first round that it holds for."""
        self.paired: list[Round] = []
        self.renamed: dict[str, str] = {}
        """The present name for each that a log may hold."""
        self.by_hand: dict[int, tuple[Table, ...]] = {}
        self.void = Counter[int]()
        """How often each round has been paired again."""
        self.begun: dict[int, set[str]] = {}
        """The names of people's logs, by round, without those that are void."""
        self.people = terms.people
        self._journal_size = 0

    @classmethod
    def begin(cls, folder: Path, terms: Terms) -> Self:
        beginning = msgspec.json.encode(
            Beginning(2, msgspec.to_builtins(terms), salt := os.urandom(8).hex())
        )
        write_whole(folder, folder / BEGINNING, msgspec.json.format(beginning) + b"\n")
        return cls(folder, terms, salt)

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        """None if no tournament has begun there."""
        path = folder / BEGINNING
        if not path.exists():
            if any(find_logs(folder.glob("round-*"))):
                raise BadInput(
                    _(
                        "{folder} holds a tournament's logs, but its {file} is gone",
                        folder=folder,
                        file=BEGINNING,
                    )
                )
            return None
        try:
            saved = cls._begun(folder, msgspec.json.decode(path.read_bytes(), type=Beginning))
            if (path := folder / JOURNAL).exists():
                # What follows the last newline is a line that a kill cut short.
                whole = path.read_bytes().rpartition(b"\n")
                saved._journal_size = len(whole[0] + whole[1])
                for entry in msgspec.json.Decoder(Entry).decode_lines(whole[0]):
                    saved._take_in(entry)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise BadInput(
                _("{path} cannot be read: {error}", path=path, error=reason_of(error))
            ) from None
        return saved

    @classmethod
    def _begun(cls, folder: Path, beginning: Beginning) -> Self:
        if beginning.format == 2:
            return cls(folder, msgspec.convert(beginning.settings, Terms), beginning.salt)
        seats = beginning.settings.get("seats")
        terms = msgspec.convert(beginning.settings | {"seats": seats or 0}, Terms)
        seats = seats or min(GAMES[terms.game].seat_counts)
        game = load_stored(terms.game, seats, terms.options, terms.components)
        fewest = max(2, min(game.seat_counts))
        terms = replace(
            terms, seats=len(game.seats), fewest_seats=fewest, cooperative=game.cooperative
        )
        saved = cls(folder, terms, is_format_1=True)
        saved.paired = beginning.rounds
        for first in sorted({*beginning.withdrawn.values()}):
            gone = [name for name, round in beginning.withdrawn.items() if round <= first]
            saved.changes.append((first, replace(terms, withdrawn=gone)))
        return saved

    @property
    def terms(self) -> Terms:
        return self.changes[-1][1]

    def terms_of(self, round: int) -> Terms:
        return next(terms for first, terms in reversed(self.changes) if first <= round)

    def folder_of(self, round: int, attempt: int | None = None) -> Path:
        attempt = self.void[round] if attempt is None else attempt
        return self.folder / (f"round-{round:03}" + f"-{attempt + 1}" * bool(attempt))

    @property
    def void_folders(self) -> list[Path]:
        return [
            self.folder_of(round, n) for round, times in self.void.items() for n in range(times)
        ]

    def last_round_begun(self) -> int:
        numbers = [path.name.split("-")[1] for path in self.folder.glob("round-*")]
        return max([len(self.paired), *self.begun, *(int(n) for n in numbers if n.isdecimal())])

    def add(self, entry: Entry) -> None:
        """Appends to the journal, durably. The caller has claimed the folder."""
        path, line = self.folder / JOURNAL, msgspec.json.encode(entry) + b"\n"
        with naming(path), FileIO(path, "ab") as file:
            file.truncate(self._journal_size)
            write_durably(file, line)
        sync_folder(self.folder)
        self._journal_size += len(line)
        self._take_in(entry)

    def _take_in(self, entry: Entry) -> None:
        match entry:
            case Changed():
                self.rename(entry.renamed)
                self.changes.append((entry.first_round, entry.terms))
            case Paired():
                self.paired.append(entry.round)
            case PairedAgain(number):
                del self.paired[number - 1 :]
                self.changes = [(min(first, number), terms) for first, terms in self.changes]
                self.void[number] += entry.was_paired
                self.by_hand[number] = entry.by_hand
                self.begun.pop(number, None)
            case Begun(number, logs):
                self.begun.setdefault(number, set()).update(logs)
        self.changes = [*dict(self.changes).items()]  # Of two for one round, the later holds.
        if isinstance(entry, Changed):
            self.people = entry.terms.people

    def rename(self, names: Mapping[str, str]) -> None:
        def now(some: Iterable[str]) -> tuple[str, ...]:
            return tuple(names.get(name, name) for name in some)

        self.changes = [(first, terms.renamed(names)) for first, terms in self.changes]
        self.paired = [
            replace(
                each, tables=(*map(now, each.tables),), byes=now(each.byes), absent=now(each.absent)
            )
            for each in self.paired
        ]
        self.people = self.terms.people
        self.by_hand = {n: (*map(now, tables),) for n, tables in self.by_hand.items()}
        self.renamed = dict(zip(self.renamed, now(self.renamed.values()), strict=True)) | {**names}


def find_tournaments(folders: Iterable[str]) -> dict[str, SavedTournament]:
    """A tournament's logs may lie somewhere else, where they are games like any other."""
    found = {}
    for folder in folders:
        try:
            if Path(folder, BEGINNING).exists() and (saved := SavedTournament.read(Path(folder))):
                found[folder] = saved
        except BadInput as error:
            log.warning("%s", error)
    return found
