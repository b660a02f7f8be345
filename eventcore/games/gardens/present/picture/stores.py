"""What everyone has left to plant, the water in the pond, and how near winter is."""

from collections.abc import Iterator
from itertools import accumulate
from math import ceil
from typing import Final
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from eventcore import Names
from eventcore.present.markup import drawn_once
from eventcore.present.svg import SEAT_COLOURS, box, group, label

from ...catalogue import _
from ...rules.components import PIECES
from ...rules.rules import GardensRules
from ...rules.state import GardensTable, Store
from . import icons
from .shapes import INK, WATER, WIDTH, put

MARGIN: Final = 8
INSIDE: Final = WIDTH - 2 * MARGIN
WEATHER: Final = 58
WITH_STORE: Final = 54
NAME_ONLY: Final = 32
SHARED: Final = 62
"""The heights of the rows."""
HALF: Final = INSIDE // 2 - 2
"""The width of a player's card. They lie two to a row."""
NAME_SIZE: Final = 14


def height(rules: GardensRules) -> int:
    rows = ceil(len(rules.seats) / 2)
    return WEATHER + 4 + (SHARED + NAME_ONLY * rows if rules.cooperative else WITH_STORE * rows)


def stores(rules: GardensRules, table: GardensTable, names: Names) -> Iterator[Element]:
    yield _winter(rules.components.clouds, rules.clouds_left(table))
    yield _pond(table.pond)
    top, step = WEATHER, WITH_STORE
    if rules.cooperative:
        yield _shared(top, table.stores[0])
        top, step = top + SHARED, NAME_ONLY
    for seat in rules.seats:
        yield _player(
            top + step * ((seat - 1) // 2),
            seat,
            names[seat],
            None if rules.cooperative else table.store(seat),
            is_moving=seat == table.seat and not table.result,
            has_won=table.result is not None and seat in table.result.winners,
        )


@drawn_once
def _winter(clouds: int, left: int) -> Element:
    """The clouds darken one by one, on their way to the snowflake."""
    first = 127 - 27 * clouds // 2
    sky = [icons.RAIN_CLOUD] * (clouds - left) + [icons.CLOUD] * left
    text = _.plural("{n} cloud to winter", "{n} clouds to winter", left)
    parts = [
        box(0, 0, INSIDE - 88, WEATHER - 6, "#dcecf9", rx=12),
        *(put(first + 27 * n, 16, cloud, 0.8) for n, cloud in enumerate(sky)),
        put(first + 27 * clouds + 2, 17, icons.SNOWFLAKE, 0.85),
        label(128, 45, text if left else _("Winter has come"), 13, text_anchor="middle"),
    ]
    return group(MARGIN, 2, *parts, fill=INK)


@drawn_once
def _pond(drops: int) -> Element:
    parts = [
        box(0, 0, 84, WEATHER - 6, "#dcecf9", rx=12),
        put(24, 27, icons.POND, 1.25),
        put(63, 16, icons.DROP, 0.7),
        _count(63, 44, drops),
    ]
    return group(WIDTH - MARGIN - 84, 2, *parts)


def _count(x: int, y: int, drops: int) -> Element:
    return label(
        x, y, drops, 15 if drops < 100 else 13, fill=WATER, font_weight=700, text_anchor="middle"
    )


@drawn_once
def _player(
    top: int, seat: int, name: str, store: Store | None, *, is_moving: bool, has_won: bool
) -> Element:
    tall = (WITH_STORE if store else NAME_ONLY) - 4
    edge, width = (SEAT_COLOURS[seat - 1], 3) if is_moving else ("#e2d8bb", 1)
    fill = "#ffe680" if has_won else "#fff"
    parts = [
        box(0, 0, HALF, tall, fill, rx=10, stroke=edge, stroke_width=width),
        put(19, tall // 2, icons.FIGURES[seat], 1 if store else 0.75),
        label(
            38, 18, _fitted(name, HALF - 38 - (28 if has_won else 4)), NAME_SIZE, font_weight=600
        ),
    ]
    if has_won:
        parts.append(put(HALF - 16, 13, icons.CROWN, 0.7))
    if store:
        parts += [group(36, 35, *_pieces(store, HALF - 74, 24)), _drops(HALF, 35, store.drops)]
    return group(MARGIN + (HALF + 4) * ((seat - 1) % 2), top, *parts, fill=INK)


@drawn_once
def _shared(top: int, store: Store) -> Element:
    parts = [
        box(0, 0, INSIDE, SHARED - 4, "#f8e6bf", rx=12, stroke="#dba55c"),
        put(20, 15, icons.BASKET, 0.7),
        label(38, 19, _("Shared store"), NAME_SIZE, font_weight=600),
        _drops(INSIDE - 4, 15, store.drops),
        group(8, 42, *_pieces(store, INSIDE - 16, 27)),
    ]
    return group(MARGIN, top, *parts, fill=INK)


def _pieces(store: Store, room: int, largest: int) -> Iterator[Element]:
    step = min(largest, room // max(1, len(store.pieces)))
    for n, piece in enumerate(sorted(store.pieces, key=PIECES.index)):
        yield put(step * n + step // 2, 0, icons.PIECES[piece], min(largest, step + 4) / 32)


def _drops(right: int, y: int, drops: int) -> Element:
    drop = put(-31, 0, icons.DROP if drops else icons.NO_DROP, 0.6)
    return group(right, y, drop, _count(-15, 6, drops))


def _fitted(name: str, room: int) -> str:
    """The reader's font is unknown, so this assumes one with wide letters."""
    ends = [*accumulate(NAME_SIZE * _ems(letter) for letter in name)]
    if not ends or ends[-1] <= room:
        return name
    kept = name[: sum(end <= room - NAME_SIZE for end in ends)]
    words = kept.rpartition(" ")[0]
    return (words if len(words) > len(kept) // 2 else kept) + "…"


def _ems(letter: str) -> float:
    if letter in "MWmw@%" or cell_len(letter) == 2:
        return 1.2
    return 0.4 if letter in " .,'ijlíI" else 0.85 if letter.isupper() else 0.7
