"""What a player sees: a screen that is redrawn in place, or lines that follow each other."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Final, Protocol

from msgspec.structs import replace
from rich.console import RenderableType
from rich.text import Text

from cli.catalogue import _
from cli.terminal.board import board, news_line
from cli.terminal.output import console, say, tell
from cli.terminal.playing.layout import Layout
from cli.terminal.playing.menu import Menu
from cli.terminal.playing.prompt import Prompt, can_redraw
from cli.terminal.playing.words import reminder
from eventcore import Event, History
from eventcore.log.records import DeclaredResult, Played, Record
from eventcore.present import narration
from eventcore.text import printable

WIPE: Final = "\x1b[H\x1b[2J\x1b[3J"
SENTENCE_START: Final = re.compile(r"^|(?<=[.!?] )", re.MULTILINE)

Guard = Callable[[Callable[[], Text]], Text]
"""Runs a game's drawing code. If that raises, it records the crash and returns no text."""


class Screen(Protocol):
    def begin(self, history: History) -> None: ...

    def added(self, history: History, record: Record) -> None:
        """A record has just been saved, by this program or by another."""

    def notice(self, text: str, style: str = "") -> None:
        """Something to say that is no part of the game."""

    def hint(self, lines: Sequence[str]) -> None:
        """A notice that is shown whole."""

    def position(self, history: History, menu: Menu | None, tips: Sequence[str] = ()) -> int:
        """The player is about to be asked. Returns how many of the tips there was room for."""

    def page(self, page: RenderableType) -> None: ...

    def wipe(self) -> None:
        """Clears the screen and what has scrolled off it."""


class Scrolling:
    """Reads the same in a file as on a screen."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._drawn_at: str | None = None

    def begin(self, history: History) -> None:
        if not history.moves and history.header.setup:
            say(self._guard(lambda: Text(narration.told(history, history.setup_events))))
        for move in history.moves[-5:]:
            self.added(history, move)

    def added(self, history: History, record: Record) -> None:
        say(self._guard(lambda: news_line(history, record)))

    def notice(self, text: str, style: str = "") -> None:
        tell(text, style)

    def hint(self, lines: Sequence[str]) -> None:
        for line in lines:
            self.notice(line)

    def position(self, history: History, menu: Menu | None, tips: Sequence[str] = ()) -> int:
        if (here := history.hash_at(len(history.moves))) != self._drawn_at:
            self._drawn_at = here
            say()
            say(self._guard(lambda: board(history)))
            for tip in tips:
                tell(_tip(tip))
        else:
            tips = ()
        if menu:
            say(self._guard(lambda: menu.text(80, 20)))
        else:
            say(narration.standing(history, len(history.moves)), "bold")
        return len(tips)

    def page(self, page: RenderableType) -> None:
        console().print(page)

    def wipe(self) -> None:
        self._drawn_at = None
        print(WIPE if can_redraw() else "\n" * 200, end="", flush=True)


class Redrawn:
    """The board stays in place, over as much of the narration as fits, and the menu."""

    def __init__(self, guard: Guard, prompt: Prompt) -> None:
        self._guard = guard
        self._prompt = prompt
        self._notices: list[Text] = []
        self._has_hint = False

    def begin(self, history: History) -> None:
        # What the terminal held goes to its scrollback, instead of being drawn over.
        print("\n" * (console().height - 1), end="")

    def added(self, history: History, record: Record) -> None:
        if isinstance(record, Played | DeclaredResult):
            _show(self._layout(history, None, []))
        else:
            self.notice(news_line(history, record).plain.strip())

    def notice(self, text: str, style: str = "") -> None:
        self._notices.append(Text(printable(text), style or "yellow"))

    def hint(self, lines: Sequence[str]) -> None:
        self._has_hint = True
        for line in lines:
            self.notice(line)

    def position(self, history: History, menu: Menu | None, tips: Sequence[str] = ()) -> int:
        if not menu:
            self._notices.insert(0, Text(narration.standing(history, len(history.moves)), "bold"))
        layout, shown = self._layout(history, menu, self._notices), 0
        if self._has_hint and menu and len(menu.legal) > 1:  # Enter would play an only move.
            mark = Text(_("... Press Enter to put the hint away."), "dim")
            layout = replace(layout, has_hint=True, cut_mark=mark)
        self._notices, self._has_hint = [], False
        for tip in tips:
            lines = _wrapped([_tip(tip)], console().width)
            if len(lines) > layout.spare_rows(_rows()):
                break
            layout, shown = replace(layout, notices=[*layout.notices, *lines]), shown + 1
        _show(layout)
        return shown

    def page(self, page: RenderableType) -> None:
        screen = console()
        with screen.capture() as captured:
            screen.print(page, width=min(screen.width, 100))
        lines = iter(captured.get().splitlines())
        while shown := list(islice(lines, max(1, screen.height - 1))):
            _replace_screen("\n".join(shown) + "\n")
            if self._prompt.ask(_("Enter goes on, q goes back to the game: ")) != "":
                break

    def wipe(self) -> None:
        self._notices, self._has_hint = [], False
        print(WIPE, end="", flush=True)

    def _layout(self, history: History, menu: Menu | None, notices: list[Text]) -> Layout:
        width = console().width

        def entries(rows: int) -> list[Text]:
            return [*self._guard(lambda: menu.text(width, rows)).split()] if menu else []

        return Layout(
            board=[*self._guard(lambda: board(history)).split()],
            story=partial(last_sentences, self._guard(lambda: _narration(history)), width),
            is_story_read=bool(menu and menu.words),
            notices=_wrapped(notices, width),
            menu=entries,
            reminder=[Text(reminder(history), "dim")] if menu else [],
            cut_mark=Text(_("... Type board to see all of it."), "dim"),
        )


def _rows() -> int:
    """Those above the line that is typed on."""
    return console().height - 1


def _show(layout: Layout) -> None:
    screen = console()
    with screen.capture() as captured:
        screen.print(Text("\n").join(layout.lines(_rows())), no_wrap=True, overflow="crop")
    _replace_screen(captured.get())


def _tip(text: str) -> Text:
    return Text.assemble((_("Tip: "), "bold"), printable(text), style="green")


def _replace_screen(text: str) -> None:
    # Erasing line by line neither flickers nor fills the scrollback, as clearing would.
    print("\x1b[H\x1b[K" + text.replace("\n", "\n\x1b[K") + "\x1b[J", end="", flush=True)


def _wrapped(paragraphs: Sequence[Text], width: int) -> list[Text]:
    return [line for paragraph in paragraphs for line in paragraph.wrap(console(), width)]


def last_sentences(story: Text, width: int, rows: int) -> list[Text]:
    """As many whole ones as fit, or else the start of the last."""
    if rows < 1:
        return []
    starts = [found.start() for found in SENTENCE_START.finditer(story.plain.rstrip())]

    def lines_from(start: int) -> list[Text]:
        return _wrapped([story[start:]], width)

    first = bisect_left(starts, True, hi=len(starts) - 1, key=lambda s: len(lines_from(s)) <= rows)
    lines = lines_from(starts[first])
    if len(lines) > rows:
        lines[rows - 1] = Text(" ").join(lines[rows - 1 :])
        lines[rows - 1].truncate(width, overflow="ellipsis")
    return lines[:rows]


def _narration(history: History, moves: int = 40) -> Text:
    """A paragraph for each recent turn. What the player saw before their last move is dim."""
    recent = history.moves[-moves:]
    news = max((move.n for move in recent if move.how == "typed"), default=0)
    events: list[tuple[int, Event]] = [(move.n, event) for move in recent for event in move.events]
    if len(recent) < moves:
        events[:0] = [(0, event) for event in history.setup_events]
    paragraphs, marker, last = [Text()], history.game.turn_event, 0
    for n, event in events:
        if paragraphs[-1] and (type(event) is marker if marker else n != last):
            paragraphs.append(Text())
        gap, last = " " if paragraphs[-1] else "", n
        paragraphs[-1].append(gap + narration.told(history, [event]), "dim" if n < news else "")
    return Text("\n").join(paragraphs)
