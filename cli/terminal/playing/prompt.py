"""Where moves come from: a person at a terminal, or a pipe."""

import io
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from select import select
from typing import Final, Protocol

from cli.catalogue import _
from cli.terminal.output import console, say
from cli.terminal.preferences import plain_lines
from eventcore import BadInput
from eventcore.log.remarks import MAX_NOTE

MAX_LINE: Final = 2 * MAX_NOTE
LOOK_EVERY: Final = 0.3

HasNews = Callable[[], bool]


def _no_news() -> bool:
    return False


class Outdated(Exception):
    """The question was withdrawn, because the game changed before anything was typed."""


class Prompt(Protocol):
    is_person: bool
    line_number: int
    echoes: bool = True
    """Whether a pipe's lines are printed, as if they had been typed."""

    def ask(
        self, label: str, words: Sequence[str] = (), has_news: HasNews = _no_news
    ) -> str | None:
        """The next line, or None at the end of input. Tab completes to one of `words`.

        A prompt that can keeps asking `has_news` while it waits, and then raises `Outdated`.
        """

    def forget_typed(self) -> None:
        """Drops the keys that were pressed since the last question, where that can be done."""
        return

    def forget_history(self) -> None:
        """Drops the earlier lines that the up arrow would recall."""
        return


def open_prompt() -> Prompt:
    if not sys.stdin:
        return Piped(io.StringIO())
    if not sys.stdin.isatty():
        return Piped(io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "surrogateescape"))
    return Editor() if has_screen() else Plain()


def can_redraw() -> bool:
    return sys.stdout.isatty() and not console().is_dumb_terminal


def has_screen() -> bool:
    """Whether a person is at a terminal that can be drawn on, and has not asked for plain lines."""
    return bool(sys.stdin) and sys.stdin.isatty() and can_redraw() and not plain_lines.get()


class Editor(Prompt):
    """A line editor, with completion and the lines typed so far."""

    is_person = True
    line_number = 0

    def __init__(self) -> None:
        self.forget_history()

    def forget_history(self) -> None:
        from prompt_toolkit import PromptSession

        self._session: PromptSession[str] = PromptSession(
            complete_while_typing=False, reserve_space_for_menu=0
        )

    def ask(
        self, label: str, words: Sequence[str] = (), has_news: HasNews = _no_news
    ) -> str | None:
        import asyncio

        from prompt_toolkit.completion import WordCompleter

        app = self._session.app

        async def wait_for_news() -> None:
            # Whatever is wrong with the log is said when the player next does something.
            with suppress(BadInput):
                while app.is_done or app.current_buffer.text or not has_news():
                    await asyncio.sleep(LOOK_EVERY)
                app.exit(exception=Outdated())

        def begin_waiting() -> None:
            app.create_background_task(wait_for_news())

        try:
            return self._session.prompt(
                [("bold", label)],
                completer=WordCompleter(list(words), ignore_case=True, sentence=True),
                pre_run=begin_waiting,
            )
        except EOFError:
            return None

    def forget_typed(self) -> None:
        from prompt_toolkit.input.typeahead import clear_typeahead

        keyboard = self._session.input
        clear_typeahead(keyboard)
        with keyboard.raw_mode():
            keyboard.read_keys()


class Plain(Prompt):
    """A person with a screen reader, or whose output cannot be drawn on."""

    is_person = True
    line_number = 0

    def ask(
        self, label: str, words: Sequence[str] = (), has_news: HasNews = _no_news
    ) -> str | None:
        print(label, end="", flush=True)
        while _is_still_typing():
            if has_news():
                print()
                raise Outdated
        try:
            return input()
        except EOFError:
            return None


def _is_still_typing() -> bool:
    """Waits a moment for a whole line. On Windows or in IDLE it cannot, so news comes later."""
    try:
        return not select([sys.stdin], [], [], LOOK_EVERY)[0]
    except OSError:
        return False


class Piped(Prompt):
    """Reads one move from each line. It skips empty lines and those that start with `#`."""

    is_person = False

    def __init__(self, lines: io.TextIOBase) -> None:
        self._lines = lines
        self.line_number = 0

    def ask(
        self, label: str, words: Sequence[str] = (), has_news: HasNews = _no_news
    ) -> str | None:
        while line := self._lines.readline(MAX_LINE + 1):
            self.line_number += 1
            if len(line) > MAX_LINE:
                raise BadInput(
                    _(
                        "line {line} is longer than the limit of {limit:,} characters",
                        line=self.line_number,
                        limit=MAX_LINE,
                    )
                )
            if (line := line.strip()) and not line.startswith("#"):
                say(label + line * self.echoes)
                return line
        return None
