"""The log that a player can send while a game goes on, and finding its notes in the host's log."""

from collections.abc import Sequence
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from eventcore.errors import BadInput
from eventcore.log.codec import HEADER_DECODER, canonical, link, seal, with_hash
from eventcore.log.history import History
from eventcore.log.lines import BadLine, add_line
from eventcore.log.older import has_reading
from eventcore.log.records import Header, MoveRecord, Note, Undo
from eventcore.log.sides import Side, require_whole
from eventcore.rules.values import CHANCE

_REFERENCES: Final = ("at", "to", "undo")
"""The fields in which a record names another by its hash."""


def shared(whole: History, seat: int) -> History:
    """A log of one seat's side, or a spectator's. It has no seed and none of the game's hashes."""
    require_whole(whole)
    seen = Side(whole, seat).of(whole)
    header = replace(seen.header, id=link(seen.last_hash, b"shared") * 2)
    if not whole.game.has_secrets:
        return _as_stored(
            whole, replace(header, rules=whole.header.rules, setup=whole.header.setup)
        )
    # What is hidden is known only for today's events. If the game would mistake those for the
    # events of older rules, the log has to name today's rules.
    as_played = _as_seen(whole, seat, replace(header, rules=whole.rules))
    return as_played if _reads_back(as_played, seen) else _as_seen(whole, seat, header)


def notes_for(whole: History, seat: int | None) -> list[Note]:
    """A note may tell anything, so a side of a game with secrets has only its seat's own."""
    notes = [record for record in whole.records if isinstance(record, Note)]
    is_all_told = seat is None or not whole.game.has_secrets
    return notes if is_all_told else [note for note in notes if note.seat == seat]


def game_key(header: Header) -> tuple[object, ...]:
    """What a side has in common with its whole game. Their ids differ."""
    return header.game, header.time, *(player.name for player in header.players)


def notes_in_whole(report: History, whole: History) -> list[Note]:
    """The whole log's own records of the notes in a side's log. Another game has none of them."""
    if whole.header.side is not None or game_key(report.header) != game_key(whole.header):
        return []
    sent = {(note.time, note.seat, note.text) for note in notes_for(report, None)}
    return [note for note in notes_for(whole, None) if (note.time, note.seat, note.text) in sent]


def _begin(whole: History, header: Header) -> History:
    sealed, line = seal(header, "", HEADER_DECODER)
    return History(whole.game, sealed, line=line)


def _as_stored(whole: History, header: Header) -> History:
    """Every record, in the words of the rules that wrote it, with a new chain of hashes."""
    history = _begin(whole, header)
    renamed = {whole.header.hash: history.header.hash}
    for line in whole.lines(1):
        fields: dict[str, Any] = msgspec.json.decode(line)
        old = fields.pop("hash")
        fields |= {key: renamed[fields[key]] for key in _REFERENCES if key in fields}
        renamed[old] = link(history.last_hash, value := canonical(fields))
        add_line(history, with_hash(value, renamed[old]))
    return history


def _as_seen(whole: History, seat: int, header: Header) -> History:
    """The moves that the seat saw, and its notes. An undone move is kept only for a note."""
    history, side = _begin(whole, header), Side(whole, seat)
    for note in notes_for(whole, seat):
        moves = side.of(_up_to(whole, note.at)).moves
        _play_through(history, moves)
        history.append(replace(note, at=history.hash_at(len(moves))))
    seen = side.of(whole)
    _play_through(history, seen.moves)
    _undo_after(history, len(seen.moves))
    for n, handover in seen.handovers:
        history.append(replace(handover, at=history.hash_at(n)))
    if seen.declared:
        history.append(replace(seen.declared, at=history.position))
    return history


def _up_to(whole: History, position: str) -> History:
    """The moves that led to a position, even if they were undone."""
    undone = whole.line_to(position)
    kept = undone[0].n - 1 if undone else whole.number_of(position)
    return History(whole.game, whole.header, [*whole.moves[:kept], *undone])


def _play_through(history: History, moves: Sequence[MoveRecord]) -> None:
    """Makes these the first moves that stand."""
    for n, move in enumerate(moves):
        if n >= len(history.moves) or replace(history.moves[n], hash=move.hash) != move:
            _undo_after(history, n)
            history.append(move)


def _undo_after(history: History, n: int) -> None:
    if undone := history.moves[n:]:
        draws = sum(move.by == CHANCE for move in undone)
        history.append(Undo(history.hash_at(n), draws, time=history.header.time))


def _reads_back(history: History, seen: History) -> bool:
    if not has_reading(history.game) or history.rules >= history.game.rules_version:
        return True
    read = history.first(0)
    try:
        for line in history.lines(1):
            add_line(read, line)
        return (read.setup_events, read.records) == (seen.setup_events, history.records)
    except (BadLine, BadInput):
        return False
