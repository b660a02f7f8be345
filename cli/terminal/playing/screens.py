"""What a player sees: a screen that is redrawn in place, or lines that follow each other."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Final, Protocol

from rich.console import RenderableType
from rich.text import Text

from cli.catalogue import _
from cli.terminal.board import board, news_line
from cli.terminal.output import console, say, tell
from cli.terminal.playing.menu import Menu
from cli.terminal.playing.prompt import Prompt, can_redraw
from cli.terminal.playing.words import reminder
from eventcore import Event, History
from eventcore.log.records import DeclaredResult, Played, Record
from eventcore.present import narration
from eventcore.text import printable

NARRATION_ROWS: Final = 2
"""The least that the menu's first step leaves for the narration."""
WIPE: Final = "\x1b[H\x1b[2J\x1b[3J"
SPARE_BOARD_ROWS: Final = 3

Guard = Callable[[Callable[[], Text]], Text]
"""Runs a game's drawing code. If that raises, it records the crash and returns no text."""


class Screen(Protocol):
    def begin(self, history: History) -> None: ...

    def added(self, history: History, record: Record) -> None:
        """A record has just been saved, by this program or by another."""

    def notice(self, text: str, style: str = "") -> None:
        """Something to say that is no part of the game."""

    def position(self, history: History, menu: Menu | None) -> None:
        """The player is about to be asked."""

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

    def position(self, history: History, menu: Menu | None) -> None:
        if (here := history.hash_at(len(history.moves))) != self._drawn_at:
            self._drawn_at = here
            say()
            say(self._guard(lambda: board(history)))
        if menu:
            say(self._guard(lambda: menu.text(80, 20)))
        else:
            say(narration.standing(history, len(history.moves)), "bold")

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

    def begin(self, history: History) -> None:
        # What the terminal held goes to its scrollback, instead of being drawn over.
        print("\n" * (console().height - 1), end="")

    def added(self, history: History, record: Record) -> None:
        if isinstance(record, Played | DeclaredResult):
            self._draw(history, None, [])
        else:
            self.notice(news_line(history, record).plain.strip())

    def notice(self, text: str, style: str = "") -> None:
        self._notices.append(Text(printable(text), style or "yellow"))

    def position(self, history: History, menu: Menu | None) -> None:
        if not menu:
            self._notices.insert(0, Text(narration.standing(history, len(history.moves)), "bold"))
        self._draw(history, menu, self._notices)
        self._notices = []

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
        self._notices = []
        print(WIPE, end="", flush=True)

    def _draw(self, history: History, menu: Menu | None, notices: list[Text]) -> None:
        screen = console()
        width = screen.width
        drawn = list(self._guard(lambda: board(history)).split())
        told = _wrapped([self._guard(lambda: _narration(history))], width)
        notices = _wrapped(notices, width)
        room = screen.height - len(drawn) - len(notices) - 1
        rows = room - NARRATION_ROWS
        # At a later step the narration has been read, and whole descriptions matter more.
        if menu and menu.words and len(menu.entries) <= room + SPARE_BOARD_ROWS:
            rows = len(menu.entries)
            del drawn[len(drawn) + min(0, room - rows) :]
        entries = [*self._guard(lambda: menu.text(width, rows)).split()] if menu else []
        room -= len(entries)
        if menu and not notices and room > NARRATION_ROWS + 1:
            entries.append(Text(reminder(), "dim"))
            room -= 1
        lines = [*drawn, *told[len(told) - min(max(room, 0), len(told)) :], *notices, *entries]
        with screen.capture() as captured:
            screen.print(Text("\n").join(lines), no_wrap=True, overflow="crop")
        _replace_screen(captured.get())


def _replace_screen(text: str) -> None:
    # Erasing line by line neither flickers nor fills the scrollback, as clearing would.
    print("\x1b[H\x1b[K" + text.replace("\n", "\n\x1b[K") + "\x1b[J", end="", flush=True)


def _wrapped(paragraphs: Sequence[Text], width: int) -> list[Text]:
    return [line for paragraph in paragraphs for line in paragraph.wrap(console(), width)]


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
