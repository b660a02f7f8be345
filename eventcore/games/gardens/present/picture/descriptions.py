"""What a screen reader says for each panel, sentence by sentence."""

from eventcore import Names
from eventcore.translation import all_of, remembered

from ...catalogue import _
from ...rules.components import GARDENS, PIECES, Colour, Garden
from ...rules.rules import GardensRules
from ...rules.state import GardensTable, Plot, Store
from ...rules.thing_names import A_PIECE, COLOUR_NAMES, GARDEN_NAMES, counted, drops


def board(rules: GardensRules, table: GardensTable, names: Names) -> list[str]:
    figures = [
        _figure(names[seat], rules.spaces[character.space][1], character.garden)
        for seat, character in enumerate(table.characters, 1)
    ]
    sun = _("The sun is over the {garden} garden.", garden=GARDEN_NAMES[table.sun])
    gardens = (_garden(each, table.plot(each)) for each in GARDENS)
    return [sun, *figures, *filter(None, gardens)]


@remembered
def _figure(name: str, colour: Colour, garden: Garden) -> str:
    return _(
        "{name} is on {colour}, in the {garden} garden.",
        name=name,
        colour=COLOUR_NAMES[colour],
        garden=GARDEN_NAMES[garden],
    )


@remembered
def _garden(garden: Garden, plot: Plot) -> str:
    things = [str(A_PIECE[piece]) for piece in sorted(plot.pieces, key=PIECES.index)]
    if plot.clouds:
        things.append(_.plural("{n} cloud", "{n} clouds", plot.clouds))
    if not things:
        return ""
    return _(
        "The {garden} garden has {things}.", garden=GARDEN_NAMES[garden], things=all_of(things)
    )


def stores(rules: GardensRules, table: GardensTable, names: Names) -> list[str]:
    contents = [_contents(store) for store in table.stores]
    if rules.cooperative:
        owned = [_("The shared store has {things}.", things=contents[0])]
    else:
        owned = [
            _("{name} has {things}.", name=names[seat], things=things)
            for seat, things in enumerate(contents, 1)
        ]
    pond = _("Pond: {drops}", drops=drops(table.pond))
    left = rules.clouds_left(table)
    winter = _.plural("{n} cloud to winter", "{n} clouds to winter", left)
    sky = winter if left else _("Winter has come")
    return [_standing(table, names), *owned, f"{pond}. {sky}."]


@remembered
def _contents(store: Store) -> str:
    return counted(store.pieces, store.drops)


def _standing(table: GardensTable, names: Names) -> str:
    if not table.result:
        return _("It is {name}'s turn.", name=names[table.seat])
    winners = [names[seat] for seat in table.result.winners]
    if not winners:
        return _("The game is over") + "."
    return _.plural("{who} wins.", "{who} win.", len(winners), who=all_of(winners))
