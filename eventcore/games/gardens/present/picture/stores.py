"""What everyone has left to plant, the water in the pond, and how near winter is."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Final
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from eventcore import Names
from eventcore.present.markup import drawn_once
from eventcore.present.svg import SEAT_COLOURS, box, group, label

from ...catalogue import _
from ...rules.components import PIECES
from ...rules.rules import GardensRules
from ...rules.state import Store, Table
from . import icons
from .shapes import INK, WATER, WIDTH, put, shape

MARGIN: Final = 8
INSIDE: Final = WIDTH - 2 * MARGIN
WEATHER: Final = 58
WITH_STORE: Final = 62
NAME_ONLY: Final = 42
SHARED: Final = 76
"""The heights of the rows."""
NAME_SIZE: Final = 14
DROPS_DRAWN: Final = 5


def height(rules: GardensRules) -> int:
    players = len(rules.seats)
    return (
        WEATHER + 4 + (SHARED + NAME_ONLY * players if rules.cooperative else WITH_STORE * players)
    )


def stores(rules: GardensRules, table: Table, names: Names) -> Iterator[Element]:
    yield _winter(rules.components.clouds, rules.clouds_left(table))
    yield _pond(table.pond)
    top, step = WEATHER, WITH_STORE
    if rules.cooperative:
        yield _shared(top, table.stores[0])
        top, step = top + SHARED, NAME_ONLY
    for seat in rules.seats:
        yield _player(
            top + step * (seat - 1),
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
    colour, middle = SEAT_COLOURS[seat - 1], tall // 2
    edge, width = (colour, 3) if is_moving else ("#e2d8bb", 1)
    fill = "#ffe680" if has_won else "#fff"
    parts = [box(0, 0, INSIDE, tall, fill, rx=12, stroke=edge, stroke_width=width)]
    if is_moving:
        parts.append(shape(f"M0 {middle - 9}l11 9l-11 9", colour))
    parts.append(put(32, middle, icons.FIGURES[seat], 1.3 if store else 1))
    if has_won:
        parts.append(put(INSIDE - 22, 17, icons.CROWN, 0.9))
    name = _fitted(name, INSIDE - 58 - (40 if has_won else 8))
    parts.append(label(58, 18 if store else 24, name, NAME_SIZE, font_weight=600))
    if store:
        parts.append(_store(store))
    return group(MARGIN, top, *parts, fill=INK)


@drawn_once
def _shared(top: int, store: Store) -> Element:
    parts = [
        box(0, 0, INSIDE, SHARED - 4, "#f8e6bf", rx=12, stroke="#dba55c"),
        put(24, 19, icons.BASKET, 0.9),
        label(44, 24, _("Shared store"), NAME_SIZE, font_weight=600),
        group(INSIDE, 19, *_drops(store.drops)),
        group(10, 52, *_pieces(store, INSIDE - 20)),
    ]
    return group(MARGIN, top, *parts, fill=INK)


@drawn_once
def _store(store: Store) -> Element:
    room = INSIDE - 58
    return group(58, 39, *_pieces(store, room - 104), group(room, 1, *_drops(store.drops)))


def _pieces(store: Store, room: int) -> Iterator[Element]:
    step = min(30, room // max(1, len(store.pieces)))
    for n, piece in enumerate(sorted(store.pieces, key=PIECES.index)):
        yield put(step * n + 12, 0, icons.PIECES[piece], step / 32)


def _drops(drops: int) -> Iterator[Element]:
    """Leftwards from a point. A few are drawn to be counted, and more are a number."""
    for n in range(drops if drops <= DROPS_DRAWN else 1):
        yield put(-42 - 13 * n, 0, icons.DROP, 0.66)
    if not drops:
        yield put(-42, 0, icons.NO_DROP, 0.66)
    yield _count(-20, 6, drops)


def _fitted(name: str, room: int) -> str:
    """The font is the reader's, so letters are taken to be as wide as in a broad one."""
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
