"""What nobody owns yet: the plants on display, the suitcase and the supply."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from eventcore.present.markup import drawn_once, together
from eventcore.present.svg import disc, group, target
from eventcore.translation import remembered

from ...catalogue import _
from ...rules.actions.plants import missing
from ...rules.components import COLOURS, OBJECTS, Colour, Components, Item, Object
from ...rules.state import EdAndWolfTable
from ...rules.thing_names import Things
from .art import icon, icon_or
from .lettering import FADED, line, title
from .parts import (
    GREEN,
    INSIDE,
    SLOT,
    Block,
    Panel,
    item,
    object_slot,
    panel,
    plate,
    rows,
    tally,
    tooltip,
)


class Plant(NamedTuple):
    name: str
    cost: tuple[Item, ...]
    lacking: tuple[Item, ...]
    """What the mover does not have of the cost."""


def plants(box: Components, table: EdAndWolfTable) -> Panel:
    owned = () if table.result else table.player().crystals + table.player().objects
    costs = {plant: box.plants.get(plant, ()) for plant in table.display}
    shown = [Plant(name, cost, tuple(missing(cost, owned))) for name, cost in costs.items()]
    return _plants(tuple(shown), may_spend_card="brilliant" in table.player().hand)


@remembered
def _plants(shown: tuple[Plant, ...], *, may_spend_card: bool) -> Panel:
    """A plant shows its cost, so a tap saves it, unless that might spend a card too."""
    cards = [
        target(_plant(plant), f"save {plant.name}", f"rescue {plant.name}", confirm=may_spend_card)
        for plant in shown
    ]
    said = [f"{title(plant.name)}: {Things(plant.cost)}" for plant in shown]
    return panel(". ".join([_("Plants"), *said]), Block(50, rows(cards, 116, 50).parts))


@drawn_once
def _plant(plant: Plant) -> Element:
    name, cost, lacking = plant
    return plate(
        114,
        50,
        tooltip(f"{title(name)}: {Things(cost)}"),
        icon_or("any-plant", "plants", name, 18, 25, 34),
        line(73, 15, title(name), 76, 12, bold=True, centred=True),
        *_cost(cost, lacking),
    )


def _cost(cost: tuple[Item, ...], lacking: tuple[Item, ...]) -> Iterator[Element]:
    """Draws the cost, with a tick on each thing that the mover has."""
    held, step = missing(cost, lacking), min(25, 76 // max(1, len(cost)))
    for n, thing in enumerate(cost):
        x = 73 + step * (n - (len(cost) - 1) / 2)
        yield item(thing, x, 32, min(19, step) if thing in COLOURS else step)
        if thing in held:
            held.remove(thing)
            tick = icon("pieces", "tick", 0, 0, 8, color="#fff")
            yield group(x + 3, 42, disc(0, 0, 5.5, GREEN, stroke="#fff"), tick)


def suitcase(table: EdAndWolfTable) -> Panel:
    return _suitcase(table.suitcase, table.supply, len(table.stack), len(table.unseen_plants))


@remembered
def _suitcase(
    for_sale: tuple[Object, ...], supply: tuple[Colour, ...], tiles: int, plants: int
) -> Panel:
    contents = {_("Suitcase"): for_sale, _("Supply"): supply}
    left = [line(10, 15, _("Supply"), 50, fill=FADED), line(219, 15, _("To come"), 48, fill=FADED)]
    for n, colour in enumerate(COLOURS):
        left.append(tally(colour, 70 + 37 * n, 11, supply.count(colour), title(colour)))
    to_find = _.plural("{n} tile still to find", "{n} tiles still to find", tiles)
    left.append(tally("compass", 280, 11, tiles, to_find))
    left.append(tally("sprout", 324, 11, plants, _("{n} more to come", n=plants)))
    return panel(
        ". ".join(f"{k}: {Things(v) if v else _('nothing')}" for k, v in contents.items()),
        _for_sale(for_sale),
        Block(20, left),
    )


@remembered
def _for_sale(objects: tuple[Object, ...]) -> Block:
    """Each object has a place of its own, which stays empty while somebody owns it."""
    slots = [
        target(object_slot(each), f"buy {each}", confirm=True) if each in objects else group(0, 0)
        for each in OBJECTS
    ]
    caption = line(10, 10, f"{_('Suitcase')}: {_('any two crystals each')}", INSIDE, fill=FADED)
    return Block(15 + SLOT[1], [together([caption, group(0, 15, *rows(slots, *SLOT).parts)])])
