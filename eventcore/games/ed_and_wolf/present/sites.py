"""Where a new tile could be laid, which both boards show."""

from ..rules.actions import walking
from ..rules.components import Components
from ..rules.map import Cell, Exit
from ..rules.state import EdAndWolfTable, Player


def sites(box: Components, table: EdAndWolfTable, player: Player) -> list[Exit]:
    """The ways out of a player's tile that they can pay for, and that the next tile would fit."""
    costs, kind = walking.tolls(player.objects), walking.next_kind(box, table)
    return [
        way
        for way in table.map.exits(player.tile).values()
        if costs[way.edge] <= player.time and table.map.has_site_for(kind, way.cell)
    ]


def cells_in_play(box: Components, table: EdAndWolfTable) -> set[Cell]:
    """The tiles and both players' sites. A board that has room for them all seldom shifts."""
    players = table.players if table.stack and not table.result else ()
    return {*table.map.cells, *(way.cell for each in players for way in sites(box, table, each))}
