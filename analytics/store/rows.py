"""Turns logs into rows for the store. It runs in worker processes, and needs no database."""

import os
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from analytics.results.outcomes import Outcome
from analytics.results.scoring import Scoring, game_points
from eventcore import BadInput, History, load_game
from eventcore.log.codec import canonical
from eventcore.log.older import has_reading
from eventcore.log.records import Crash, Hint, Played, Record, RulesChanged, Undo
from eventcore.log.sides import is_still_secret, without_moves
from eventcore.rules.game import AnyGame
from eventcore.rules.teams import team_numbers
from eventcore.translation import Phrase, in_every_language
from replays.files.address import Address
from replays.files.reader import StoredGame, decode, read_games

RECORDS_PER_BATCH: Final = 200_000
STANDARD_BOX: Final = "standard"
LAST_TIME: Final = 253_402_300_799_999
"""The end of the year 9999, past which Python has no dates."""

_encode_lines = msgspec.json.Encoder().encode_lines


def name_of(address: Address) -> str:
    """A file's name as text, even if its bytes are not UTF-8."""
    return os.fsencode(str(address)).decode(errors="backslashreplace")


class _Numbering(dict[bytes, int]):
    def __missing__(self, text: bytes) -> int:
        return self.setdefault(text, len(self))


class Batch(Struct):
    """Rows of the tables in cache.sql. Copies and bodies are numbered from 0 within a batch."""

    files: int = 0
    copies: list[dict[str, Any]] = []
    problems: list[dict[str, Any]] = []
    boxes: dict[tuple[str, str], object] = {}
    bodies: _Numbering = field(default_factory=_Numbering)
    """Each is a line of JSON."""
    # A column each, with a value for every header and record of every copy.
    n: "array[int]" = field(default_factory=lambda: array("i"))
    body: "array[int]" = field(default_factory=lambda: array("i"))
    time: "array[int]" = field(default_factory=lambda: array("q"))
    undone: list[int] = []
    """The places in those columns of the moves that do not stand."""

    def add_game(self, whole: History, file: str, log: str, everything: bool) -> None:
        is_withheld = is_still_secret(whole) and not everything
        history = without_moves(whole) if is_withheld else whole
        header, records = history.header, history.records
        start = len(self.n)
        if len(records) == len(history.moves):
            numbers = [*range(len(records) + 1)]
        else:
            numbers = [0, *_move_numbers(records)]
            standing = {move.hash for move in history.moves}
            self.undone += [
                place
                for place, record in enumerate(records, start + 1)
                if type(record) is Played and record.hash not in standing
            ]
        said: list[object] = [("header", None, None, None, None, _set_up(history))]
        said += [
            ("move", each.by, each.how, each.move, each.source, each.events)
            if type(each) is Played
            else _remark(each)
            for each in records
        ]
        texts = BytesIO(_encode_lines(said))
        self.body.fromlist([*map(self.bodies.__getitem__, texts)])
        self.n.fromlist(numbers)
        self.time.fromlist([header.time, *[each.time for each in records]])
        box = _box_of(history.game) if header.installed else STANDARD_BOX
        self.boxes[header.game, box] = _plain_box(history.game)
        # A tournament's folder has one for each round.
        folder = str(Path(file).parent.parent) if header.tournament else None
        where = {"file": file, "log": log, "folder": folder}
        summary = _summary(history, whole)
        self.copies.append({**where, "box": box, "is_withheld": is_withheld, **summary})
        if is_withheld or header.side is not None:
            self.copies[-1]["seed"] = None

    def add_problem(self, file: str, log: str, line: int | None, kind: str, why: Phrase) -> None:
        reasons = {
            spoken: text.encode(errors="backslashreplace").decode()
            for spoken, text in in_every_language(why).items()
        }
        self.problems.append(
            {"file": file, "log": log, "line": line, "kind": kind, "reasons": reasons}
        )


def batches(addresses: Iterable[Address], everything: bool) -> Iterator[Batch]:
    """The rows of some files, in batches of bounded size however long a file is."""
    batch = Batch()
    for address in addresses:
        file = name_of(address)
        try:
            for stored in read_games(address, fold=False):
                log, damage = name_of(stored.address), stored.damage
                if damage:
                    kind = "unreadable" if damage.foreign else "damaged"
                    batch.add_problem(
                        file, log, damage.line, kind, Phrase(partial(_why_damaged, stored))
                    )
                else:
                    batch.add_game(stored.history, file, log, everything)
                if len(batch.n) >= RECORDS_PER_BATCH:
                    yield batch
                    batch = Batch()
        except BadInput as error:
            why = Phrase(partial(_why_unreadable, address, error))
            batch.add_problem(file, file, None, "unreadable", why)
        batch.files += 1
    yield batch


def all_batches(addresses: Iterable[Address], everything: bool) -> list[Batch]:
    return list(batches(addresses, everything))


def _why_damaged(stored: StoredGame) -> str:
    """The reader speaks one language at a time, so it is asked again for each."""
    damage = decode(stored.address, stored.source, fold=False).damage
    assert damage
    return str(damage.reason)


def _why_unreadable(address: Address, error: BadInput) -> str:
    try:
        if not address.path.is_fifo():  # Opening a pipe again would wait for ever.
            next(read_games(address, fold=False))
    except BadInput as again:
        error = again
    except OSError:
        pass
    return str(error).removeprefix(f"{address.path}: ")


def _set_up(history: History) -> object:
    return history.setup_events if has_reading(history.game) else history.header.setup


def _move_numbers(records: list[Record]) -> list[int]:
    """A move's own number, and for any other record that of the position that it refers to."""
    numbers: dict[str, int] = {}
    for record in records:
        if isinstance(record, Played):
            numbers[record.hash] = record.n
        else:
            named = next(getattr(record, name) for name in _LINKS if hasattr(record, name))
            numbers[record.hash] = numbers.get(named, 0)
    return [numbers[record.hash] for record in records]


_LINKS: Final = ("at", "to", "undo")


def _remark(record: Record) -> object:
    fields = msgspec.to_builtins(record, order="sorted")
    left_out = ("_type", "time", "hash", *_LINKS)
    details = {name: value for name, value in fields.items() if name not in left_out}
    return fields["_type"], fields.get("seat"), details


def _summary(history: History, whole: History) -> dict[str, Any]:
    """`history` is what may be told of the `whole` game. How it ended is never a secret."""
    header, declared = history.header, history.declared
    has_remarks = len(history.records) > len(history.moves)
    kinds = Counter(map(type, history.records if has_remarks else ()))
    row = {
        "header": sha256(canonical(replace(header, time=0, hash=""))).hexdigest()[:16],
        "records": len(history.records),
        "game_id": header.id,
        "game": header.game,
        "rules": header.rules,
        "later_rules": history.rules if kinds[RulesChanged] else None,
        "side": header.side,
        "engine": header.engine,
        "options": canonical(history.game.options).decode(),
        "seed": header.seed,
        "chance": header.chance,
        "undo": header.undo,
        "tags": header.tags,
        "origin": header.origin and header.origin.id,
        "cooperative": history.game.cooperative,
        "teams": team_numbers(whole.teams),
        "names": [player.name for player in header.players],
        "kinds": [player.kind for player in header.players],
        "bots": [player.bot for player in header.players],
        "started": min(header.time, LAST_TIME),
        "ended": min((history.records[-1] if history.records else header).time, LAST_TIME),
        "moves": len((whole if whole.result else history).moves),
        "undos": kinds[Undo],
        "hints": kinds[Hint],
        "has_crashed": any(type(record) is Crash for record in whole.records[-1:]),
        "is_installed": header.installed,
    }
    if outcome := Outcome.of(whole):
        row |= {"result": outcome.kind, "winners": outcome.winners}
        row |= {"scores": outcome.scores, "places": outcome.places}
        row |= {"is_forfeit": outcome.is_forfeit, "is_unplayed": outcome.is_unplayed}
        row["points"] = [*map(float, game_points(Scoring(), outcome))]
    if declared:
        row |= {"cause": declared.cause, "reason": declared.reason, "quitter": declared.seat}
    if pairing := header.tournament:
        row |= msgspec.structs.asdict(pairing) | {"tournament": pairing.name}
    return row


@lru_cache(maxsize=64)
def _box_of(game: AnyGame) -> str:
    if game.components == load_game(game.name).components:
        return STANDARD_BOX
    return sha256(canonical(game.components)).hexdigest()[:8]


@lru_cache(maxsize=64)
def _plain_box(game: AnyGame) -> object:
    return msgspec.json.decode(canonical(game.components))
