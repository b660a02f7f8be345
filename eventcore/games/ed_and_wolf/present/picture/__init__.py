"""The board for a browser, in panels as wide as a phone. What can be tapped is marked as moves."""

from collections.abc import Iterator, Sequence
from typing import Final

from eventcore import Move, Names
from eventcore.language import all_of
from eventcore.present.svg import document, group

from ...catalogue import _
from ...rules.components import Components
from ...rules.state import Table
from ...rules.words import COLOUR_NAMES, EDGE_NAMES, tile_name
from ..narration import narrate
from ..vocabulary import word
from . import grounds, players, stock, turn
from .parts import WIDTH, Panel, panel

GAP: Final = 8


def panels(box: Components, table: Table, legal: Sequence[Move], names: Names) -> list[str]:
    return [each.alone for each in _panels(box, table, legal, names)]


def picture(box: Components, table: Table, legal: Sequence[Move], names: Names) -> str:
    """The panels in two columns."""
    board, plants, ed, wolf, suitcase = _panels(box, table, legal, names)
    placed, height = [], 0
    for x, column in ((0, (board, plants)), (WIDTH + GAP, (ed, wolf, suitcase))):
        y = 0
        for each in column:
            placed.append(group(x, y, each.drawing))
            y += each.height + GAP
        height = max(height, y - GAP)
    description = _("The garden and the house, the plants on display, and the players' things")
    return document(2 * WIDTH + GAP, height, description, *placed)


def _panels(box: Components, table: Table, legal: Sequence[Move], names: Names) -> list[Panel]:
    """Their order is the same on every turn, so that players know where to look."""
    board = panel(
        " ".join(_in_words(table, legal, names)),
        turn.banner(table, legal, names),
        turn.card_in_play(table),
        turn.choices(table, legal),
        grounds.grounds(box, table, legal),
        grounds.legend(len(table.stack)),
        fill="#f1f5e4",
    )
    owned = [players.belongings(table, seat, names[seat]) for seat in (1, 2)]
    return [board, stock.plants(box, table), *owned, stock.suitcase(table.suitcase, table.supply)]


def _in_words(table: Table, legal: Sequence[Move], names: Names) -> Iterator[str]:
    if table.result:
        yield narrate(table.result, names)
    else:
        yield _("It is {name}'s turn.", name=names[table.seat])
        yield turn.prompt(table, legal)
    for seat, player in enumerate(table.players, 1):
        yield _("{name} is at {tile}.", name=names[seat], tile=tile_name(player.tile))
    for way in () if table.result else table.map.exits(table.player().tile).values():
        things: list[object] = [EDGE_NAMES[e] for e in (way.edge, way.facing) if e != "open"]
        if there := way.beyond:
            things.append(f"{tile_name(there.name)} ({COLOUR_NAMES[there.bench]})")
        if things:
            yield f"{word(way.direction).capitalize()}: {all_of(things)}."
