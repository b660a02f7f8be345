"""The position for other programs: as JSON, and as numbers. docs/games.md describes both."""

from functools import lru_cache
from typing import get_args

from eventcore.rules.presentation import Presentation
from eventcore.rules.strategy import Strategy

from ..rules.components import CARDS, COLOURS, DIRECTIONS, OBJECTS, Colour, Edge
from ..rules.map import Tile
from ..rules.rules import EdAndWolfRules
from ..rules.state import EdAndWolfTable, Phase


class View(Presentation[EdAndWolfTable], Strategy[EdAndWolfTable], EdAndWolfRules):
    def view(self, table: EdAndWolfTable) -> dict[str, object]:
        phase = table.phase()
        return {
            "phase": phase,
            "turn": table.seat,
            "may_buy": table.may_buy,
            "drawn_tile": table.drawn_tile or None,
            "card": table.card if phase in ("hazard", "die", "surrender") else None,
            "left": table.left,
            "tiles": [*map(_tile, table.map.tiles)],
            "tiles_left": len(table.stack),
            "plants": [
                {"name": name, "cost": [*self.components.plants.get(name, ())]}
                for name in table.display
            ],
            "plants_left": len(table.unseen_plants),
            "supply": _counts(table.supply),
            "suitcase": [*table.suitcase],
            "players": [
                {
                    "seat": seat,
                    "tile": player.tile,
                    "time": player.time,
                    "crystals": _counts(player.crystals),
                    "objects": [*player.objects],
                    "used": [*player.used],
                    "hand": [*player.hand],
                    "discards": [*player.discards],
                    "unseen_discards": player.unseen_discards(),
                    "plants": [*player.plants],
                    "turns_to_lose": player.turns_to_lose,
                    "reached_room": player.has_reached_room,
                    "free_plant": player.has_free_plant,
                    "out": player.is_out,
                }
                for seat, player in enumerate(table.players, 1)
            ],
        }

    def observe(self, table: EdAndWolfTable, seat: int) -> list[float]:
        phase, me, other = table.phase(), table.players[seat - 1], table.players[2 - seat]
        numbers: list[float] = [phase == each for each in get_args(Phase)]
        numbers += [table.seat == seat, table.may_buy, table.has_just_arrived, table.left]
        numbers += _counts(table.supply).values()
        for name in sorted(self.components.plants):
            numbers += [name in table.display, name in table.unseen_plants]
        x, y = table.map.named[me.tile].cell
        for name in sorted(self.components.tiles):
            tile = table.map.named.get(name)
            numbers += [
                tile is not None,
                name == table.drawn_tile,
                name == me.tile,
                name == other.tile,
            ]
            numbers += [tile.cell[0] - x, tile.cell[1] - y] if tile else [0, 0]
            for side in range(len(DIRECTIONS)):
                numbers += [bool(tile and tile.edges[side] == edge) for edge in get_args(Edge)]
        for player in (me, other):
            numbers += [player.time, len(player.plants), player.turns_to_lose, player.is_out]
            numbers += [player.has_reached_room, player.has_free_plant]
            numbers += _counts(player.crystals).values()
            for object in OBJECTS:
                numbers += [object in player.objects, object in player.used]
            for card in CARDS:
                numbers += [player.unseen.count(card), player.hand.count(card)]
        return numbers


def _tile(tile: Tile) -> dict[str, object]:
    (x, y), (north, east, south, west) = tile.cell, tile.edges
    return {
        "name": tile.name,
        "x": x,
        "y": y,
        "rotation": tile.rotation,
        "kind": tile.kind,
        "bench": tile.bench,
        "edges": {"north": north, "east": east, "south": south, "west": west},
    }


def _counts(crystals: tuple[Colour, ...]) -> dict[str, int]:
    return _counted(crystals).copy()


@lru_cache(1024)
def _counted(crystals: tuple[Colour, ...]) -> dict[str, int]:
    return {colour: crystals.count(colour) for colour in COLOURS}
