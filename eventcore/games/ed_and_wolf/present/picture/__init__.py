"""The board for a browser, in panels as wide as a phone. What can be tapped is marked as moves."""

from collections.abc import Iterator, Sequence

from eventcore import Event, Move, Names
from eventcore.translation import all_of

from ...catalogue import _
from ...rules.components import Components
from ...rules.state import EdAndWolfTable
from ...rules.thing_names import COLOUR_NAMES, EDGE_NAMES, tile_name
from ..move_words import word
from ..narration import outcome
from . import grounds, latest, players, stock, turn
from .parts import Panel, panel


def panels(
    box: Components,
    table: EdAndWolfTable,
    legal: Sequence[Move],
    names: Names,
    events: Sequence[Event] = (),
) -> list[Panel]:
    """Their order and their heights stay from turn to turn, so that players know where to look."""
    choices = turn.choices(table, legal)
    card = latest.card_in(table, events)
    board = panel(
        " ".join([*_in_words(table, legal, names), *latest.in_words(card)]),
        turn.banner(table, legal, names),
        choices,
        grounds.grounds(box, table, legal, events, lent=choices.height),
        latest.strip(card) if card else grounds.legend(),
        fill="#f1f5e4",
    )
    owned = [players.belongings(table, seat, names[seat]) for seat in (1, 2)]
    return [board, stock.plants(box, table), *owned, stock.suitcase(table)]


def _in_words(table: EdAndWolfTable, legal: Sequence[Move], names: Names) -> Iterator[str]:
    if table.result:
        yield outcome(table.result, names)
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
