"""The board for a browser."""

from collections.abc import Iterable, Iterator
from typing import Final
from xml.etree.ElementTree import Element

from eventcore import Names
from eventcore.present.canvas import shorten
from eventcore.present.svg import SEAT_COLOURS, box, disc, document, element, group, label, token

from ..catalogue import _
from ..rules.components import COLOURS, Colour, Components, Edge
from ..rules.map import Tile
from ..rules.state import Player, Table
from ..rules.words import EDGE_NAMES, SHORT_COLOURS
from .vocabulary import word

WIDTH: Final = 520
MAP_HEIGHT: Final = 380
HEIGHT: Final = 660
TILE: Final = 100

PAINTS: Final[dict[Colour, str]] = {
    "black": "#343a40",
    "blue": "#1c6fd1",
    "green": "#2b8a3e",
    "yellow": "#a87900",
}
STROKES: Final[dict[Edge, dict[str, object]]] = {
    "hedge": {
        "stroke": "#2b8a3e",
        "stroke_dasharray": "0 9",
        "stroke_linecap": "round",
        "stroke_width": 10,
    },
    "brambles": {"stroke": "#862e9c", "stroke_dasharray": "2 4", "stroke_width": 10},
    "door": {"stroke": "#b5651d", "stroke_dasharray": "24 3 6 3", "stroke_width": 6},
    "wall": {"stroke": "#495057", "stroke_width": 8},
}  # fmt: skip
SIDES: Final = ("M14 6H86", "M94 14V86", "M14 94H86", "M6 14V86")


def picture(components: Components, table: Table, names: Names) -> str:
    return document(
        WIDTH,
        HEIGHT,
        _("The garden and the house, the plants on display, and the players' things"),
        box(0, 0, WIDTH, HEIGHT, "#fdfbf3", rx=14),
        _map(table),
        group(16, MAP_HEIGHT + 14, *_legend()),
        *(
            group(12 + 167 * n, MAP_HEIGHT + 32, *_plant(name, components.plants.get(name, ())))
            for n, name in enumerate(table.display)
        ),
        *(
            group(12 + 251 * n, MAP_HEIGHT + 116, *_player(table, n + 1, player, names[n + 1]))
            for n, player in enumerate(table.players)
        ),
        group(16, HEIGHT - 44, *_common(table)),
    )


def _map(table: Table) -> Element:
    xs, ys = zip(*table.map.cells, strict=True)
    width, height = TILE * (max(xs) - min(xs) + 1), TILE * (max(ys) - min(ys) + 1)
    scale = min(1.1, (WIDTH - 16) / width, (MAP_HEIGHT - 16) / height)
    tiles = [
        group(TILE * (tile.cell[0] - min(xs)), TILE * (tile.cell[1] - min(ys)), *_tile(table, tile))
        for tile in table.map.tiles
    ]
    scaled = element("g", *tiles, transform=f"scale({scale:.3f})")
    return group((WIDTH - scale * width) / 2, (MAP_HEIGHT - scale * height) / 2, scaled)


def _tile(table: Table, tile: Tile) -> Iterator[Element]:
    is_room = tile.kind == "house"
    fill = "#f3dfc1" if is_room else "#cfe9bd"
    yield box(1, 1, TILE - 2, TILE - 2, fill, rx=0 if is_room else 14, stroke="#0003")
    for side, edge in zip(SIDES, tile.edges, strict=True):
        if edge != "open":
            yield element("path", d=side, **STROKES[edge])
    name = shorten(word(tile.name), 13)
    yield label(50, 31, name, 14 if len(name) < 10 else 11, text_anchor="middle", font_weight=600)
    yield _crystal(50, 47, tile.bench)
    for seat, player in enumerate(table.players, 1):
        if player.tile == tile.name:
            yield token(8 + 28 * seat, 73, "EW"[seat - 1], SEAT_COLOURS[seat - 1], 12)


def _crystal(x: float, y: float, colour: Colour, count: str = "") -> Element:
    text = f"{count}{SHORT_COLOURS[colour]}"
    half = 4 * len(text) + 5
    shape = element(
        "path", d=f"M{-half} 0l6-9H{half - 6}l6 9l-6 9H{6 - half}z", fill=PAINTS[colour]
    )
    return group(x, y, shape, label(0, 4, text, 12, fill="#fff", text_anchor="middle"))


def _crystals(x: int, y: int, crystals: tuple[Colour, ...]) -> Iterator[Element]:
    for n, colour in enumerate(dict.fromkeys(crystals)):
        yield _crystal(x + 26 + 56 * n, y, colour, f"{crystals.count(colour)} ")


def _legend() -> Iterator[Element]:
    for n, (edge, name) in enumerate(EDGE_NAMES.items()):
        yield element("path", d=f"M{124 * n + 4} 0h36", **STROKES[edge])
        yield label(124 * n + 50, 4, name, 13)


def _plant(name: str, cost: Iterable[str]) -> Iterator[Element]:
    yield box(0, 0, 162, 74, "#fff", rx=8, stroke="#2b8a3e")
    yield disc(14, 15, 5, "#e64980", stroke="#fcc2d7", stroke_width=4)
    yield label(28, 20, shorten(word(name), 16), 15, font_weight=600)
    crystals = [colour for item in cost for colour in COLOURS if colour == item]
    for n, colour in enumerate(crystals):
        yield _crystal(24 + 38 * (n % 4), 40 + 20 * (n // 4), colour)
    objects = ", ".join(word(item) for item in cost if item not in COLOURS)
    yield label(154, 66, shorten(objects, 22), 13, text_anchor="end")


def _player(table: Table, seat: int, player: Player, name: str) -> Iterator[Element]:
    is_moving = seat == table.seat and not table.result
    colour = SEAT_COLOURS[seat - 1]
    yield box(0, 0, 245, 102, "#fff", rx=8, stroke=colour, stroke_width=3 if is_moving else 1)
    yield token(18, 18, "EW"[seat - 1], colour)
    yield label(36, 23, shorten(name, 20) + " ◂" * is_moving, 15, font_weight=600)
    time = _("out") if player.is_out else _("time {n}", n=player.time)
    yield label(10, 46, f"{time}, " + _.plural("{n} plant", "{n} plants", len(player.plants)))
    yield from _crystals(8, 63, player.crystals)
    things = [
        *(
            _("{object}(used)", object=word(o)) if o in player.used else word(o)
            for o in player.objects
        ),
        *(_("{card}(card)", card=word(card)) for card in player.hand),
    ]
    yield label(10, 91, shorten(", ".join(things), 36), 12)


def _common(table: Table) -> Iterator[Element]:
    yield label(0, 4, _("Supply"), font_weight=600)
    yield from _crystals(68, 0, table.supply)
    to_come = _(
        "To come: tiles {tiles}, plants {plants}",
        tiles=len(table.stack),
        plants=len(table.unseen_plants),
    )
    yield label(WIDTH - 32, 4, to_come, 12, text_anchor="end")
    yield label(0, 30, _("Suitcase"), font_weight=600)
    yield label(70, 30, " ".join(map(word, table.suitcase)), 10)
