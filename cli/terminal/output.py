"""Results go to standard output and messages to standard error. A `str` is never markup."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Literal

import msgspec
from rich.text import Text

from cli.catalogue import _
from cli.terminal.preferences import ascii_only
from eventcore.present.canvas import flowed
from eventcore.safe_text import printable

if TYPE_CHECKING:
    from rich.console import Console

    from cli.terminal.tables import TextTable


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(text: str | Text = "", style: str = "") -> None:
    """Prints a result. A `str` is one line of anybody's text; a `Text` is already safe."""
    _print(text, style, stderr=False)


def tell(text: str | Text, style: str = "") -> None:
    """Prints a message to standard error, apart from the command's result."""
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
    """Wraps between words. A line with a command or a path stays whole, so it can be copied."""
    lines = []
    for line in text.split(allow_blank=True):
        is_whole = line.cell_len <= width or re.search(r"eventcore |[/\\]", line.plain)
        lines += [line] if is_whole else flowed(line.split(" "), width)
    return Text("\n").join(lines)


def say_json(value: object) -> None:
    """One line of JSON, in ASCII, so that it survives any terminal and any encoding."""
    import json

    write_utf8()
    print(json.dumps(msgspec.to_builtins(value), separators=(",", ":")), flush=True)


def write_utf8() -> None:
    """Switches standard output to UTF-8, which programs expect whatever the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


def say_table(
    columns: Sequence[str], rows: Iterable[Sequence[object]], *, left: Iterable[int] = (0,)
) -> None:
    """Prints rows under headings. Columns are aligned right, except those listed in `left`."""
    from rich import box
    from rich.cells import cell_len
    from rich.table import Table

    screen = console()
    if not screen.is_terminal:
        screen.width = 10_000  # A pipe has no edge to wrap at.
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    headings, left = [*map(printable, columns)], set(left)
    widths = [max(map(cell_len, each)) for each in zip(headings, *cells, strict=False)]
    if len(widths) == len(headings) and sum(widths) + 3 * len(widths) <= screen.width:
        # Rich takes a second over 1,500 rows, so it gets only the tables that must be wrapped.
        _say_padded(headings, cells, widths, left)
        return
    lines = box.ASCII2 if ascii_only.get() else box.SIMPLE_HEAD
    table = Table(box=lines, show_edge=False, pad_edge=False, collapse_padding=True)
    for n, heading in enumerate(headings):
        justify: Literal["left", "right"] = "left" if n in left else "right"
        table.add_column(heading, justify=justify, overflow="fold")
    for row in cells:
        table.add_row(*row)
    with screen.capture() as captured:
        screen.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()), flush=True)


def _say_padded(
    headings: Sequence[str], rows: Iterable[Sequence[str]], widths: Sequence[int], left: set[int]
) -> None:
    from rich.cells import cell_len

    gap, rule, crossing = (" |", "-", "-+") if ascii_only.get() else ("  ", "─", "──")

    def line(row: Sequence[str]) -> str:
        padded = []
        for n, (cell, width) in enumerate(zip(row, widths, strict=False)):
            space = " " * (width - cell_len(cell))
            padded.append(cell + space if n in left else space + cell)
        return gap.join(padded).rstrip()

    say(Text(line(headings), "bold"))
    print(crossing.join(rule * width for width in widths), *map(line, rows), sep="\n", flush=True)


def say_figures(table: "TextTable") -> None:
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
    what: str, total: float | None = None, *, has_clock: bool = True, has_thread: bool = True
) -> Iterator[Callable[..., None]]:
    """A bar on standard error, if that is a terminal. Yields rich's `update` for its one task.

    A process that forks must have no thread, and then asks `update` to `refresh` the bar.
    """
    from rich import progress as bars

    screen = console(stderr=True)
    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        *[bars.TimeRemainingColumn()] * has_clock,
        console=screen,
        auto_refresh=has_thread,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not screen.is_terminal,
    ) as bar:
        yield partial(bar.update, bar.add_task(what, total=total))


@contextmanager
def if_interrupted(message: str) -> Iterator[None]:
    """Prints the message if Ctrl-C ends the block."""
    try:
        yield
    except KeyboardInterrupt:
        tell(message)
        raise
