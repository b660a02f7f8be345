"""Positions from a map drawn as text, north at the top.

    at('''
        hall@90  .
        well:W   maze:E
    ''')

`@90` turns a tile, `:E` and `:W` are where Ed and Wolf stand, and `.` is an empty cell. The edges
of the standard box, unturned:

    well     hedge south              hall        door south
    orchard  hedge east               kitchen     door east, wall west
    maze     hedge east and south     library     wall south, door west
    sundial  wall south               greenhouse  door west
    thicket  brambles east, hedge west    cellar  door east and west
    brook    brambles south, wall west    eds-room  wall east, door south
"""

import re

from msgspec.structs import replace

from eventcore import load_game
from eventcore.games.ed_and_wolf.rules import events as e
from eventcore.games.ed_and_wolf.rules.map import Map, turned
from eventcore.testing import given

GAME = load_game("ed-and-wolf")
BOX = GAME.components
HOUSE = """
    well:EW  orchard  maze    sundial     thicket  brook
    hall     kitchen  library greenhouse  cellar   eds-room
"""


def at(drawing="well:EW", *, ed=None, wolf=None, game=GAME, **table):
    """Ed's turn is about to begin. `ed`, `wolf` and `table` change fields of the state."""
    state = given(game, "plant fern", "plant moss", "plant sunflower").state
    state = replace(state, map=Map(), stack=tuple(sorted(BOX.tiles)))
    figures = {"E": "well", "W": "well"}
    for y, row in enumerate(drawing.strip().splitlines()):
        for x, cell in enumerate(row.split()):
            if found := re.fullmatch(r"([a-z-]+)(?:@(\d+))?(?::([EW]+))?", cell):
                name, rotation, face = found[1], int(found[2] or 0), BOX.tiles[found[1]]
                edges = turned(face.edges, rotation)
                state = game.evolve(
                    state, e.TilePlaced(name, x, y, rotation, face.kind, face.bench, edges)
                )
                figures |= dict.fromkeys(found[3] or "", name)
    players = tuple(
        replace(player, tile=tile, **_fields(changes or {}))
        for player, tile, changes in zip(state.players, figures.values(), (ed, wolf), strict=True)
    )
    owned = {each for player in players for each in player.objects}
    suitcase = tuple(each for each in state.suitcase if each not in owned)
    return given(game, state=replace(state, players=players, suitcase=suitcase, **_fields(table)))


def _fields(changes):
    """Words stand for a sorted tuple of them."""
    lists = {"crystals", "objects", "used", "hand", "discards", "plants", "unseen", "supply"}
    lists |= {"display", "unseen_plants", "stack"}
    return {k: tuple(sorted(v.split())) if k in lists else v for k, v in changes.items()}


def drawing(card, map="well:EW", **changes):
    """Ed has made his step, and turns `card` over."""
    return at(map, step="draw", may_buy=False, **changes).after("draw").when(f"card {card}")


def drawn(card, left=20):
    return e.CardDrawn(1, card, card in ("bertha", "brilliant"), left)


def bench(colour):
    return e.CrystalGained(1, colour, "bench")
