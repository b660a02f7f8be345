"""Helps games draw boards for a terminal."""

import unicodedata
from collections.abc import Iterable, Mapping
from itertools import groupby, zip_longest

from rich.cells import cell_len, set_cell_size
from rich.text import Text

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


def beside(left: list[Text], right: list[Text], gap: int = 2) -> list[Text]:
    """Two blocks of lines, side by side."""
    width = max((line.cell_len for line in left), default=0) + gap
    return [
        Text.assemble(first, " " * (width - first.cell_len), second)
        for first, second in zip_longest(left, right, fillvalue=Text())
    ]


def stack(lines: Iterable[Text]) -> Text:
    """Lines as one text, without trailing spaces."""
    copies = [line.copy() for line in lines]
    for line in copies:
        line.rstrip()
    return Text("\n").join(copies)


def in_ascii(text: Text, glyphs: Mapping[str, str]) -> Text:
    """`text` with an ASCII character in place of each other one, so that columns stay aligned."""
    known = {**_BOX_DRAWING, **glyphs}

    def plain(character: str) -> str:
        base = known.get(character) or unicodedata.normalize("NFKD", character)[0]
        return base if base.isascii() else "?"

    copy = text.copy()
    copy.plain = "".join(map(plain, text.plain))
    return copy
