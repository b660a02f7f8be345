"""What goes with the map: each player's things, the plants, the suitcase and the signs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import reduce
from typing import Final, NamedTuple

from rich.cells import cell_len
from rich.text import Text

from eventcore.present.canvas import MARKED, Canvas, beside, flowed, joined, shorten

from ...catalogue import _
from ...rules import moves as m
from ...rules.components import ROTATIONS, Edges, Rotation
from ...rules.map import Cell, turned
from ...rules.state import Player
from ...rules.thing_names import COLOUR_NAMES, EDGE_NAMES, card_name, plant_count, time_cards
from ..move_words import caption, word
from . import edges, ledger
from .grounds import ARROWS, Size, Window
from .scene import PAINTS, Scene

WIDTH: Final = 38
WIDEST: Final = 60
INDENT: Final = 2


class Need(IntEnum):
    """When rows are short, the parts that are needed least are left out."""

    SPACE = 0
    LITTLE = 1
    SOME = 2
    MUCH = 3
    ALWAYS = 4


class Part(NamedTuple):
    need: Need
    lines: list[Text]


SPACE: Final = Part(Need.SPACE, [Text()])


def fitted(parts: Sequence[Part], rows: int) -> list[Text]:
    """The lines of as many parts as fit, in their order. The spaces stay or go together."""
    kept, spare = set(), rows
    spaces = [n for n, part in enumerate(parts) if part is SPACE]
    others = sorted({*range(len(parts))} - {*spaces}, key=lambda n: (-parts[n].need, n))
    for group in [*([n] for n in others), spaces]:
        length = sum(len(parts[n].lines) for n in group)
        if length <= spare or any(parts[n].need is Need.ALWAYS for n in group):
            kept.update(group)
            spare -= length
    return [line for n in sorted(kept) for line in parts[n].lines][: max(0, rows)]


def own(scene: Scene, width: int) -> Iterator[Part]:
    """The players, and the tile or card in the mover's hand."""
    for seat in (1, 2):
        yield Part(Need.ALWAYS, [_standing(scene, seat, width)])
        things = _listed([*_belongings(scene, seat)] or [Text(_("no objects"), "dim")])
        lines = [joined(" " * INDENT, line) for line in flowed(things, width - INDENT)]
        yield Part(Need.ALWAYS if seat == scene.mover else Need.MUCH, lines)
    yield SPACE
    if in_hand := _tile_in_hand(scene, width) or _card_in_play(scene, width):
        yield from [Part(Need.MUCH, in_hand), SPACE]


def common(scene: Scene, width: int) -> Iterator[Part]:
    table = scene.table
    crystals, key, plants = ledger.rows(scene, width)
    yield from [Part(Need.ALWAYS, crystals), SPACE, Part(Need.SOME, key), Part(Need.ALWAYS, plants)]
    for_sale = [_item(word(each), each not in scene.after.suitcase) for each in table.suitcase]
    is_open = any(isinstance(move, m.Buy) for move in scene.legal)
    suitcase = _headed(_("Suitcase"), for_sale or [Text(_("nothing"))], width)
    yield from [SPACE, Part(Need.MUCH if is_open else Need.LITTLE, suitcase)]
    tiles, unseen = len(table.stack), len(table.unseen_plants)
    to_come = [Text(_.plural("{n} tile", "{n} tiles", tiles))] if tiles else []
    to_come += [Text(plant_count(unseen))] if unseen else []
    yield Part(Need.LITTLE, _headed(_("To come"), to_come, width) if to_come else [])


def notes(scene: Scene, size: Size, shown: Window, width: int) -> list[Part]:
    """What the map leaves out, and what its signs mean."""
    signs = [
        joined((sign, style), (f" {EDGE_NAMES[edge]}", "dim"))
        for edge, (sign, _down, style) in edges.SIGNS.items()
        if edge != "open"
    ]
    parts = [_beyond(scene, shown, width), Part(Need.SOME, flowed(signs, width))]
    laid = scene.table.map
    ways = (way for tile in laid.tiles for way in laid.exits(tile.name).values())
    if size.shares and any(way.edge == way.facing != "open" for way in ways):
        twice = joined(edges.TWICE, " ", (_("two of them, one on each tile"), "dim"))
        parts.append(Part(Need.LITTLE, [twice]))
    return parts


def _beyond(scene: Scene, shown: Window, width: int) -> Part:
    """How many tiles lie out of sight each way, and who stands there."""

    def arrow(cell: Cell) -> str:
        if cell[1] not in shown.ys:
            return ARROWS["north" if cell[1] < shown.ys[0] else "south"]
        return ARROWS["west" if cell[0] < shown.xs[0] else "east"]

    laid = scene.after.map
    hidden = {tile.name: arrow(tile.cell) for tile in laid.tiles if not shown.holds(tile.cell)}
    ways = {way: joined(f"{way} {n}") for way, n in Counter(hidden.values()).items()}
    for seat, player in enumerate(scene.after.players, 1):
        if way := hidden.get(player.tile):
            ways[way] = joined(ways[way], " ", scene.figure(seat, scene.initial(seat)))
    return Part(Need.ALWAYS, _headed(_("More tiles"), [*ways.values()], width) if ways else [])


def _standing(scene: Scene, seat: int, width: int) -> Text:
    before, after = scene.table.players[seat - 1], scene.after.players[seat - 1]
    name, initial = scene.names[seat], scene.initial(seat)
    name = name if name.upper().startswith(initial) else f"{initial} {name}"
    plants = _counted(plant_count(len(before.plants)), len(after.plants) - len(before.plants))
    time = _("out of time") if before.is_out else time_cards(before.time)
    # This leaves out what a move would change, so that choosing one does not change the words.
    is_tight = cell_len(f" {name} {time}, {plant_count(len(before.plants))}") > width
    if is_tight and not before.is_out:
        time = _.plural("{n} card", "{n} cards", before.time)
    counts = joined(" ", _counted(time, after.time - before.time), ", ", plants)
    who = scene.figure(seat, shorten(name, max(1, width - counts.cell_len - 1)))
    return joined(" " * (seat != scene.mover), who, counts)


def _counted(text: str, change: int) -> Text:
    return joined(text, " ", (f"{change:+}", MARKED)) if change else Text(text)


def _belongings(scene: Scene, seat: int) -> Iterator[Text]:
    before, after = scene.table.players[seat - 1], scene.after.players[seat - 1]
    had, has = _things(before), _things(after)
    for thing in had.elements():
        yield _item(thing, is_leaving=has[thing] < had[thing])
    for thing in (has - had).elements():
        yield joined((f"+{thing}", MARKED))


def _things(player: Player) -> Counter[str]:
    things = Counter(
        _("{object} (used)", object=word(each)) if each in player.used else word(each)
        for each in player.objects
    )
    things.update(_("{card} card", card=word(card)) for card in player.hand)
    if player.turns_to_lose and not player.is_out:
        things[_.plural("loses {n} turn", "loses {n} turns", player.turns_to_lose)] = 1
    return things


def _item(text: str, is_leaving: bool) -> Text:
    return joined((f"-{text}", MARKED)) if is_leaving else Text(text)


def _card_in_play(scene: Scene, width: int) -> list[Text]:
    """Names the card to answer, since a small window may have no room for the narration."""
    if scene.table.task not in ("hazard", "surrender", "die"):
        return []
    return _headed(_("Card"), [Text(str(card_name(scene.table.card)))], width)


def _tile_in_hand(scene: Scene, width: int) -> list[Text]:
    """The tile to place, each way round."""
    name = scene.table.drawn_tile
    if scene.table.task != "place" or not (face := scene.box.tiles.get(name)):
        return []
    chosen = scene.move.rotation if isinstance(scene.move, m.Place) else None
    ways = [_way_round(face.edges, each, is_chosen=each == chosen) for each in ROTATIONS]
    what = joined(caption(name), " ", (f"+{COLOUR_NAMES[face.bench]}", PAINTS[face.bench]))
    return [*_headed(_("New tile"), [what], width), *reduce(beside, ways)]


def _way_round(printed: Edges, rotation: Rotation, *, is_chosen: bool) -> list[Text]:
    canvas = Canvas(7, 3)
    edges.frame(canvas, (0, 0), (5, 1), [[edge] for edge in turned(printed, rotation)])
    canvas.write(2, 1, f"{rotation:^3}", MARKED if is_chosen else "bold")
    return canvas.lines()


def _headed(heading: str, items: Sequence[Text], width: int) -> list[Text]:
    return flowed([joined((f"{heading}:", "bold")), *_listed(items)], width, indent=INDENT)


def _listed(items: Sequence[Text]) -> Iterable[Text]:
    return [*(joined(item, ",") for item in items[:-1]), *items[-1:]]
