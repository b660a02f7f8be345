"""Helps card games draw cards, hands and piles, in a terminal and in a browser.

Each card is given as its `Face`, or as None if it lies face down.
"""

from collections.abc import Collection, Mapping, Sequence
from math import ceil
from typing import Final
from xml.etree.ElementTree import Element

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text

from eventcore.present import svg
from eventcore.present.canvas import MARKED, flowed, joined

WIDTH: Final = 48
HEIGHT: Final = 64
"""The size of a card in a picture. Seven fit across a phone, and each is large enough to tap."""
GAP: Final = 3

SUITS: Final = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
INKS: Final = {
    "black": ("#1f2328", ""),
    "red": ("#c81e1e", "red"),
    "green": ("#1a7f37", "green"),
    "blue": ("#1a59e6", "bright_blue"),
    "yellow": ("#946800", "yellow"),
    "purple": ("#8231c9", "magenta"),
}
"""Each colour in a picture, and in a terminal, whose own ink stands for black."""


class Face(Struct, frozen=True):
    """What a card shows: a rank or a word, and under it any suit or other mark.

    Where colours matter, give a mark too, since not everybody can tell them apart.
    """

    label: str
    mark: str = ""
    colour: str = "black"

    def __post_init__(self) -> None:
        if self.colour not in INKS:
            raise ValueError(f"a card's colour is one of {', '.join(INKS)}, not {self.colour!r}")

    def __str__(self) -> str:
        return f"{self.label}{' ' * self.mark.isalnum()}{self.mark}"


def standard(card: str | None) -> Face | None:
    """The face of a card that is written as its rank and the initial of its suit, as in `10h`."""
    if card is None:
        return None
    suit = card[-1].lower()
    return Face(card[:-1].upper(), SUITS[suit], "red" if suit in "dh" else "black")


def card_text(face: Face | None, style: str = "") -> Text:
    if face is None:
        return Text("[░░]", "dim")
    return joined(
        ("[", style), (str(face), f"{INKS[face.colour][1]} {style}".strip()), ("]", style)
    )


def hand_text(
    faces: Sequence[Face | None],
    width: int = 80,
    *,
    playable: Collection[Face | None] = (),
    chosen: Face | None = None,
) -> list[Text]:
    """A hand on as many lines as it needs, with carets under playable cards and one `chosen`."""
    texts = [card_text(face, "bold" * (face in playable)) for face in faces]
    if chosen and chosen in faces:
        texts[faces.index(chosen)] = joined((f">{chosen}<", f"{INKS[chosen.colour][1]} {MARKED}"))
    lines = flowed(texts, width)
    if not playable:
        return lines
    marks = (Text(("^" if face in playable else " ") * card_text(face).cell_len) for face in faces)
    return [line for pair in zip(lines, flowed(marks, width), strict=True) for line in pair]


def pile_text(count: int, top: Face | None = None) -> Text:
    """A pile's top card and its count."""
    return joined(card_text(top) if count else "[  ]", f" ×{count}")


def card(x: float, y: float, face: Face | None, *, is_dim: bool = False) -> Element:
    """A card with its top left corner at a point. `svg.target` makes it something to tap."""
    if face is None:
        back = svg.box(4, 4, WIDTH - 8, HEIGHT - 8, "#34548f", rx=3)
        return svg.group(x, y, _blank("#fff"), back)
    words = [_centred(28 if face.mark else 39, face.label, 22), _centred(54, face.mark, 26)]
    ink = svg.element("g", *words, fill=INKS[face.colour][0], opacity=0.6 if is_dim else 1)
    return svg.group(x, y, _blank("#dcdcd6" if is_dim else "#fff"), ink, font_weight=700)


class ShownTo(dict[int, str]):
    """The players' names, for a picture that `seat` looks at. A position cannot say who that is."""

    def __init__(self, names: Mapping[int, str], seat: int) -> None:
        super().__init__(names)
        self.seat = seat


def around(names: Mapping[int, str]) -> list[int]:
    """The seats in order, from the one that looks at the picture, or else from the first."""
    seats = [*names]
    first = seats.index(names.seat) if isinstance(names, ShownTo) else 0
    return seats[first:] + seats[:first]


def hand(
    x: float,
    y: float,
    faces: Sequence[Face | None],
    width: float = 360,
    *,
    moves: Sequence[object] = (),
    playable: Collection[Face | None] = (),
) -> Element:
    """A hand, centred in `width`, in as many rows as it needs. `hand_height` gives its height.

    `moves` has a move's text, or its first words, for each card. If some cards are `playable`,
    the others are dimmed.
    """
    across, cards = _across(len(faces), width), []
    for n, face in enumerate(faces):
        row, column = divmod(n, across)
        left = (width - min(across, len(faces) - row * across) * (WIDTH + GAP) + GAP) / 2
        is_dim = bool(playable) and face not in playable
        drawn = card(left + column * (WIDTH + GAP), row * (HEIGHT + GAP), face, is_dim=is_dim)
        cards.append(svg.target(drawn, moves[n]) if moves else drawn)
    return svg.group(x, y, *cards)


def hand_height(count: int, width: float = 360) -> int:
    return ceil(count / _across(count, width)) * (HEIGHT + GAP)


def fan(x: float, y: float, faces: Sequence[Face | None], width: float) -> Element:
    """Cards in one row, which overlap as much as they must to fit. They are too close to tap."""
    step = min(WIDTH + GAP, (width - WIDTH) / max(1, len(faces) - 1))
    return svg.group(x, y, *(card(n * step, 0, face) for n, face in enumerate(faces)))


def pile(x: float, y: float, count: int, top: Face | None = None) -> Element:
    """A pile's top card with its count, or an outline if it is empty."""
    if not count:
        return svg.group(x, y, _blank("transparent", stroke_dasharray="4 3"))
    under = [card(3, 3, None)] if count > 1 else []
    badge = svg.token(WIDTH - 2, HEIGHT - 2, count, "#1f2328", radius=12)
    return svg.group(x, y, *under, card(0, 0, top), badge)


def _across(count: int, width: float) -> int:
    """How many cards go in a row, so that the rows are about equally long."""
    rows = ceil(count / max(1, (width + GAP) // (WIDTH + GAP)))
    return ceil(count / rows) if rows else 1


def _blank(fill: str, **attributes: object) -> Element:
    return svg.box(0, 0, WIDTH, HEIGHT, fill, rx=5, stroke="#6b7280", **attributes)


def _centred(y: float, text: str, largest: int) -> Element:
    """A line of a card's face, in letters small enough for it to fit."""
    size = min(largest, int(1.5 * WIDTH / max(1, cell_len(text))))
    return svg.label(WIDTH / 2, y, text, size, text_anchor="middle")
