"""The table for a browser: the board, and beside it what can be done and what everyone has."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from eventcore import Event, Names
from eventcore.present.svg import box, group

from ...rules.rules import GardensRules
from ...rules.state import GardensTable
from . import board, descriptions, spinner, stores, tray
from .shapes import PAPER, WIDTH


def panels(
    rules: GardensRules, table: GardensTable, names: Names, events: Sequence[Event] = ()
) -> Iterator[tuple[int, str, Element]]:
    """The height, description and drawing of the board, and then of the panel beside it."""
    drawn = board.board(rules, table, spinner.result(table, events))
    yield board.HEIGHT, " ".join(descriptions.board(rules, table, names)), drawn
    top = tray.height(rules, table)
    height = top + stores.height(rules)
    side = group(
        0,
        0,
        box(0, 0, WIDTH, height, PAPER, rx=16),
        tray.tray(rules, table),
        group(0, top, *stores.stores(rules, table, names)),
    )
    yield height, " ".join(descriptions.stores(rules, table, names)), side
