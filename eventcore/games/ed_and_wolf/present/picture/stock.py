"""What nobody owns yet: the plants on display, the suitcase and the supply."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple
from xml.etree.ElementTree import Element

from eventcore.language import remembered
from eventcore.present.markup import drawn_once, together
from eventcore.present.svg import disc, group, target

from ...catalogue import _
from ...rules.actions.plants import missing
from ...rules.components import COLOURS, Colour, Components, Item, Object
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


class Plant(NamedTuple):
    name: str
    cost: tuple[Item, ...]
    lacking: tuple[Item, ...]
    """What the mover does not have of the cost."""


def plants(box: Components, table: Table) -> Panel:
    owned = () if table.result else table.player().crystals + table.player().objects
    costs = {plant: box.plants.get(plant, ()) for plant in table.display}
    shown = [Plant(name, cost, tuple(missing(cost, owned))) for name, cost in costs.items()]
    return _plants(tuple(shown), len(table.unseen_plants))


@remembered
def _plants(shown: tuple[Plant, ...], unseen: int) -> Panel:
    lines = (ceil(len(plant.cost) / _across(plant.cost)) for plant in shown)
    height = 92 + 30 * max(lines, default=1)
    cards = [_plant(plant, height) for plant in shown]
    said = [f"{title(plant.name)}: {Things(plant.cost)}" for plant in shown]
    to_come = _("{n} more to come", n=unseen)
    return panel(
        ". ".join([_("Plants"), *said]),
        heading("sprout", _("Plants"), to_come),
        rows(cards, 113, height + 2),
    )


def _across(cost: tuple[Item, ...]) -> int:
    return 4 if len(cost) == 4 else 3


@drawn_once
def _plant(plant: Plant, height: int) -> Element:
    name, cost, lacking = plant
    parts = [
        tooltip(f"{title(name)}: {Things(cost)}"),
        disc(55, 36, 30, "#eaf5dc"),
        icon_or("any-plant", "plants", name, 55, 36, 58),
        line(55, 81, title(name), 102, 13, bold=True, centred=True),
        *_cost(cost, lacking),
    ]
    return target(plate(109, height, *parts), f"save {name}", f"rescue {name}")


def _cost(cost: tuple[Item, ...], lacking: tuple[Item, ...]) -> Iterator[Element]:
    """With a tick on each thing that the mover has."""
    held, across = missing(cost, lacking), _across(cost)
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


@remembered
def suitcase(for_sale: tuple[Object, ...], supply: tuple[Colour, ...]) -> Panel:
    objects = [target(object_slot(each), f"buy {each}") for each in for_sale]
    contents = {_("Suitcase"): for_sale, _("Supply"): supply}
    return panel(
        ". ".join(f"{k}: {Things(v) if v else _('nothing')}" for k, v in contents.items()),
        heading("suitcase", _("Suitcase"), _("any two crystals each")),
        rows(objects, *SLOT),
        _supply(supply),
    )


@remembered
def _supply(supply: tuple[Colour, ...]) -> Block:
    parts = [line(16, 23, _("Supply"), 80, 13, bold=True, fill=FADED)]
    for n, colour in enumerate(COLOURS):
        count = line(16, 5, supply.count(colour), 28, 15)
        parts.append(group(122 + 61 * n, 18, item(colour, 0, 0, 24), count))
    return Block(32, [together(parts)])
