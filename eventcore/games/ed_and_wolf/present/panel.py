"""What lies beside the map: the plants, each player's things, the suitcase and the supply."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from rich.text import Text

from eventcore import Names
from eventcore.present.canvas import shorten

from ..catalogue import _
from ..rules.actions.plants import missing
from ..rules.components import COLOURS, Colour, Components
from ..rules.state import Player, Table
from ..rules.words import SHORT_COLOURS
from .vocabulary import word

WIDTH: Final = 38

PAINTS: Final[dict[Colour, str]] = {
    "black": "white on grey30",
    "blue": "bright_blue",
    "green": "green",
    "yellow": "yellow",
}
FIGURES: Final = (("E", "bold reverse bright_magenta"), ("W", "bold reverse bright_cyan"))


def plants(box: Components, table: Table, names: Names) -> list[Text]:
    player, name = table.player(), shorten(names[table.seat], 12)
    lines = [Text.assemble((_("Plants"), "bold"), (_(" [what {name} lacks]", name=name), "dim"))]
    for plant in table.display:
        cost = box.plants.get(plant, ())
        lacking, items = missing(cost, player.crystals + player.objects), []
        for item in reversed(cost):
            text = next((_crystal(each) for each in COLOURS if each == item), Text(word(item)))
            if item in lacking:
                lacking.remove(item)
                text = Text.assemble("[", text, "]")
            items.append(text)
        lines += _flowed(Text(f" {word(plant):10}"), reversed(items))
    return lines


def players(table: Table, names: Names) -> list[Text]:
    lines = []
    for seat, player in enumerate(table.players, 1):
        marker = "▶" if seat == table.seat and not table.result else " "
        time = _("out") if player.is_out else _("time {n}", n=player.time)
        score = f" {time}, " + _.plural("{n} plant", "{n} plants", len(player.plants))
        name = shorten(names[seat], WIDTH - 3 - len(score))
        lines.append(Text.assemble(marker, FIGURES[seat - 1], " ", (name, "bold"), score))
        lines += _flowed(Text("  "), _belongings(player) or [Text(_("nothing"), "dim")])
    return lines


def common(table: Table) -> list[Text]:
    suitcase = [Text(word(object)) for object in table.suitcase]
    to_come = _(
        "To come: tiles {tiles}, plants {plants}",
        tiles=len(table.stack),
        plants=len(table.unseen_plants),
    )
    return [
        *_flowed(Text(_("Suitcase"), "bold"), suitcase),
        *_flowed(Text(_("Supply"), "bold"), _crystals(table.supply, COLOURS)),
        Text(to_come),
    ]


def _belongings(player: Player) -> list[Text]:
    things = _crystals(player.crystals, dict.fromkeys(player.crystals))
    for object in player.objects:
        is_used = object in player.used
        things.append(
            Text(_("{object}(used)", object=word(object)), "dim") if is_used else Text(word(object))
        )
    things += [Text(_("{card}(card)", card=word(card)), "italic") for card in player.hand]
    if (turns := player.turns_to_lose) and not player.is_out:
        things.append(Text(_.plural("loses {n} turn", "loses {n} turns", turns), "red"))
    return things


def _crystals(crystals: tuple[Colour, ...], colours: Iterable[Colour]) -> list[Text]:
    counts = Counter(crystals)
    return [Text.assemble(f"{counts[colour]}×", _crystal(colour)) for colour in colours]


def _crystal(colour: Colour) -> Text:
    return Text.assemble((str(SHORT_COLOURS[colour]), PAINTS[colour]))


def _flowed(start: Text, items: Iterable[Text]) -> list[Text]:
    """Items after `start`, on as many lines as they need."""
    lines = [start]
    for item in items:
        if lines[-1].cell_len + 1 + item.cell_len > WIDTH:
            lines.append(Text("  "))
        lines[-1] = Text.assemble(lines[-1], " ", item)
    return lines
