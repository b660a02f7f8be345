"""The table for a browser: the board, and beside it what can be done and what everyone has."""

from collections.abc import Iterator
from typing import Final
from xml.etree.ElementTree import Element

from eventcore import Names
from eventcore.present.svg import box, document, group

from ...rules.rules import GardensRules
from ...rules.state import Table
from . import board, descriptions, stores, tray
from .shapes import PAPER, WIDTH

GAP: Final = 8


def panels(rules: GardensRules, table: Table, names: Names) -> list[str]:
    return [
        document(WIDTH, height, description, drawing)
        for height, description, drawing in _parts(rules, table, names)
    ]


def picture(rules: GardensRules, table: Table, names: Names) -> str:
    heights, texts, (left, right) = zip(*_parts(rules, table, names), strict=True)
    return document(
        2 * WIDTH + GAP, max(heights), " ".join(texts), left, group(WIDTH + GAP, 0, right)
    )


def _parts(rules: GardensRules, table: Table, names: Names) -> Iterator[tuple[int, str, Element]]:
    yield board.HEIGHT, descriptions.board(rules, table, names), board.board(rules, table)
    top = tray.height(rules, table)
    height = top + stores.height(rules)
    side = group(
        0,
        0,
        box(0, 0, WIDTH, height, PAPER, rx=16),
        tray.tray(rules, table),
        group(0, top, *stores.stores(rules, table, names)),
    )
    yield height, descriptions.stores(rules, table, names), side
