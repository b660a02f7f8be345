"""What nobody owns yet: the plants on display, the suitcase and the supply."""

from collections.abc import Iterator
from math import ceil
from xml.etree.ElementTree import Element

from eventcore.present.svg import disc, group, target

from ...catalogue import _
from ...rules.actions.plants import missing
from ...rules.components import COLOURS, Components, Item
from ...rules.state import Table
from ...rules.words import Things
from .art import icon, icon_or
from .lettering import FADED, line, title
from .parts import (
    GREEN,
    SLOT,
    Block,
    Panel,
    heading,
    item,
    object_slot,
    panel,
    plate,
    rows,
    tooltip,
)


def plants(box: Components, table: Table) -> Panel:
    costs = {plant: box.plants.get(plant, ()) for plant in table.display}
    height = 92 + 30 * max((ceil(len(cost) / _across(cost)) for cost in costs.values()), default=1)
    owned = () if table.result else table.player().crystals + table.player().objects
    cards = [_plant(plant, cost, owned, height) for plant, cost in costs.items()]
    said = [f"{title(plant)}: {Things(cost)}" for plant, cost in costs.items()]
    to_come = _("{n} more to come", n=len(table.unseen_plants))
    return panel(
        ". ".join([_("Plants"), *said]),
        heading("sprout", _("Plants"), to_come),
        rows(cards, 113, height + 2),
    )


def _across(cost: tuple[Item, ...]) -> int:
    return 4 if len(cost) == 4 else 3


def _plant(name: str, cost: tuple[Item, ...], owned: tuple[Item, ...], height: int) -> Element:
    parts = [
        tooltip(f"{title(name)}: {Things(cost)}"),
        disc(55, 36, 30, "#eaf5dc"),
        icon_or("any-plant", "plants", name, 55, 36, 58),
        line(55, 81, title(name), 102, 13, bold=True, centred=True),
        *_cost(cost, owned),
    ]
    return target(plate(109, height, *parts), f"save {name}", f"rescue {name}")


def _cost(cost: tuple[Item, ...], owned: tuple[Item, ...]) -> Iterator[Element]:
    """With a tick on each thing that the mover has."""
    held, across = missing(cost, missing(cost, owned)), _across(cost)
    step = 102 // across
    for n, thing in enumerate(cost):
        row, column = divmod(n, across)
        in_row = min(across, len(cost) - row * across)
        x, y = 55 + step * (column - (in_row - 1) / 2), 101 + 30 * row
        yield item(thing, x, y, 23 if thing in COLOURS else min(30, step))
        if thing in held:
            held.remove(thing)
            tick = icon("pieces", "tick", 0, 0, 9, color="#fff")
            yield group(x + 6, y + 10, disc(0, 0, 6.5, GREEN, stroke="#fff"), tick)


def suitcase(table: Table) -> Panel:
    objects = [target(object_slot(each), f"buy {each}") for each in table.suitcase]
    contents = {_("Suitcase"): table.suitcase, _("Supply"): table.supply}
    return panel(
        ". ".join(f"{k}: {Things(v) if v else _('nothing')}" for k, v in contents.items()),
        heading("suitcase", _("Suitcase"), _("any two crystals each")),
        rows(objects, *SLOT),
        _supply(table),
    )


def _supply(table: Table) -> Block:
    parts = [line(16, 23, _("Supply"), 80, 13, bold=True, fill=FADED)]
    for n, colour in enumerate(COLOURS):
        count = line(16, 5, table.supply.count(colour), 28, 15)
        parts.append(group(122 + 61 * n, 18, item(colour, 0, 0, 24), count))
    return Block(32, parts)
