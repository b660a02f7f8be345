"""A PGN file as blocks of whole games, each with a column for any tag."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, Final, TextIO

import msgspec
import numpy as np
from numpy.typing import NDArray
from zlib_ng.zlib_ng import crc32

from analytics.catalogue import _
from analytics.results.coded import Bools, Coded, Ints, coded, combined, repeated
from analytics.results.readers.pgn.stretches import Stretches
from analytics.results.readers.pgn.tokens import Kind, Token, cut, slices
from analytics.results.readers.spelling import quoted
from eventcore.errors import BadInput

BLOCK_CHARS: Final = 24 << 20
MAX_GAME_MIB: Final = 32


def blocks_of(file: TextIO) -> Iterator["Block"]:
    rest, line = "", 1
    while True:
        more = file.read(BLOCK_CHARS)
        is_whole = not more or len(rest) > MAX_GAME_MIB << 20
        block = Block(rest + more, line, is_whole=is_whole)
        if more and is_whole:
            raise BadInput(
                _("line {line}: a game is longer than {limit} MiB", line=line, limit=MAX_GAME_MIB)
            )
        if len(block.lines):
            yield block
        if not more:
            return
        rest, line = block.rest, block.next_line


class Block:
    """Unless the text is whole, its last game may be cut short, and is left in `rest`."""

    def __init__(self, text: str, line: int, *, is_whole: bool) -> None:
        self._data = data = text.encode()
        stretches = Stretches(data)
        tokens, offsets = cut(data, stretches)
        offsets = np.append(offsets, len(data))
        kinds = tokens.each(attrgetter("kind"), np.int8)
        names = tokens.converted(attrgetter("name"))
        begins = _beginnings(kinds, names)
        starts = np.flatnonzero(begins)
        end = len(kinds) if is_whole else int(starts.max(initial=0))

        def line_of(tokens: Any) -> Any:
            return line + np.searchsorted(stretches.newlines, offsets[tokens])

        for at in np.flatnonzero(kinds[:end] >= Kind.BROKEN_TAG)[:1]:
            written = data[offsets[at] : offsets[at + 1]].decode()
            raise BadInput(_fault(tokens.at(at), written, line_of(at)))

        self.rest = data[offsets[end] :].decode()
        self.next_line = int(line_of(end))
        self.lines: Ints = line_of(starts[starts < end])
        """Where each game begins."""
        first = int(starts[0]) if len(self.lines) else end  # What comes before is of no game.
        self._tokens = Coded([*tokens.values, Token(Kind.ASIDE)], tokens.codes[first:end])
        self._names, self._offsets = names[first:end], offsets[first : end + 1]
        self._games = begins[first:end].cumsum() - 1
        self._moves = np.flatnonzero(kinds[first:end] == Kind.MOVES)

    def tag(self, name: str) -> Coded[str]:
        """Each game's value of a tag, or an empty one."""
        if name not in self._names.values:
            return repeated("", len(self.lines))
        return self._first(np.flatnonzero(_are(self._names, name))).converted(attrgetter("value"))

    def is_before(self, name: str, other: str) -> Bools:
        """Whether, of two tags, each game has the first one first."""
        first = self._first(np.flatnonzero(_are(self._names, name) | _are(self._names, other)))
        return first.each(lambda tag: tag.name == name)

    def moves(self) -> Coded[tuple[str, bool]]:
        """The result that ends each game's moves, and whether there are any before it."""
        ended = self._moves[self._tokens[self._moves].each(lambda moves: bool(moves.value))]
        return combined(
            lambda last, first: (last.value, first.has_moves),
            self._first(ended).compact(),
            self._first(self._moves).compact(),
        )

    def checksums(self) -> Ints:
        """Of each game's moves, however their lines are broken."""
        moves = slices(self._data, self._offsets[self._moves], self._offsets[self._moves + 1])
        # No UTF-8 has the byte that parts them.
        packed = b"\xff".join(moves).translate(None, b" \n").split(b"\xff")
        own = np.fromiter(map(crc32, packed), float, len(moves))
        return np.bincount(self._games[self._moves], own, len(self.lines)).astype(int)

    def as_json(
        self, key_of: Callable[[str], str | None], says_more: Callable[[Token], bool]
    ) -> Coded[str]:
        """For each game, an object of the tags whose names have a key and that pass the test."""

        def member(token: Token) -> bytes:
            if token.value and says_more(token):
                return msgspec.json.encode({key_of(token.name): token.value})[1:-1] + b","
            return b""

        if not any(name and key_of(name) for name in self._names.values):
            return repeated("", len(self.lines))
        at = np.flatnonzero(self._names.each(lambda name: bool(name and key_of(name))))
        members = self._tokens[at].converted(member)
        members, at = members[is_said := members.each(bool)], at[is_said]
        ends = np.searchsorted(self._games[at], np.arange(1, len(self.lines)))
        parts = np.insert(np.array(members.values, object)[members.codes], ends, b"\n")
        objects = coded(b"".join(parts.tolist()).decode().split("\n"))
        return objects.converted(lambda inside: inside and f"{{{inside[:-1]}}}")

    def _first(self, wanted: Ints) -> Coded[Token]:
        """Each game's first among these tokens, or else a blank one."""
        games = self._games.take(wanted)
        is_first = np.diff(games, prepend=-1) > 0
        codes = np.full(len(self.lines), len(self._tokens.values) - 1)
        codes[games[is_first]] = self._tokens.codes.take(wanted[is_first])
        return Coded(self._tokens.values, codes)


def _beginnings(kinds: NDArray[Any], names: Coded[str]) -> Bools:
    """A game begins at a tag that follows moves. Without moves, at a second Event or White."""
    begins = np.zeros(len(kinds), bool)
    said = np.flatnonzero(kinds <= Kind.MOVES)
    begins[said[np.diff(kinds[said], prepend=Kind.MOVES) < 0]] = True

    is_white = _are(names, "white")
    leading = np.flatnonzero(is_white | _are(names, "event"))
    which = is_white[leading]
    is_first = np.diff(begins.cumsum()[leading], prepend=-1) > 0
    is_again = (which == which[is_first][is_first.cumsum() - 1]) | (which == np.roll(which, 1))
    begins[leading[is_again & ~is_first]] = True
    return begins


def _are(names: Coded[str], name: str) -> Bools:
    if name not in names.values:
        return np.zeros(len(names.codes), bool)
    return np.equal(names.codes, names.values.index(name))


def _fault(token: Token, text: str, line: int) -> str:
    if token.kind == Kind.BROKEN_TAG:
        return _("line {line}: the tag {tag} is broken", line=line, tag=quoted(text.strip()))
    return _("line {line}: a comment opens with {{ and is never closed", line=line)
