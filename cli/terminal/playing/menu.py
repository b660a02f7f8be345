"""The numbered moves. When there are many, it asks in steps: what to do, then which."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from math import ceil
from textwrap import fill
from typing import Any, Final

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text

from eventcore import Move
from eventcore.errors import AmbiguousMove, UnknownMove
from eventcore.present.narration import for_example
from eventcore.rules.game import AnyGame
from eventcore.rules.many import MANY, spread
from eventcore.rules.notation import local_text, parse_move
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
        """One entry a line if they fit in `height`, or else in as few columns as do."""
        if not self.entries:
            return Text(fill(printable(for_example(self.game, self._moves)), width))
        labels = [self._label(entry) for entry in self.entries]
        most = max(1, width // (max(map(cell_len, labels), default=0) + 5))
        columns = min(most, ceil(len(labels) / max(height, 1))) or 1
        rows = [Text() for _row in range(ceil(len(labels) / columns))]
        for n, (entry, label) in enumerate(zip(self.entries, labels, strict=True)):
            column, row = divmod(n, len(rows))
            widest = max(map(cell_len, labels[column * len(rows) :][: len(rows)]))
            cell = Text.assemble((f"{n + 1:>2} ", "bold cyan"), (label, "bold"))
            if (room := width // columns - widest - 6) >= 8:
                help = Text(printable(self._describe(entry)))
                help.truncate(room, overflow="ellipsis")
                cell += " " * (widest - cell_len(label) + 2)
                cell += help
            rows[row].pad_right(column * (width // columns) - rows[row].cell_len)
            rows[row] += cell
            rows[row].rstrip()
        return Text("\n").join(rows)

    def _label(self, entry: Entry) -> str:
        text = printable(local_text(self.game, " ".join(entry.words)))
        return text if entry.move else f"{text} ..."

    def _describe(self, entry: Entry) -> str:
        if entry.move:
            return self.game.describe(self.state, entry.move)
        return self.game.describe_group(self.state, entry.words)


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
