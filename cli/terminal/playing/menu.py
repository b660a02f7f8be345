"""The numbered moves. When there are many, it asks in steps: what to do, then which."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from math import ceil
from textwrap import fill
from typing import Any, Final

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text

from eventcore import Move
from eventcore.errors import AmbiguousMove, UnknownMove
from eventcore.present.canvas import shorten
from eventcore.present.narration import for_example
from eventcore.rules.game import AnyGame
from eventcore.rules.many import MANY, spread
from eventcore.rules.notation import local_text, parse_move
from eventcore.rules.rules import has_parser
from eventcore.text import printable

MOST_AT_ONCE: Final = 9
MOST_NUMBERED: Final = 200

Words = tuple[str, ...]


class Entry(Struct, frozen=True):
    """One move, or with no `move` the next step of choosing among those that start with `words`."""

    words: Words
    move: Move | None = None


class Menu:
    """The legal moves that start with the words chosen so far. Too many get no `entries`."""

    def __init__(self, game: AnyGame, state: Any, legal: Sequence[Move], words: Words = ()) -> None:
        self.game = game
        self.state = state
        self.legal = legal
        self.words = words
        self.entries: list[Entry] = []
        self._moves = legal
        if len(legal) <= MANY or not has_parser(game):
            self._moves = [move for move in legal if _words(move)[: len(words)] == words]
            if len(entries := _entries(self._moves)) <= MOST_NUMBERED:
                self.entries = entries

    def completions(self) -> list[str]:
        """Every move or, if they are too many, the words that they start with."""
        if len(self.legal) <= MANY:
            return [local_text(self.game, move) for move in self.legal]
        texts = (local_text(self.game, move) for move in spread(self.legal))
        return [*dict.fromkeys(text.split()[0] for text in texts)]

    def choose(self, typed: str) -> "Move | Menu | str":
        """A move, the menu's next step, or the text as it was if it means neither."""
        if (move := self.game.moves_by_text.get(typed)) and move in self.legal:
            return move
        numbered = {str(number): entry for number, entry in enumerate(self.entries, 1)}
        if entry := numbered.get(typed):
            return entry.move or self._step(entry.words)
        for text in dict.fromkeys([" ".join([*self.words, typed]), typed]):
            with suppress(UnknownMove):
                try:
                    if (move := parse_move(self.game, self.legal, text)) in self.legal:
                        return move
                except AmbiguousMove as ambiguous:
                    words = _shared_start(ambiguous.moves)
                    if words != self.words and {*ambiguous.moves} <= {*self.legal} and words:
                        return self._step(words)
        return typed

    def _step(self, words: Words) -> "Menu":
        return Menu(self.game, self.state, self.legal, words)

    def text(self, width: int, height: int) -> Text:
        """One entry a line if they fit in `height`, or else in as few columns as do, or run on."""
        if not self.entries:
            return Text(fill(printable(for_example(self.game, self._moves)), width))
        columns = ceil(len(self.entries) / max(height, 1))
        labels = [self._label(entry, is_brief=columns > 1) for entry in self.entries]
        if columns > max(1, width // (max(map(cell_len, labels)) + 5)):
            return _run_on(labels, width)
        rows = [Text() for _row in range(ceil(len(labels) / columns))]
        for n, (entry, label) in enumerate(zip(self.entries, labels, strict=True)):
            column, row = divmod(n, len(rows))
            widest = max(map(cell_len, labels[column * len(rows) :][: len(rows)]))
            cell = _numbered(n + 1, label)
            if (room := width // columns - widest - 6) >= 8:
                cell += " " * (widest - cell_len(label) + 2)
                cell += _gist(printable(self._describe(entry)), room)
            rows[row].pad_right(column * (width // columns) - rows[row].cell_len)
            rows[row] += cell
            rows[row].rstrip()
        return Text("\n").join(rows)

    @cached_property
    def _shared_end(self) -> int:
        backwards = [" ".join(reversed(entry.words)) for entry in self.entries]
        return len(_shared_start(backwards)) if self.words else 0

    def _label(self, entry: Entry, *, is_brief: bool) -> str:
        """A brief one leaves out the words that the prompt shows, and any that all end with.

        It is whole if only a number would be left.
        """
        rest = entry.words[len(self.words) : len(entry.words) - self._shared_end]
        words = rest if is_brief and rest and not rest[0].isdecimal() else entry.words
        text = printable(local_text(self.game, " ".join(words)))
        return text if entry.move else f"{text} ..."

    def _describe(self, entry: Entry) -> str:
        if entry.move:
            return self.game.describe(self.state, entry.move)
        return self.game.describe_group(self.state, entry.words)


def _gist(description: str, width: int) -> str:
    """As many of its clauses as fit, or else of its words."""
    if cell_len(description) <= width:
        return description
    for gap in (r"[,;] | \(", " "):
        starts = [description[: stop.start()] + "…" for stop in re.finditer(gap, description)]
        if fitting := [start for start in starts if cell_len(start) <= width]:
            return fitting[-1]
    return shorten(description, width)


def _numbered(number: int, label: str) -> Text:
    return Text.assemble((f"{number:>2} ", "bold cyan"), (label, "bold"))


def _run_on(labels: Sequence[str], width: int) -> Text:
    rows = [Text()]
    for number, label in enumerate(labels, 1):
        cell = _numbered(number, label)
        if rows[-1] and rows[-1].cell_len + 2 + cell.cell_len > width:
            rows.append(Text())
        rows[-1] += Text("  " if rows[-1] else "") + cell
    return Text("\n").join(rows)


def _entries(moves: Sequence[Move]) -> list[Entry]:
    if len(moves) <= MOST_AT_ONCE:
        return [Entry(_words(move), move) for move in moves]
    depth = len(_shared_start(moves)) + 1
    groups: dict[Words, list[Move]] = {}
    for move in moves:
        groups.setdefault(_words(move)[:depth], []).append(move)
    entries, room = {}, MOST_AT_ONCE - len(groups)
    # Small groups are spelled out while there is room, which saves their step.
    for words, group in sorted(groups.items(), key=lambda item: len(item[1])):
        if len(group) == 1 or (len(group) <= 4 and len(group) - 1 <= room):
            room -= len(group) - 1
            entries[words] = [Entry(_words(move), move) for move in group]
        else:
            entries[words] = [Entry(_shared_start(group))]
    return [entry for words in groups for entry in entries[words]]


def _words(move: object) -> Words:
    return tuple(str(move).split())


def _shared_start(moves: Sequence[object]) -> Words:
    columns = zip(*map(_words, moves), strict=False)
    return tuple(column[0] for column in takewhile(lambda column: len({*column}) == 1, columns))
