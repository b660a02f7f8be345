"""Shares the window out, from the top: the board, the status, the prompt, the moves and the keys.

The story is beside the moves or, in a wide window, beside all of them.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text

from cli.catalogue import _
from cli.terminal.board import board_within
from cli.terminal.playing.screen.choosing import Playing
from cli.terminal.playing.screen.model import Screen
from cli.terminal.playing.screen.reading import Reading
from cli.terminal.playing.screen.telling import story_lines
from cli.terminal.playing.screen.text import filled, fitted, side_by_side, wrapped
from cli.terminal.playing.screen.view import key_list
from cli.terminal.playing.tips import as_text
from eventcore.present import narration
from eventcore.present.canvas import joined, widest
from eventcore.safe_text import printable

WIDE: Final = 160
"""From this many columns on, the story has a column of its own."""
FIXED_ROWS: Final = 3
"""The status, the prompt and the keys."""
NARROWEST_MOVES: Final = 16
NARROWEST_STORY: Final = 24


class Picture(Struct, frozen=True):
    lines: list[Text]
    cursor: tuple[int, int] | None
    """Its column and row, if something can be typed."""


class Layout:
    def __init__(self, screen: Screen, blame: Callable[[Exception], str]) -> None:
        """`blame` words a fault in the game's own drawing code."""
        self.screen = screen
        self._blame = blame
        self._size = (0, 0)
        self._moves_columns = 0
        self._board_rows = self._widest_menu = 0
        """The most that each has taken in this window, so that what is next to it stays put."""

    def picture(self, width: int, height: int) -> Picture:
        """Exactly `height` lines, of which none is wider than `width`."""
        if self._size != (width, height):
            self._size = (width, height)
            self._board_rows = self._widest_menu = self._moves_columns = 0
        mode = self.screen.mode
        if isinstance(mode, Reading):
            rows = max(1, height - 1)
            page = self._guard(lambda: mode.lines(width, rows), width)
            drawn = Picture([*filled(page, rows), key_list(mode.keys(), width)], None)
        elif width >= WIDE:
            aside = width // 3
            left = width - aside - 3
            main = self._main(left, height, has_story=False)
            drawn = Picture(
                side_by_side(main.lines, left, self._story(aside, height), height), main.cursor
            )
        else:
            drawn = self._main(width, height, has_story=True)
        return Picture([fitted(line, width) for line in filled(drawn.lines, height)], drawn.cursor)

    def _guard(self, draw: Callable[[], Sequence[Text]], width: int) -> list[Text]:
        try:
            return [*draw()]
        except Exception as error:
            return wrapped([Text(printable(self._blame(error)), "bold red")], width)

    def _main(self, width: int, height: int, *, has_story: bool) -> Picture:
        room = max(0, height - FIXED_ROWS - _pane_rows(height))
        drawn = self._guard(lambda: self._board(width, room), width)
        self._board_rows = rows = min(room, max(self._board_rows, len(drawn)))
        status = self._guard(lambda: self._status(width), width)
        prompt, column = self._prompt(width)
        is_told = self.screen.view.notices and isinstance(self.screen.mode, Playing)
        closing = [("Esc", _("close"))] * bool(is_told)
        keys = [key_list([*closing, *self.screen.mode.keys()], width)]
        left = height - rows - len(prompt)
        is_tight = len(status) + len(prompt) > 2 and left - len(status) <= _pane_rows(height)
        if is_tight and self.screen.mode.menu:
            keys = []  # A second row of status or prompt takes theirs, and not the menu's.
        spare = max(0, left - len(status) - len(keys))
        panes = self._panes(width, spare, has_story=has_story)
        # A long message takes the keys' row, then the status, and only then the foot of the board.
        keys = keys if len(status) + len(panes) < left else []
        status = status if len(status) + len(panes) <= left else []
        top = filled(self._scrolled(drawn, rows), rows)[: max(0, rows + left - len(panes))]
        body = filled([*top, *status, *prompt, *panes], height - len(keys))
        row = len(top) + len(status)
        return Picture([*body, *keys], None if column is None or row >= height else (column, row))

    def _board(self, width: int, height: int) -> list[Text]:
        view, mode = self.screen.view, self.screen.mode
        n = view.last if mode.past is None else mode.past
        lines = [*board_within(view.history, n, width, height, mode.move).split()]
        if widest(lines) > width:
            lines[:0] = wrapped(
                [Text(_("Widen the window to see all of the board."), "yellow")], width
            )
        return lines

    def _scrolled(self, drawn: list[Text], rows: int) -> list[Text]:
        view = self.screen.view
        if len(drawn) <= rows or rows < 2:
            view.scroll = 0
            return drawn[:rows]
        view.scroll = max(0, min(view.scroll, len(drawn) - rows + 1))
        more = Text(_("… PgUp and PgDn show the rest of the board."), "dim")
        return [*drawn[view.scroll : view.scroll + rows - 1], more]

    def _status(self, width: int) -> list[Text]:
        """Whose move it is. In the past, the rule after it shows how far back that is."""
        view, past = self.screen.view, self.screen.mode.past
        standing = narration.standing(view.history, view.last if past is None else past)
        if past is None:
            is_over = view.history.result
            told = Text(standing, "bold" if is_over else "dim")
            if self.screen.order and self.screen.order.word == "hint":
                told = Text(_("Thinking…"), "dim")
        else:
            turn = max(1, bisect(view.index.turn_starts, past))
            where = _("Move {n} of {last}, turn {turn}.", n=past, last=view.last, turn=turn)
            told = joined((f" {where} ", "bold reverse"), " ", standing)
        *lines, last = wrapped([joined(("── ", "dim"), told, " ")], width, indent=3)[:3]
        room = width - last.cell_len
        rule = Text("─" * room, "dim") if past is None or room < 8 else self._time_line(past, room)
        return [*lines, joined(last, rule)]

    def _time_line(self, past: int, width: int) -> Text:
        view = self.screen.view

        def column(n: int) -> int:
            return n * (width - 1) // max(1, view.last)

        cells = [("━", "cyan")] * column(past) + [("─", "dim")] * (width - column(past))
        for n in view.index.undone:
            cells[column(n)] = ("┬", "magenta")
        cells[column(past)] = ("●", "bold cyan")
        return joined(*cells)

    def _prompt(self, width: int) -> tuple[list[Text], int | None]:
        """What is typed or chosen and what that would do, and the cursor's column."""
        mode = self.screen.mode
        label = joined(*self._guard(lambda: [mode.label()], width))
        if not mode.line:
            return [label], None
        if label.cell_len > width - 8:
            label = fitted(label, max(1, width - 8))
        before = mode.line.before[-width:]
        while before and label.cell_len + cell_len(before) >= width:
            before = before[1:]
        line, column = (
            joined(label, before, mode.line.after[:width]),
            label.cell_len + cell_len(before),
        )
        if not (preview := self._guard(self._preview, width)):
            return [line], min(column, width - 1)
        is_begun = mode.line.text or (mode.menu and mode.menu.words)
        line = joined(line, (" → " if is_begun else "", "dim"), *preview)
        return wrapped([line], width, indent=2)[:3], min(column, width - 1)

    def _preview(self) -> list[Text]:
        mode = self.screen.mode
        if not (menu := mode.menu) or not (entry := menu.entry_for(mode.chosen, mode.move)):
            return []
        name, does = menu.in_words(entry), menu.describe(entry)
        name = "" if does and name == (mode.line and mode.line.text.strip()) else name
        return [joined((name, "bold cyan"), ": " if name and does else "", does)]

    def _panes(self, width: int, height: int, *, has_story: bool) -> list[Text]:
        """The moves, the story and any messages. It is higher only if the messages need that."""
        screen = self.screen
        messages = [*screen.standing_notices(), *screen.view.notices]
        if not has_story:
            said = self._with_tips(wrapped(messages, width), width, height - 3)
            moves = self._moves(width, max(0, height - len(said) - bool(said)))
            return [*moves, *[Text()] * bool(moves and said), *said]
        left = self._moves_width(width, height, is_shared=bool(messages or self._tips_on_offer))
        right = width - left - 3 * bool(left)
        said = wrapped(messages, right)
        if said and (len(said) > height or right < NARROWEST_STORY):
            return wrapped(messages, width)
        if screen.mode.menu and right < NARROWEST_STORY:
            return self._moves(width, height)
        said = self._with_tips(said, right, height)
        told = [*self._story(right, height - len(said)), *said]
        return side_by_side(self._moves(left, height), left, told, height) if left else told

    def _moves_width(self, width: int, height: int, *, is_shared: bool) -> int:
        """While others move it stays as it was, so that the story does not jump about."""
        mode = self.screen.mode
        if menu := mode.menu:
            # The story gives way if that brings every move into view.
            for most in (width // 2, width - 3 - NARROWEST_STORY, width // 2):
                bare = self._guard(partial(menu.lines, most, height, is_bare=True), width)
                if is_shared or len(bare) <= height:
                    break
            wanted = NARROWEST_MOVES if is_shared else max(width * 2 // 5, width - 62)
            whole = self._guard(lambda: menu.lines(wanted, height), width)
            self._widest_menu = max(self._widest_menu, NARROWEST_MOVES, widest(whole))
            wanted = min(wanted, self._widest_menu)
            self._moves_columns = min(most, max(widest(bare), wanted))
        elif mode.past is not None or self.screen.view.sight.waits_for != "others":
            return 0
        else:
            return min(self._moves_columns, width * 2 // 5)
        return self._moves_columns

    @property
    def _tips_on_offer(self) -> dict[str, str]:
        return self.screen.view.tips if self.screen.mode.past is None else {}

    def _with_tips(self, said: list[Text], width: int, height: int) -> list[Text]:
        """A tip counts as read only if there was room for it. The first may take all there is."""
        tips: list[Text] = []
        for key, tip in self._tips_on_offer.items():
            lines = wrapped([as_text(tip)], width)
            if len(said) + len(tips) + len(lines) > (height - 3 if tips else height):
                break
            tips += lines
            self.screen.mark_shown(key)
        return [*tips, *said]

    def _moves(self, width: int, height: int) -> list[Text]:
        menu, chosen = self.screen.mode.menu, self.screen.mode.chosen
        if not menu or height < 1:
            return []
        lines = self._guard(lambda: menu.lines(width, height, chosen), width)
        if len(lines) <= height:
            return lines
        rows = max(1, height - 1)
        top = max(0, min((chosen or 0) % len(lines) - rows + 2, len(lines) - rows))
        top = min(top, (chosen or 0) % len(lines))
        more = Text("   " + _("{n} in all", n=len(menu.entries)) + " ↑↓", "dim")
        return [*lines[top : top + rows], more][:height]

    def _story(self, width: int, height: int) -> list[Text]:
        view, past = self.screen.view, self.screen.mode.past
        if height < 1:
            return []
        return self._guard(lambda: story_lines(view, past, width, height), width)[:height]


def _pane_rows(height: int) -> int:
    """The fewest rows for the moves and the story: 5 of 24, and a third of any more, up to 12."""
    return min(12, 5 + (height - 24) // 3) if height >= 12 else max(0, height - FIXED_ROWS) // 2
