"""How the rows of a window are shared, so that the board and the question are seen together."""

from collections.abc import Callable, Sequence
from typing import Final

from msgspec import Struct
from rich.text import Text

NARRATION_ROWS: Final = 2
"""What the menu's descriptions leave for narration that has not been read."""

Lines = Sequence[Text]


class Layout(Struct, frozen=True, kw_only=True):
    """The parts of a screen, from the top."""

    board: Lines
    story: Callable[[int], Lines]
    """The latest narration, in at most so many rows."""
    is_story_read: bool
    notices: Lines
    menu: Callable[[int], Lines]
    """The entries in so many rows, or in as few as they can take."""
    reminder: Lines
    cut_mark: Text
    has_hint: bool = False
    """A hint among the notices names its own moves, so it can take the menu's place."""

    def spare_rows(self, height: int) -> int:
        """What more could be said, beside a row of narration and the tightest menu."""
        return height - sum(map(len, [self.board, self.story(1), self.notices, self.menu(1)]))

    def lines(self, height: int) -> list[Text]:
        """At most `height` of them.

        What goes first is the reminder, then older narration, the menu's descriptions, the rest of
        the narration and the board's empty rows. Only then is anything cut, which the mark says.
        """
        board, story, notices = self.board, self.story, self.notices
        room = height - len(board) - len(notices)
        entries = self.menu(room - (0 if self.is_story_read else len(story(NARRATION_ROWS))))
        if len(entries) > room:
            board = [line for line in board if line.plain.strip()]
        room = height - len(board) - len(notices) - len(entries)
        if room < 0 and self.has_hint:
            return self._without_menu(height, board)
        if room < 0:
            return self._cut(height, board, entries)
        last = self.reminder if room - len(self.reminder) > NARRATION_ROWS else []
        told = story(room - len(last))
        return [*board, *told, *notices, *entries, *last]

    def _without_menu(self, height: int, board: Lines) -> list[Text]:
        kept = max(0, height - len(self.notices) - 1)
        return [*board[:kept], *self.notices, self.cut_mark][:height]

    def _cut(self, height: int, board: Lines, entries: Lines) -> list[Text]:
        """The board keeps at least half of the window, and the menu half of the rest."""
        height, notices = max(0, height - 1), self.notices
        board = board[: max(height // 2, height - len(notices) - len(entries))]
        room = height - len(board)
        entries = entries[: max((room + 1) // 2, room - len(notices))]
        return [*board, self.cut_mark, *notices[: room - len(entries)], *entries]
