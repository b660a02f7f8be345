"""Helps games draw boards for a terminal."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, groupby, zip_longest

from rich.cells import cell_len, set_cell_size
from rich.text import Span, Text

from eventcore.present.svg import colour_of

MARKED = "bold reverse"
"""The style of whatever a move would change, which can be seen without colour too."""
SEAT_INKS = ("#d75faf", "#0087af", "#d75f00", "#8787ff", "#5f8700", "#af8700")
"""For lettering on a dark or a light terminal. The first four have the hues of `SEAT_COLOURS`."""
ASCII_SUITS = dict(zip("♣♦♥♠", "cdhs", strict=True))
_GLYPHS = {
    **ASCII_SUITS,
    **dict.fromkeys("─━╌┄–—", "-"),
    **dict.fromkeys("│┃╎┆║", "|"),
    **dict.fromkeys("┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝┏┓┗┛", "+"),
    **dict(zip("═→←↑↓·…×›¡¿░", "=><^v..x>!?#", strict=True)),
}


class Canvas:
    """A grid of styled characters. What falls outside it is cut off."""

    def __init__(self, width: int, height: int) -> None:
        self._rows = [[(" ", "")] * width for _row in range(height)]

    def write(self, x: int, y: int, text: str, style: str = "") -> int:
        """Writes from column `x` of row `y`, and returns the column after the text."""
        columns = _columns(text)
        if 0 <= y < len(self._rows):
            row = self._rows[y]
            for column, character in enumerate(columns, x):
                if 0 <= column < len(row):
                    row[column] = (character, style)
        return x + len(columns)

    def put(self, x: int, y: int, text: Text) -> int:
        """The same for a text with styles of its own."""
        plain = text.plain
        end = self.write(x, y, plain, str(text.style))
        for start, stop, style in text.spans:
            self.write(x + cell_len(plain[:start]), y, plain[start:stop], str(style))
        return end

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


def _columns(text: str) -> Sequence[str]:
    """What each column holds. A wide character leaves the next empty, and an accent shares one."""
    if cell_len(text) == len(text):
        return text
    columns = [""]
    for character in text:
        if width := cell_len(character):
            columns += [character, *[""] * (width - 1)]
        else:
            columns[-1] += character
    return columns[1:]


def ink_of(seat: int) -> str:
    return SEAT_INKS[(seat - 1) % len(SEAT_INKS)]


def figure(seat: int, label: object) -> Text:
    """A player's piece, in the colour that it has in pictures. Without colour, it is reversed."""
    return joined((str(label), f"bold reverse {colour_of(seat)} on #ffffff"))


def shorten(text: str, width: int) -> str:
    """`text` in at most `width` columns, however wide its characters are."""
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def widest(lines: Iterable[Text]) -> int:
    return max((line.cell_len for line in lines), default=0)


def joined(*parts: Text | str | tuple[str, str]) -> Text:
    """Does what `Text.assemble` does, but several times faster."""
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
    known = {**_GLYPHS, **glyphs}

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
