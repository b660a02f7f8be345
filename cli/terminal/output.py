"""Results go to standard output and messages to standard error. A `str` is never markup."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import msgspec
from rich.text import Text

from cli.catalogue import _
from cli.terminal.preferences import ascii_only
from eventcore.present.canvas import flowed
from eventcore.text import printable

if TYPE_CHECKING:
    from rich.console import Console

    from cli.terminal.tables import Table as Figures


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(text: str | Text = "", style: str = "") -> None:
    """Prints a result. A `str` is one line of anybody's text; a `Text` is already safe."""
    _print(text, style, stderr=False)


def tell(text: str | Text, style: str = "") -> None:
    """Prints a message that is no part of the result."""
    _print(text, style, stderr=True)


def warn(text: str) -> None:
    tell(Text.assemble((_("Warning: "), "bold yellow"), printable(text)))


def complain(text: str) -> None:
    tell(Text.assemble((_("Error: "), "bold red"), printable(text)))


def _print(text: str | Text, style: str, *, stderr: bool) -> None:
    if isinstance(text, str):
        text = Text(printable(text), style)
    stream = sys.stderr if stderr else sys.stdout
    if stream.isatty():
        screen = console(stderr=stderr)
        screen.print(_broken_at_spaces(text, screen.width), soft_wrap=True)
    else:
        print(text.plain, file=stream, flush=True)


def _broken_at_spaces(text: Text, width: int) -> Text:
    """A terminal would break in mid-word. A command or a path is left to it, to copy whole."""
    lines = []
    for line in text.split(allow_blank=True):
        is_whole = line.cell_len <= width or re.search(r"eventcore |[/\\]", line.plain)
        lines += [line] if is_whole else flowed(line.split(" "), width)
    return Text("\n").join(lines)


def say_json(value: object) -> None:
    """One line of JSON, in ASCII, so that it survives any terminal and any encoding."""
    import json

    print(json.dumps(msgspec.to_builtins(value), separators=(",", ":")), flush=True)


def say_table(
    columns: Sequence[str], rows: Iterable[Sequence[object]], *, left: Iterable[int] = (0,)
) -> None:
    """Prints rows under headings. Columns are aligned right, but for those listed in `left`."""
    from rich import box
    from rich.table import Table

    lines = box.ASCII2 if ascii_only.get() else box.SIMPLE_HEAD
    table = Table(box=lines, show_edge=False, pad_edge=False, collapse_padding=True)
    left = set(left)
    for n, column in enumerate(columns):
        table.add_column(
            printable(column), justify="left" if n in left else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else printable(str(cell)) for cell in row))
    screen = console()
    if not screen.is_terminal:
        screen.width = 10_000  # A pipe has no edge to wrap at.
    with screen.capture() as captured:
        screen.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()), flush=True)


def say_figures(table: "Figures") -> None:
    say_table(table.columns, table.rows, left=table.left)
    if table.note:
        say_wrapped(table.note, "dim")


def say_wrapped(text: str, style: str = "") -> None:
    from textwrap import wrap

    hanging = "    " if text.startswith(" ") else ""
    for line in wrap(text, min(console().width, 100), subsequent_indent=hanging):
        say(line, style)


@contextmanager
def progress(
    what: str, total: float | None = None, *, has_clock: bool = True
) -> Iterator[Callable[..., None]]:
    """A bar on standard error, if that is a terminal. Yields rich's `update` for its one task."""
    from rich import progress as bars

    screen = console(stderr=True)
    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        *[bars.TimeRemainingColumn()] * has_clock,
        console=screen,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not screen.is_terminal,
    ) as bar:
        yield partial(bar.update, bar.add_task(what, total=total))


@contextmanager
def if_interrupted(message: str) -> Iterator[None]:
    """Tells it if Ctrl-C ends the block."""
    try:
        yield
    except KeyboardInterrupt:
        tell(message)
        raise
