"""The numbered moves. When there are many, it asks in steps: what to do, then which."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from math import ceil
from textwrap import wrap
from typing import Any, Final

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text

from cli.terminal.preferences import plain_lines
from eventcore import Move
from eventcore.errors import AmbiguousMove, UnknownMove
from eventcore.log.history import History
from eventcore.present.canvas import shorten
from eventcore.present.narration import for_example, in_words
from eventcore.rules.many import MANY, spread
from eventcore.rules.notation import local_text, parse_move
from eventcore.safe_text import printable

MOST_AT_ONCE: Final = 9
MOST_NUMBERED: Final = 200
SHORTEST_GIST: Final = 12

Words = tuple[str, ...]


class Entry(Struct, frozen=True):
    """A move or, if `move` is None, a submenu of the moves that start with `words`."""

    words: Words
    move: Move | None = None


class Menu:
    """The legal moves that start with the words chosen so far.

    If there are too many to list, `entries` is empty. With no `state`, they are not described.
    """

    def __init__(
        self, history: History, state: Any, legal: Sequence[Move], words: Words = ()
    ) -> None:
        self._history = history
        self.game = game = history.game
        self.state = state
        self.legal = legal
        self.words = words
        self.entries: list[Entry] = []
        self._moves = legal
        if len(legal) <= MANY or not game.has_parser:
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
        if typed in map(str, range(1, len(self.entries) + 1)):
            return self.open(int(typed) - 1)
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

    def open(self, place: int) -> "Move | Menu":
        """What an entry stands for. They are counted from 0."""
        entry = self.entries[place]
        return entry.move or self._step(entry.words)

    def _step(self, words: Words) -> "Menu":
        return Menu(self._history, self.state, self.legal, words)

    def first_step(self) -> "Menu":
        return self._step(())

    def place_of(self, chosen: "Move | Menu | str") -> int | None:
        """Which entry, counted from 0, stands for what `choose` gave."""
        entry = Entry(chosen.words) if isinstance(chosen, Menu) else chosen
        places = (n for n, each in enumerate(self.entries) if entry in (each, each.move))
        return next(places, None)

    def step_with(self, move: Move) -> "Menu":
        """The step that lists a move, as far as the steps go."""
        for entry in self.entries:
            if not entry.move and _words(move)[: len(entry.words)] == entry.words != self.words:
                return self._step(entry.words).step_with(move)
        return self

    def lines(
        self, width: int, height: int, chosen: int | None = None, *, is_bare: bool = False
    ) -> list[Text]:
        """One entry a line if they fit in `height`, or else in as few columns as do.

        If no columns do, there are more lines. Unless it is bare, each entry says what it does as
        far as there is room.
        """
        if not self.entries:
            return [*map(Text, wrap(printable(for_example(self.game, self._moves)), max(1, width)))]
        columns = ceil(len(self.entries) / max(height, 1))
        labels = [self.label(entry, is_brief=columns > 1) for entry in self.entries]
        while columns > 1 and sum(_widths(labels, columns)) + 4 * columns - 1 > width:
            columns -= 1
        rows = [Text() for _row in range(ceil(len(labels) / columns))]
        widths = _widths(labels, columns)
        room = 0 if is_bare else (width - sum(widths) + 1) // len(widths) - 4
        for n, (entry, label) in enumerate(zip(self.entries, labels, strict=True)):
            column, row = divmod(n, len(rows))
            rows[row].pad_right(sum(widths[:column]) + column * (4 + room) - rows[row].cell_len)
            rows[row] += _numbered(n + 1, label, is_chosen=n == chosen)
            if room - 2 >= SHORTEST_GIST and (does := self.describe(entry)):
                rows[row] += " " * (widths[column] - cell_len(label) + 2)
                rows[row] += _gist(does, room - 2)
        return rows

    def printed(self, width: int, height: int) -> list[Text]:
        """`lines`, but a screen reader gets each entry whole, on a line of its own."""
        if not (plain_lines.get() and self.entries):
            return self.lines(width, height)
        told = ((self.label(each, is_brief=False), self.describe(each)) for each in self.entries)
        return [Text(f"{n} {': '.join(filter(None, each))}") for n, each in enumerate(told, 1)]

    def entry_for(self, chosen: int | None, move: Move | None) -> Entry | None:
        """The chosen entry, or one for a move that is in a later step."""
        if chosen is not None:
            return self.entries[chosen]
        return Entry(_words(move), move) if move else None

    @cached_property
    def _shared_end(self) -> int:
        backwards = [" ".join(reversed(entry.words)) for entry in self.entries]
        return len(_shared_start(backwards)) if self.words else 0

    def label(self, entry: Entry, *, is_brief: bool) -> str:
        """A brief one leaves out the words that the prompt shows, and any that all end with.

        It is whole if only a number would be left.
        """
        rest = entry.words[len(self.words) : len(entry.words) - self._shared_end]
        words = rest if is_brief and rest and not rest[0].isdecimal() else entry.words
        text = printable(local_text(self.game, " ".join(words)))
        return text if entry.move else f"{text} ..."

    def in_words(self, entry: Entry) -> str:
        """A move as players say it. A group has only the words that its moves start with."""
        return in_words(self.game, entry.move) if entry.move else self.label(entry, is_brief=False)

    def describe(self, entry: Entry) -> str:
        if self.state is None:
            return ""
        if move := entry.move:
            return printable(self.game.describe_by_name(self.state, move, self._history.names))
        return printable(self.game.describe_group(self.state, entry.words))


def _widths(labels: Sequence[str], columns: int) -> list[int]:
    rows = ceil(len(labels) / columns)
    return [max(map(cell_len, labels[n : n + rows])) for n in range(0, len(labels), rows)]


def _gist(description: str, width: int) -> str:
    """Shortens a description to as many clauses as fit, or else as many words."""
    if cell_len(description) <= width:
        return description
    for gap in (r"[,;] | \(", " "):
        starts = [description[: stop.start()] + "…" for stop in re.finditer(gap, description)]
        if fitting := [start for start in starts if cell_len(start) <= width]:
            return fitting[-1]
    return shorten(description, width)


def _numbered(number: int, label: str, *, is_chosen: bool) -> Text:
    if is_chosen:
        return Text.assemble((f"{number:>2} {label}", "bold cyan reverse"))
    return Text.assemble((f"{number:>2} ", "bold cyan"), (label, "bold"))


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
