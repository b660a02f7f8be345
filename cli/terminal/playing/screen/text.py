"""Fits lines of text to the window."""

from collections.abc import Iterable, Sequence
from functools import cache

from rich.console import Console
from rich.text import Text

from eventcore.present.canvas import joined


@cache
def measurer() -> Console:
    """Rich needs a console to wrap text and to look styles up. This one never prints."""
    return Console(markup=False, emoji=False, highlight=False)


def wrapped(paragraphs: Iterable[Text], width: int, indent: int = 0) -> list[Text]:
    """Each paragraph's later lines are indented, by default further than an indented first."""
    lines = []
    for paragraph in paragraphs:
        if paragraph.cell_len <= width:
            lines.append(paragraph)
            continue
        margin = len(paragraph) - len(paragraph.plain.lstrip(" "))
        hang = indent or margin + 2 * bool(margin)
        hang = hang if width > 4 * hang else 0
        # The start is set aside as so many characters, which is as many columns unless it is wide.
        hang *= paragraph[:hang].cell_len == hang
        first, *rest = paragraph[hang:].wrap(measurer(), max(1, width - hang))
        lines += [joined(paragraph[:hang], first), *(joined(" " * hang, each) for each in rest)]
    return lines


def fitted(line: Text, width: int) -> Text:
    """Exactly `width` columns."""
    line = line.copy()
    line.rstrip_end(width)
    line.truncate(width, overflow="ellipsis")
    return joined(line, " " * (width - line.cell_len))


def filled(lines: Sequence[Text], height: int) -> list[Text]:
    return [*lines[:height], *[Text()] * (height - len(lines))]


def side_by_side(
    left: Sequence[Text], width: int, right: Sequence[Text], height: int
) -> list[Text]:
    """`left` takes `width` columns, and the rule between them three."""
    pairs = zip(filled(left, height), filled(right, height), strict=True)
    return [joined(fitted(first, width), (" │ ", "dim"), second) for first, second in pairs]
