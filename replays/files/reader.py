"""Reads the games of a log, checking every line. A damaged line costs only its own game."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from eventcore.errors import BadInput, reason_of
from eventcore.log import codec
from eventcore.log.history import History, Inconsistent
from eventcore.log.lines import (
    BadLine,
    ForeignLine,
    NewerFormat,
    add_line,
    is_blank,
    is_torn,
    read_header,
)
from eventcore.log.older import has_reading
from eventcore.log.records import Header, Record
from eventcore.log.renamed import may_be_reworded
from eventcore.log.sides import holds_secrets
from eventcore.play.registry import GAMES
from eventcore.play.setup import game_of
from eventcore.version import VERSION
from replays.catalogue import _
from replays.files.address import Address, Place, find_logs
from replays.files.splitting import GameLines, is_over, split

_AHEAD: Final = 4096
"""The most lines that are decoded and checked together."""


class Damage(Struct, frozen=True):
    """The first line that cannot be trusted. `foreign` if it is only unknown to this version."""

    line: int
    reason: str
    foreign: bool = False
    needs_update: bool = False
    """A later eventcore, or later rules, wrote the line."""
    secret_reason: str = ""
    """The true reason, if it quotes a line of a game that is still secret."""

    def why(self, *, everything: bool) -> str:
        return (everything and self.secret_reason) or self.reason

    def __str__(self) -> str:
        return _("line {line}: {reason}", line=self.line, reason=self.reason)


class DamagedLog(BadInput):
    """A log that cannot be read to its end."""

    def __init__(self, address: Address, damage: Damage, has_sound_part: bool) -> None:
        super().__init__(address, damage, has_sound_part)
        self.address = address
        self.damage = damage
        self.has_sound_part = has_sound_part

    def __str__(self) -> str:
        return f"{self.address}: {self.damage}"


class StoredGame(Struct):
    """One game of a file, as far as it is sound."""

    address: Address
    source: GameLines
    sound: History | None = None
    """All that comes before any damage. None if the header itself is unusable."""
    damage: Damage | None = None
    torn: bytes = b""
    """The start of a last record, or of an amendment, whose writing was interrupted."""

    @property
    def is_amendment_torn(self) -> bool:
        """Whole lines are left out only when the amendment that they belong to has no end."""
        return b"\n" in self.torn

    @property
    def history(self) -> History:
        """The whole game. Raises `DamagedLog` unless all of it is sound."""
        if self.damage:
            raise self.error()
        assert self.sound
        return self.sound

    def error(self) -> DamagedLog:
        assert self.damage
        return DamagedLog(self.address, self.damage, self.sound is not None)

    def line_numbers(self) -> list[int]:
        """The header's line in the file, then each record's."""
        numbered = enumerate(self.source.lines, self.source.first)
        return [number for number, line in numbered if not is_blank(line)]

    def line_of(self, record: Header | Record) -> int:
        numbered = enumerate(self.source.lines, self.source.first)
        own = re.compile(rb'"hash"\s*:\s*"%b"' % record.hash.encode())
        return next(number for number, line in numbered if own.search(line))


def read_log(place: Place) -> History:
    """The one game of a file, or with `LOG#3` its third. A torn last line is left out."""
    return read_game(Address.parse(place)).history


def read_logs(*places: Place) -> Iterator[History]:
    """Every game in some files and folders, one at a time. It raises at a damaged one."""
    for address in find_logs(places):
        for stored in read_games(address):
            yield stored.history


def read_game(address: Address, *, fold: bool = True) -> StoredGame:
    """The game that `address` means, which must be only one."""
    games = read_games(address, fold=fold)
    stored = next(games)
    if stored.address != address:
        if stored.damage and not stored.sound:  # Such as the pieces of a wrapped header.
            raise DamagedLog(address, stored.damage, has_sound_part=False)
        raise BadInput(
            _("{address} holds several games; name one, such as {address}#1", address=address)
        )
    return stored


def read_games(address: Address, *, fold: bool = True) -> Iterator[StoredGame]:
    """The games that `address` means. Without `fold`, events are not tried on the position."""
    for numbered, source in split_games(address):
        yield decode(numbered, source, fold=fold)


def split_games(address: Address) -> Iterator[tuple[Address, GameLines]]:
    """The lines of each of those games, for another process to `decode`."""
    with opened(address.path) as file:
        games = split(file)
        if address.number is None:
            yield from _numbered(address.path, games)
        else:
            yield address, _find(address, games)


def _find(address: Address, games: Iterable[GameLines]) -> GameLines:
    for number, game in enumerate(games if address.number else (), 1):
        if number == address.number:
            return game
        if stop := _stop_in(game):
            missed = _("game {number} cannot be reached", number=address.number)
            raise BadInput(f"{address.path}: {missed}: {stop}")
    raise BadInput(
        _(
            "{path} has no game {number}; they count from 1",
            path=address.path,
            number=address.number,
        )
    )


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise BadInput(f"{path}: {reason_of(error)}") from None


def _numbered(path: Path, games: Iterable[GameLines]) -> Iterator[tuple[Address, GameLines]]:
    """A file's only game needs no number."""
    held, count = None, 0
    for count, game in enumerate(games, 1):
        if held:
            yield Address(path, count - 1), held
        held = game
    assert held
    yield Address(path, count if count > 1 else None), held


def decode(address: Address, source: GameLines, *, fold: bool = True) -> StoredGame:
    stored = StoredGame(address, source)
    lines = source.lines
    if lines and not source.fault and is_torn(lines[-1]):
        *lines, stored.torn = lines
    _read_lines(stored, lines)
    stop = _stop_in(source)
    if not stored.damage and (stop or not stored.sound):
        empty = _("the header is cut short") if stored.torn else _("the file is empty")
        stored.damage = stop or Damage(source.first + len(lines), empty)
    _drop_half_an_amendment(stored)
    begun = stored.sound
    while fold and stored.sound and _drop_what_does_not_fold(stored, stored.sound):
        pass
    if stored.damage and stored.damage.foreign and (update := _update_needed(stored, lines)):
        stored.damage = replace(stored.damage, reason=update, needs_update=True)
    elif stored.damage and stored.damage.foreign and begun and _may_be_secret(begun, lines):
        discreet = _(
            "this version cannot read it; `eventcore verify --all` says why, and shows secrets"
        )
        stored.damage = replace(stored.damage, reason=discreet, secret_reason=stored.damage.reason)
    if stop and (damage := stored.damage) and damage is not stop:
        # The games after this one are lost too, which must not go unsaid.
        stored.damage = replace(damage, reason=f"{damage.reason}; {stop}")
    return stored


def _may_be_secret(begun: History, lines: list[bytes]) -> bool:
    """The game's end cannot be read, so only the look of its last lines tells if it has come."""
    return holds_secrets(begun) and not (is_over(lines) and not begun.header.tournament)


def _update_needed(stored: StoredGame, lines: list[bytes]) -> str | None:
    """What to update, if that is why an undamaged line cannot be read."""
    try:
        header, _line = read_header(next(line for line in lines if not is_blank(line)))
        installed = GAMES[header.game].rules_version
    except NewerFormat as error:
        return str(error)
    except (BadLine, BadInput):
        return None
    if (rules := stored.sound.rules if stored.sound else header.rules) > installed:
        return _(
            "it was played by version {rules} of the rules, and you have version {installed}; "
            "update the game {game}",
            rules=rules,
            installed=installed,
            game=header.game,
        )
    if _numbers_in(header.engine) > _numbers_in(VERSION):
        return _(
            "it was written by eventcore {engine}, and you have {installed}; update eventcore",
            engine=header.engine,
            installed=VERSION,
        )
    return None


def _numbers_in(version: str) -> list[int]:
    return [*map(int, re.findall("[0-9]{1,9}", version)[:3])]


def _stop_in(source: GameLines) -> Damage | None:
    return Damage(source.first + len(source.lines), str(source.fault)) if source.fault else None


def _read_lines(stored: StoredGame, lines: list[bytes]) -> None:
    at = next((n for n, line in enumerate(lines) if not is_blank(line)), None)
    if at is None:
        return
    try:
        stored.sound = history = _begin(*read_header(lines[at]))
    except BadLine as error:
        stored.damage = Damage(stored.source.first + at, str(error), isinstance(error, ForeignLine))
        return
    decoder = codec.record_decoder(type(history.game))
    # An older event may look like one of today's, and mean something else.
    is_older = has_reading(history.game) and history.rules < history.game.rules_version
    is_older = is_older or may_be_reworded(lines[at + 1 :])
    at, ahead = at + 1, 0 if is_older else _AHEAD
    try:
        while at < len(lines):
            if is_blank(lines[at]):
                at += 1
                continue
            some, known = lines[at : at + ahead], len(history.records)
            if records := codec.read_as_written(some, history.last_hash, decoder):
                history.extend(records, some)
            else:
                add_line(history, lines[at])
            at += len(records) or 1
            # Where one line was reformatted, so is probably the next.
            ahead = ahead and min(2 * len(records) + 1, _AHEAD)
    except (BadLine, Inconsistent) as error:
        number = stored.source.first + at + len(history.records) - known
        stored.damage = Damage(number, str(error), isinstance(error, ForeignLine))


def _begin(header: Header, line: bytes) -> History:
    try:
        return History(game_of(header), header, line=line)
    except BadInput as error:
        raise ForeignLine(str(error)) from None


def _drop_half_an_amendment(stored: StoredGame) -> None:
    if stored.sound and (start := stored.sound.half_amended_from) is not None:
        if not stored.damage:
            first = stored.line_numbers()[start + 1] - stored.source.first
            stored.torn = b"".join(stored.source.lines[first:])
        stored.sound = stored.sound.first(start)


def _drop_what_does_not_fold(stored: StoredGame, history: History) -> bool:
    try:
        history.state_at(len(history.moves))
    except Inconsistent as error:
        stored.damage = Damage(stored.line_of(error.line), str(error), foreign=True)
        if isinstance(error.line, Header):
            stored.sound = None
        else:
            stored.sound = history.first(history.records.index(error.line))
            _drop_half_an_amendment(stored)
        return True
    return False
