"""Cuts a file, plain or gzipped, into the lines of each of its games, without decoding them."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BufferedIOBase, BufferedReader, BytesIO
from typing import Final

from msgspec import Struct

from eventcore.log.lines import END_OF_A_RECORD
from eventcore.translation import Phrase
from replays.catalogue import _
from replays.files.limits import (
    MAX_GAME_BYTES,
    MAX_GAME_LINES,
    MAX_LINE_BYTES,
    MAX_PACKING_RATIO,
    MAX_UNPACKED_BYTES,
    MIB,
)

GZIP_MAGIC: Final = b"\x1f\x8b"

_BLOCK: Final = 1 << 16
_MOVE: Final = b'{"_type":"move"'
_HEADER: Final = b'{"_type":"header"'
# Quotes are escaped inside JSON strings, so users' text cannot match these.
_HEADER_KEYS: Final = [
    re.compile(key) for key in (rb'"_type"\s*:\s*"header"', rb'"seed"\s*:', rb'"setup"\s*:')
]
_PART_OF_A_RECORD: Final = re.compile(rb'"(?:_type|hash|time)"')
_NUMBER: Final = re.compile(rb'","n":(\d{1,9}),("source":"[^"]*",)?"time":\d+,"hash":"\w+"}\s*$')
_REMARK: Final = re.compile(rb'{"_type":"(?:note|hint|crash|rules)"')
_ENDS_A_GAME: Final = re.compile(rb'"_type":"(?:game-ended|result)"')

_LINE_TOO_LONG: Final = _.later(
    "it is longer than the limit of {limit} MiB", limit=MAX_LINE_BYTES // MIB
)
_GAME_TOO_LONG: Final = _.later(
    "the game is past the limit of {lines:,} lines or {size} MiB",
    lines=MAX_GAME_LINES,
    size=MAX_GAME_BYTES // MIB,
)


class GameLines(Struct):
    """`first` is the line number of `lines[0]`. `fault` is why the file was read no further."""

    first: int
    lines: list[bytes] = []
    fault: Phrase | None = None


class _Unreadable(Exception):
    pass


def is_gzipped(file: BufferedReader) -> bool:
    return file.peek(len(GZIP_MAGIC)).startswith(GZIP_MAGIC)


def split(file: BufferedReader) -> Iterator[GameLines]:
    """Yields at least one game, even for an empty file. Only one is in memory at a time."""
    game, size, is_begun, is_under_way = GameLines(1), 0, False, False
    try:
        for line in _lines(_unpacked(file) if is_gzipped(file) else _blocks(file)):
            # Nearly every line is one more move of a game under way, and is spared the search.
            is_move = line.startswith(_MOVE) and line.find(_HEADER) < 0
            goes_on = not is_begun or (is_move and is_under_way)
            start = None if goes_on else _start_of_game(line, game.lines)
            is_under_way = is_move and line.find(b"game-ended") < 0
            if start is not None:
                number = game.first + len(game.lines)
                if start:
                    game.lines.append(line[:start])
                yield game
                game, size = GameLines(number), 0
            own = line[start:]
            size += len(own)
            if len(own) > MAX_LINE_BYTES:
                raise _Unreadable(_LINE_TOO_LONG)
            if size > MAX_GAME_BYTES or len(game.lines) == MAX_GAME_LINES:
                raise _Unreadable(_GAME_TOO_LONG)
            game.lines.append(own)
            is_begun = is_begun or bool(_PART_OF_A_RECORD.search(line))  # A greeting is no game.
    except _Unreadable as fault:
        game.fault = _.later("{fault}, so the file is read no further", fault=fault.args[0])
    yield game


def contents_of(data: bytes) -> tuple[bytes, Phrase | None]:
    """The data, unpacked if it is gzipped, and why its end is missing if it is."""
    if not data.startswith(GZIP_MAGIC):
        return data, None
    blocks = list[bytes]()
    try:
        blocks += _unpacked(BufferedReader(BytesIO(data)))
    except _Unreadable as fault:
        return b"".join(blocks), fault.args[0]
    return b"".join(blocks), None


def why_unreadable(lines: list[bytes], lines_before: int = 0, size_before: int = 0) -> str | None:
    """Why `split` would not give these lines back as the rest of one game."""
    if max(map(len, lines)) > MAX_LINE_BYTES:
        return _(
            "a line would be longer than the limit of {limit} MiB", limit=MAX_LINE_BYTES // MIB
        )
    if (
        lines_before + len(lines) > MAX_GAME_LINES
        or size_before + sum(map(len, lines)) > MAX_GAME_BYTES
    ):
        return str(_GAME_TOO_LONG)
    records = lines if lines_before else lines[1:]
    text = b"".join(records)
    has_a_key = b"header" in text or b"setup" in text  # Most games are spared the search.
    if has_a_key and any(_start_of_game(line, []) is not None for line in records):
        return _("a record would be taken for a header, by its keys `seed` and `setup`")
    return None


def _start_of_game(line: bytes, before: list[bytes]) -> int | None:
    """Where in `line` a new game starts, if one does.

    It finds damaged games too, so that their damage is not blamed on the game before them.
    """
    if line.startswith(_MOVE) and _HEADER not in line:
        return 0 if is_over(before) and _starts_again(line, before) else None
    if not _is_header(line):
        return None
    is_in_first_record = before and not any(b'"hash"' in each for each in before)
    if is_in_first_record and not _HEADER_KEYS[0].search(line):
        return None  # It is the rest of a header that was wrapped.
    # `cat` puts a header on the same line as a last record that has no newline.
    glued = line.rfind(_HEADER + b',"chance"')
    if glued > 0 and b"{" in line[:glued]:
        return glued
    end = END_OF_A_RECORD.search(line)  # The start of the header may be the very damage.
    return end.end() if end and _is_header(line[end.end() :]) else 0


def _starts_again(move: bytes, before: list[bytes]) -> bool:
    """Whether a move after a game's end is early in another game, which has lost its first lines.

    One that is nearer to the end has more likely lost only the undo before it.
    """
    last = next(filter(None, map(_NUMBER.search, reversed(before))), None)
    own = _NUMBER.search(move)
    return bool(own and int(own[1]) <= max(1, int(last[1]) // 2 if last else 0))


def is_over(lines: list[bytes]) -> bool:
    """Whether a game's last move or result seems to end it."""
    plays = (each for each in reversed(lines) if each.strip() and not _REMARK.match(each))
    return bool(_ENDS_A_GAME.search(next(plays, b"")))


def _is_header(line: bytes) -> bool:
    return line.removeprefix(BOM_UTF8).startswith(_HEADER) or (
        sum(bool(key.search(line)) for key in _HEADER_KEYS) >= 2
    )


def _lines(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """A line that is past the limit comes as soon as that is known, without its end."""
    rest = b""
    for block in blocks:
        lines = BytesIO(rest + block).readlines()
        is_unfinished = not lines[-1].endswith(b"\n") and len(lines[-1]) <= MAX_LINE_BYTES
        rest = lines.pop() if is_unfinished else b""
        yield from lines
    if rest:
        yield rest


def _blocks(file: BufferedIOBase) -> Iterator[bytes]:
    return iter(partial(file.read1, _BLOCK), b"")


def _unpacked(file: BufferedReader) -> Iterator[bytes]:
    total = 0
    for part in _inflated(file):
        if (total := total + len(part)) > 16 * MIB:
            _check_unpacked(total, file.tell() if file.seekable() else total)
        yield from _blocks(BytesIO(part))


def _inflated(file: BufferedReader) -> Iterator[bytes]:
    """The module gzip takes a newline after a stream for damage, and editors and mail add one."""
    from zlib_ng import zlib_ng as zlib  # Twice as fast as Python's.

    stream, packed, size = None, b"", 0
    while True:
        if not packed:
            size += len(packed := file.read(16_384))
        if not packed:
            break
        if not stream and not (packed := packed.lstrip(b"\0 \t\r\n")):
            continue
        stream = stream or zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
        before = stream.copy()
        try:
            yield stream.decompress(packed)
        except zlib.error as error:
            rest = BytesIO(packed)
            with suppress(zlib.error):  # What comes before the damage is still good.
                yield from map(before.decompress, iter(partial(rest.read, 1), b""))
            beyond = sum(map(len, _blocks(file)))
            raise _Unreadable(
                _gzip_damage(error, len(rest.read()) + beyond, size + beyond)
            ) from None
        packed, stream = stream.unused_data, None if stream.eof else stream
    if stream:
        raise _Unreadable(_.later("the gzip file is cut short"))


def _gzip_damage(error: Exception, unread: int, size: int) -> Phrase:
    """Nobody can count the games in what does not unpack, so this tells how much that is."""
    if not unread:
        return _.later("the gzip file is damaged ({error})", error=error)
    return _.later(
        "the gzip file is damaged ({error}), and the games in the last {unread:,} of its "
        "{size:,} bytes cannot be counted",
        error=error,
        unread=unread,
        size=size,
    )


def _check_unpacked(unpacked: int, packed: int) -> None:
    if unpacked > min(MAX_UNPACKED_BYTES, MAX_PACKING_RATIO * packed):
        raise _Unreadable(
            _.later(
                "the file unpacks past the limit of {size:,} MiB or {ratio} times its size",
                size=MAX_UNPACKED_BYTES // MIB,
                ratio=MAX_PACKING_RATIO,
            )
        )
