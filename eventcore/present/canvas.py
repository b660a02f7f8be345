"""Helps games draw boards for a terminal."""

import unicodedata
from collections.abc import Iterable, Mapping
from itertools import accumulate, groupby, zip_longest

from rich.cells import cell_len, set_cell_size
from rich.text import Span, Text

_BOX_DRAWING = {
    **dict.fromkeys("─━╌┄–—", "-"),
    **dict.fromkeys("│┃╎┆║", "|"),
    **dict.fromkeys("┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝┏┓┗┛", "+"),
    **dict(zip("═→←↑↓·…×›¡¿", "=><^v..x>!?", strict=True)),
}


class Canvas:
    """A grid of styled characters, each one column wide. What falls outside it is cut off."""

    def __init__(self, width: int, height: int) -> None:
        self._rows = [[(" ", "")] * width for _row in range(height)]

    def write(self, x: int, y: int, text: str, style: str = "") -> int:
        """Writes from column `x` of row `y`, and returns the column after the text."""
        if 0 <= y < len(self._rows):
            row = self._rows[y]
            for column, character in enumerate(text, x):
                if 0 <= column < len(row):
                    row[column] = (character, style)
        return x + len(text)

    def lines(self) -> list[Text]:
        return [
            Text.assemble(
                *(
                    ("".join(character for character, _style in run), style)
                    for style, run in groupby(row, key=lambda cell: cell[1])
                )
            )
            for row in self._rows
        ]


def shorten(text: str, width: int) -> str:
    """`text` in at most `width` columns, however wide its characters are."""
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def widest(lines: Iterable[Text]) -> int:
    return max((line.cell_len for line in lines), default=0)


def joined(*parts: Text | str | tuple[str, str]) -> Text:
    """`Text.assemble` in a fraction of the time."""
    plain, spans = "", []
    for part in parts:
        start = len(plain)
        if isinstance(part, str):
            plain += part
        elif isinstance(part, tuple):
            plain += part[0]
            spans += [Span(start, len(plain), part[1])] if all(part) else []
        else:
            plain += part.plain
            spans += [Span(start, len(plain), part.style)] if part.style else []
            spans += [Span(start + a, start + b, style) for a, b, style in part.spans]
    return Text(plain, spans=spans)


def centred(text: Text, width: int, fill: str = " ", style: str = "") -> Text:
    """`text` in the middle of `width` columns. `style` is that of the `fill`."""
    spare = width - text.cell_len
    return joined((fill * (spare // 2), style), text, (fill * (spare - spare // 2), style))


def flowed(items: Iterable[Text], width: int, gap: int = 1, indent: int = 0) -> list[Text]:
    """Items on as many lines as they need, none of them broken. Later lines are indented."""
    lines: list[list[Text | str]] = []
    used = 0
    for item in items:
        size = item.cell_len
        if lines and used + gap + size <= width:
            lines[-1] += [" " * gap, item]
            used += gap + size
        else:
            margin = indent if lines else 0
            lines.append([" " * margin, item])
            used = margin + size
    return [joined(*line) for line in lines]


def beside(left: list[Text], right: list[Text], gap: int = 2) -> list[Text]:
    """Two blocks of lines, side by side."""
    width = widest(left) + gap
    return [
        joined(first, " " * (width - first.cell_len), second)
        for first, second in zip_longest(left, right, fillvalue=Text())
    ]


def stack(lines: Iterable[Text]) -> Text:
    """Lines as one text, without trailing spaces."""
    copies = [line.copy() for line in lines]
    for line in copies:
        line.rstrip()
    return Text("\n").join(copies)


def in_ascii(text: Text, glyphs: Mapping[str, str]) -> Text:
    """`text` with as many ASCII characters as each other one is wide, so columns stay aligned."""
    known = {**_BOX_DRAWING, **glyphs}

    def plain(character: str) -> str:
        if character.isascii():
            return character
        base = known.get(character) or unicodedata.normalize("NFKD", character)[0]
        return (base if base.isascii() else "?") * cell_len(character)

    parts = [plain(character) for character in text.plain]
    starts = [0, *accumulate(map(len, parts))]
    copy = text.blank_copy("".join(parts))
    copy.spans = [
        Span(starts[min(start, len(parts))], starts[min(end, len(parts))], style)
        for start, end, style in text.spans
    ]
    return copy
