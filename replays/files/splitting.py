"""Cuts a file, plain or gzipped, into the lines of each of its games, without decoding them."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BufferedIOBase, BufferedReader, BytesIO
from itertools import accumulate, pairwise
from typing import Final

from msgspec import Struct

from eventcore.language import Phrase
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
_NUMBER_ONE: Final = b'","n":1,'  # From the end of the move's text: a longer key is found faster.
_BEFORE_NO_MOVE: Final = re.compile(rb"\n(?!%b|\r?\n)" % re.escape(_MOVE))  # Nor a blank line.
# Quotes are escaped inside JSON strings, so users' text cannot match these.
_HEADER_KEYS: Final = [
    re.compile(key) for key in (rb'"_type"\s*:\s*"header"', rb'"seed"\s*:', rb'"setup"\s*:')
]
_FIRST_MOVE: Final = re.compile(rb'","n":1,("source":"[^"]*",)?"time":\d+,"hash":"\w+"}\s*$')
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
    """At least one game's lines, even of an empty file. One game is in memory at a time."""
    game, size, is_begun = GameLines(1), 0, False
    try:
        for run, run_size in _runs(_unpacked(file) if is_gzipped(file) else _blocks(file)):
            if _may_start_a_game(line := run[0]):
                start = _start_of_game(line, game.lines) if is_begun else None
                if start is not None:
                    number = game.first + len(game.lines)
                    if start:
                        game.lines.append(line[:start])
                    yield game
                    game, size, run[0] = GameLines(number), 0, line[start:]
            is_begun = is_begun or bool(b"".join(run).removeprefix(BOM_UTF8).strip())
            size += run_size
            game.lines += run
            is_too_long = size > MAX_GAME_BYTES or len(game.lines) > MAX_GAME_LINES
            if is_too_long or (run_size > MAX_LINE_BYTES and max(map(len, run)) > MAX_LINE_BYTES):
                _cut_at_limit(game.lines)
    except _Unreadable as fault:
        game.fault = _.later("{fault}, so the file is read no further", fault=fault.args[0])
    yield game


def _cut_at_limit(lines: list[bytes]) -> None:
    for n, size in enumerate(accumulate(map(len, lines))):
        is_line_too_long = len(lines[n]) > MAX_LINE_BYTES
        if is_line_too_long or size > MAX_GAME_BYTES or n == MAX_GAME_LINES:
            del lines[n:]
            raise _Unreadable(_LINE_TOO_LONG if is_line_too_long else _GAME_TOO_LONG)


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
    if has_a_key and any(_is_header(line) for line in records if _may_start_a_game(line)):
        return _("a record would be taken for a header, by its keys `seed` and `setup`")
    return None


def _may_start_a_game(line: bytes) -> bool:
    return not line.startswith(_MOVE) or _NUMBER_ONE in line or _HEADER in line


def _start_of_game(line: bytes, before: list[bytes]) -> int | None:
    """Where in `line` a game starts. A damaged one must not be blamed on the game before it."""
    if _is_header(line):
        # `cat` puts a header on the same line as a last record that has no newline.
        glued = line.rfind(_HEADER + b',"chance"')
        return glued if glued > 0 and b"{" in line[:glued] else 0
    lost_its_header = line.startswith(_MOVE) and _FIRST_MOVE.search(line)
    plays = (each for each in reversed(before) if each.strip() and not _REMARK.match(each))
    return 0 if lost_its_header and _ENDS_A_GAME.search(next(plays, b"")) else None


def _is_header(line: bytes) -> bool:
    return line.removeprefix(BOM_UTF8).startswith(_HEADER) or (
        sum(bool(key.search(line)) for key in _HEADER_KEYS) >= 2
    )


def _runs(blocks: Iterable[bytes]) -> Iterator[tuple[list[bytes], int]]:
    """The lines, in runs of which only the first may start a game, with each run's size.

    Searching whole blocks is several times quicker than looking at each line.
    """
    rest = b""
    for block in blocks:
        text = rest + block
        end = text.rfind(b"\n") + 1
        if len(text) - end > MAX_LINE_BYTES:
            end = len(text)
        text, rest = text[:end], text[end:]
        cuts = {0, end, *_lines_with(_NUMBER_ONE, text), *_lines_with(_HEADER, text)}
        for start, stop in pairwise(sorted(cuts)):
            yield from _cut_before_other_records(text[start:stop])
    if rest:
        yield [rest], len(rest)


def _cut_before_other_records(text: bytes) -> Iterator[tuple[list[bytes], int]]:
    lines = BytesIO(text).readlines()
    if text.count(b"\n" + _MOVE) == len(lines) - 1:  # Only moves follow, as between bots.
        yield lines, len(text)
        return
    cuts = {0, len(text), *(found.end() for found in _BEFORE_NO_MOVE.finditer(text))}
    for start, stop in pairwise(sorted(cuts)):
        yield BytesIO(text[start:stop]).readlines(), stop - start


def _lines_with(key: bytes, text: bytes) -> Iterator[int]:
    """Where each of them starts."""
    end = 0
    while end >= 0 and (found := text.find(key, end)) >= 0:
        yield text.rfind(b"\n", 0, found) + 1
        end = text.find(b"\n", found)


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

    stream, packed = None, b""
    while packed or (packed := file.read(16_384)):
        if not stream and not (packed := packed.lstrip(b"\0 \t\r\n")):
            continue
        stream = stream or zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
        before = stream.copy()
        try:
            yield stream.decompress(packed)
        except zlib.error as error:
            with suppress(zlib.error):  # What comes before the damage is still good.
                yield from (before.decompress(packed[n : n + 1]) for n in range(len(packed)))
            raise _Unreadable(_.later("the gzip file is damaged ({error})", error=error)) from None
        packed, stream = stream.unused_data, None if stream.eof else stream
    if stream:
        raise _Unreadable(_.later("the gzip file is cut short"))


def _check_unpacked(unpacked: int, packed: int) -> None:
    if unpacked > min(MAX_UNPACKED_BYTES, MAX_PACKING_RATIO * packed):
        raise _Unreadable(
            _.later(
                "the file unpacks past the limit of {size:,} MiB or {ratio} times its size",
                size=MAX_UNPACKED_BYTES // MIB,
                ratio=MAX_PACKING_RATIO,
            )
        )
