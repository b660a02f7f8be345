"""What goes with the map: each player's things, the plants, the suitcase and the supply."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from rich.cells import cell_len
from rich.text import Text

from eventcore import Names
from eventcore.present.canvas import flowed, joined, shorten

from ..catalogue import _
from ..rules.actions.plants import missing
from ..rules.components import COLOURS, OBJECTS, Colour, Components, Item
from ..rules.state import Player, Table
from ..rules.words import plant_count, time_cards
from .vocabulary import word

PAINTS: Final[dict[Colour, str]] = {
    "black": "white on grey30",
    "blue": "bright_blue",
    "green": "green",
    "yellow": "yellow",
}
FIGURES: Final = {1: "Ed", 2: "Wolf"}
SEAT_STYLES: Final = {1: "bold reverse bright_magenta", 2: "bold reverse bright_cyan"}
MOVER: Final = "▶"
LONGEST_ON_MAP: Final = 8
LONGEST_NAME: Final = 20
INDENT: Final = 3

Paragraph = list[Text]
"""Its items are never broken across lines."""


class Figure(NamedTuple):
    """A player on the map."""

    name: str
    seat: int
    is_mover: bool

    def text(self) -> Text:
        return joined(MOVER if self.is_mover else "", (self.name, SEAT_STYLES[self.seat]))


class Paragraphs(NamedTuple):
    players: list[Paragraph]
    plants: list[Paragraph]
    suitcase: Paragraph
    supply: Paragraph


def paragraphs(box: Components, table: Table, names: Names) -> Paragraphs:
    suitcase = [_heading(_("Suitcase")), *_some(table.suitcase)]
    players, plants = [*_players(table, names)], [*_plants(box, table, names)]
    return Paragraphs(players, plants, suitcase, _supply(table))


def panel(shown: Iterable[Paragraph], width: int) -> list[Text]:
    return [line for items in shown for line in flowed(items, width, indent=INDENT)]


def figure(table: Table, names: Names, seat: int) -> Figure:
    return Figure(_short_names(names)[seat], seat, seat == table.seat and not table.result)


def _short_names(names: Names) -> Names:
    """If a name would stretch the map, both players go by their figures."""
    return names if all(cell_len(name) <= LONGEST_ON_MAP for name in names.values()) else FIGURES


def _players(table: Table, names: Names) -> Iterator[Paragraph]:
    for seat, player in enumerate(table.players, 1):
        who = figure(table, names, seat).text()
        if not who.plain.startswith(MOVER):
            who.pad_left(len(MOVER))
        if _short_names(names) is FIGURES:
            who += f" ({shorten(names[seat], LONGEST_NAME)})"
        time = _("out of time") if player.is_out else time_cards(player.time)
        things = [Text(time), Text(plant_count(len(player.plants))), *_belongings(player)]
        yield [who + ":", *_listed(things)]


def _belongings(player: Player) -> Iterator[Text]:
    yield from _things([*player.crystals, *set(player.objects).difference(player.used)])
    for card in player.hand:
        yield Text(_("{card} card", card=word(card)), "italic")
    if (turns := player.turns_to_lose) and not player.is_out:
        yield Text(_.plural("loses {n} turn", "loses {n} turns", turns), "red")
    for n, object in enumerate(each for each in player.objects if each in player.used):
        yield Text(word(object) if n else _("used: {object}", object=word(object)), "dim")


def _plants(box: Components, table: Table, names: Names) -> Iterator[Paragraph]:
    player, name = table.player(), _short_names(names)[table.seat]
    for plant in () if table.result else table.display:
        cost = box.plants.get(plant, ())
        lacking = missing(cost, player.crystals + player.objects)
        held = _things((Counter(cost) - Counter(lacking)).elements())
        items = [_heading(_("Save {plant}", plant=word(plant)))]
        if lacking:
            items += [Text(_.plural("{name} lacks", "{name} lacks", len(lacking), name=name))]
            items += _listed(_things(lacking), end=";" if held else "")
        if held:
            items += [Text(_("has") if lacking else _("{name} has it all:", name=name))]
            items += _listed(held)
        yield items


def _supply(table: Table) -> Paragraph:
    tiles, plants = len(table.stack), len(table.unseen_plants)
    unseen = [_.plural("{n} tile", "{n} tiles", tiles)] if tiles else []
    unseen += [plant_count(plants)] if plants else []
    to_come = [_heading(_("To come")) + " " + ", ".join(unseen)] if unseen else []
    return [_heading(_("Supply")), *_some(table.supply, end="." if unseen else ""), *to_come]


def _some(items: Iterable[Item], end: str = "") -> list[Text]:
    return _listed(_things(items) or [Text(_("nothing"))], end)


def _heading(text: str) -> Text:
    return joined((f"{text}:", "bold"))


def _listed(items: Sequence[Text], end: str = "") -> list[Text]:
    return [*(joined(item, ",") for item in items[:-1]), joined(items[-1], end)]


def _things(items: Iterable[Item]) -> list[Text]:
    counts = Counter(items)
    crystals = [_crystals(colour, counts[colour]) for colour in COLOURS if counts[colour]]
    return [*crystals, *(Text(word(object)) for object in OBJECTS if counts[object])]


def _crystals(colour: Colour, n: int) -> Text:
    texts = {
        "black": _.plural("{n} black", "{n} black", n),
        "blue": _.plural("{n} blue", "{n} blue", n),
        "green": _.plural("{n} green", "{n} green", n),
        "yellow": _.plural("{n} yellow", "{n} yellow", n),
    }
    return joined((texts[colour], PAINTS[colour]))
