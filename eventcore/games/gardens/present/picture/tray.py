"""A card for each thing that the mover can do, in pictures. Those out of reach are faded."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Final
from xml.etree.ElementTree import Element

from eventcore import Move
from eventcore.present.markup import drawn_together
from eventcore.present.svg import SEAT_COLOURS, box, disc, group, label, target
from eventcore.translation import remembered

from ...catalogue import _
from ...rules.components import GARDENS, PIECES, Garden, Piece
from ...rules.moves import END, GROW_SAPLING, GROW_SEED, SOW, SPIN, Arrow, Cloud, Grow, Take
from ...rules.rules import NEXT_SIZE, GardensRules
from ...rules.state import GardensTable
from ...rules.thing_names import GARDEN_NAMES, PIECE_NAMES
from . import icons, spinner
from .board import SIDES
from .shapes import FINGER, INK, WIDTH, arc, put, shape

MARGIN: Final = 8
GAP: Final = 3
CARD: Final = 80
"""The height of a card."""
SEGMENTS_IN_A_ROW: Final = (WIDTH - 2 * MARGIN + GAP) // (FINGER + GAP)

Card = tuple[Move, str, tuple[Element, ...]]
"""A move, its caption, and its picture around a point."""


def height(rules: GardensRules, table: GardensTable) -> int:
    is_spinning = table.phase == "spinning" and not table.result
    rows = ceil(len(rules.legal(table)) / SEGMENTS_IN_A_ROW) if is_spinning else 1
    return MARGIN + rows * (CARD + GAP)


def tray(rules: GardensRules, table: GardensTable) -> Element:
    if table.result:
        return _ending(rules, table, table.result.winners)
    return _laid_out(tuple(_cards(rules, table)), tuple(rules.legal(table)), table.seat)


@drawn_together
def _laid_out(cards: tuple[Card, ...], legal: tuple[Move, ...], seat: int) -> Iterator[Element]:
    columns = min(len(cards), SEGMENTS_IN_A_ROW)
    step = (WIDTH - 2 * MARGIN + GAP) / columns
    for n, card in enumerate(cards):
        row, column = divmod(n, columns)
        x, y = MARGIN + step * (column + 0.5) - GAP / 2, MARGIN + row * (CARD + GAP)
        yield _card(x, y, round(step - GAP), card, seat, is_legal=card[0] in legal)


def _card(x: float, y: float, width: int, card: Card, seat: int, *, is_legal: bool) -> Element:
    move, caption, picture = card
    fill = spinner.paint(move) if isinstance(move, Arrow) else "#fff"
    edge = SEAT_COLOURS[seat - 1] if is_legal else "#a39a82"
    parts = [box(-width / 2, -32, width, CARD, fill, rx=12, stroke=edge, stroke_width=2), *picture]
    if caption:
        parts.append(label(0, 40, caption, 13, text_anchor="middle"))
    if is_legal:
        return target(group(x, y + 32, *parts, fill=INK), move)
    return group(x, y + 32, *parts, fill=INK, opacity=0.3)


def _cards(rules: GardensRules, table: GardensTable) -> list[Card]:
    match table.phase:
        case "draft":
            return [_take(piece) for piece in PIECES]
        case "spinning":
            arrows = (each[0] for each in spinner.segments(rules.components))
            return [_segment(arrow) for arrow in dict.fromkeys(arrows)]
        case "cloud":
            return [_cloud(garden, *rules.rained_on(table, garden)) for garden in GARDENS]
        case _:
            follower = table.seat % len(rules.seats) + 1
            return [_sow(), _grow(GROW_SEED), _grow(GROW_SAPLING), _spin(), _end(follower)]


@remembered
def _take(piece: Piece) -> Card:
    return Take(piece), str(PIECE_NAMES[piece]), (put(0, -2, icons.PIECES[piece], 1.6),)


@remembered
def _sow() -> Card:
    picture = [put(0, -17, icons.SEED, 0.9), put(0, 3, icons.DOWNWARD, 0.45)]
    return SOW, _("sow"), (*picture, put(0, 17, icons.SOIL, 1.4), put(21, -19, icons.DROP, 0.55))


@remembered
def _grow(move: Grow) -> Card:
    picture = (
        put(-20, 12, icons.PIECES[move.piece], 0.7),
        put(-5, 14, icons.ONWARD, 0.35),
        put(13, 3, icons.PIECES[NEXT_SIZE[move.piece]], 1.15),
        put(-19, -17, icons.DROP, 0.55),
    )
    return move, _("grow"), picture


@remembered
def _spin() -> Card:
    quarters = arc(14, 0, 90) + "L0 0" + arc(14, 180, 270) + "L0 0"
    wheel = group(0, -2, disc(0, 0, 14, "#f5d33f"), shape(quarters, "#f06a5f"), disc(0, 0, 3, INK))
    return SPIN, _("spin"), (wheel, put(0, -2, icons.ROUND, 1.6))


@remembered
def _end(follower: int) -> Card:
    picture = put(-16, -2, icons.ONWARD, 0.9), put(14, -2, icons.FIGURES[follower])
    return END, _("end"), picture


@remembered
def _segment(arrow: Arrow) -> Card:
    if not arrow.colour:
        return arrow, "", (put(0, 8, icons.ACTIONS[arrow.action], 1.2),)
    action, mark = icons.ACTIONS[arrow.action], icons.MARKS[arrow.colour]
    return arrow, "", (put(0, -6, action, 1.2), put(0, 30, mark, 1.1))


@remembered
def _cloud(garden: Garden, *wet: int) -> Card:
    """A map with the cloud in its corner, and those whom it would water."""
    dx, dy = SIDES[garden]
    left = -12 if wet else 0
    picture = [
        box(left - 22, -24, 44, 44, "#a9d68f", rx=6),
        shape(f"M{left} -24v44m-22-22h44", "none", stroke="#fff", stroke_width=2),
        put(left + 11 * dx, 11 * dy - 3, icons.RAIN_CLOUD, 0.8),
    ]
    step = 19 if len(wet) < 4 else 14
    for n, seat in enumerate(wet):
        picture.append(put(26, step * (n - (len(wet) - 1) / 2) - 2, icons.FIGURES[seat], step / 31))
    return Cloud(garden), str(GARDEN_NAMES[garden]), tuple(picture)


def _ending(rules: GardensRules, table: GardensTable, winners: Sequence[int]) -> Element:
    if winners:
        fill, parts = "#ffe680", [put(x, 0, icons.TREE, 1.6) for x in (-145, 145)]
        for n, seat in enumerate(winners):
            x = 64 * n - 32 * (len(winners) - 1)
            parts += [put(x, 12, icons.FIGURES[seat], 1.5), put(x, -20, icons.CROWN, 1.2)]
    elif rules.clouds_left(table):
        fill, parts = "#ece4cc", [label(0, 6, _("The game is over"), 18)]
    else:
        flakes = [put(x, 0, icons.SNOWFLAKE, 1.5) for x in (-136, 136)]
        fill, parts = "#d5e6f5", [*flakes, label(0, 7, _("Winter wins"), 20, font_weight=700)]
    banner = box(MARGIN - WIDTH // 2, -CARD // 2, WIDTH - 2 * MARGIN, CARD, fill, rx=12)
    return group(WIDTH // 2, MARGIN + CARD // 2, banner, *parts, fill=INK, text_anchor="middle")
