"""Where moves come from: a person at a terminal, or a pipe."""

import io
import sys
from collections.abc import Sequence
from typing import Final, Protocol

from cli.terminal.output import console, say
from eventcore import BadInput
from eventcore.play.match import MAX_NOTE

MAX_LINE: Final = 2 * MAX_NOTE


class Prompt(Protocol):
    is_person: bool
    line_number: int

    def ask(self, label: str, words: Sequence[str] = ()) -> str | None:
        """The next line, or None at the end of input. Tab completes to one of `words`."""


def open_prompt() -> Prompt:
    if not sys.stdin:
        return Piped(io.StringIO())
    if not sys.stdin.isatty():
        return Piped(io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "surrogateescape"))
    return Editor() if can_redraw() else Plain()


def can_redraw() -> bool:
    return sys.stdout.isatty() and not console().is_dumb_terminal


class Editor:
    """A line editor, with completion and the lines typed so far."""

    is_person = True
    line_number = 0

    def __init__(self) -> None:
        from prompt_toolkit import PromptSession

        self._session: PromptSession[str] = PromptSession(
            complete_while_typing=False, reserve_space_for_menu=0
        )

    def ask(self, label: str, words: Sequence[str] = ()) -> str | None:
        from prompt_toolkit.completion import WordCompleter
        from prompt_toolkit.shortcuts import CompleteStyle

        try:
            return self._session.prompt(
                [("bold", label)],
                completer=WordCompleter(list(words), ignore_case=True, sentence=True),
                complete_style=CompleteStyle.READLINE_LIKE,
            )
        except EOFError:
            return None


class Plain:
    """A person whose output goes to a pipe, or to a terminal that cannot move its cursor."""

    is_person = True
    line_number = 0

    def ask(self, label: str, words: Sequence[str] = ()) -> str | None:
        try:
            return input(label)
        except EOFError:
            return None


class Piped:
    """One move a line. Empty lines, and those that start with `#`, are passed over."""

    is_person = False

    def __init__(self, lines: io.TextIOBase) -> None:
        self._lines = lines
        self.line_number = 0

    def ask(self, label: str, words: Sequence[str] = ()) -> str | None:
        while line := self._lines.readline(MAX_LINE + 1):
            self.line_number += 1
            if len(line) > MAX_LINE:
                raise BadInput(
                    f"line {self.line_number} is longer than the limit of {MAX_LINE:,} characters"
                )
            if (line := line.strip()) and not line.startswith("#"):
                say(label + line)
                return line
        return None
