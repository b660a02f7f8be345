"""How each event changes the table. Nothing here decides anything."""

from collections.abc import Callable
from typing import Any, Final, TypeVar, get_type_hints

from msgspec.structs import replace

from eventcore import Event, Result

from . import events as e
from .components import COLOURS, EDS_ROOM, Object
from .map import Map, Tile
from .piles import minus, minus_all, plus, plus_all
from .state import Player, Table

Reducer = TypeVar("Reducer", bound=Callable[[Table, Any], Table])

REDUCERS: Final[dict[type[Event], Callable[[Table, Any], Table]]] = {}


def reduces(reducer: Reducer) -> Reducer:
    """Registers a reducer for the type, or each of the types, of its `event`."""
    hint = get_type_hints(reducer)["event"]
    REDUCERS.update(dict.fromkeys(getattr(hint, "__args__", [hint]), reducer))
    return reducer


@reduces
def table_laid(table: Table, event: e.TableLaid) -> Table:
    player = Player(event.start, len(event.cards), tuple(sorted(event.cards)))
    return replace(
        table,
        players=(player, player),
        stack=tuple(sorted(event.tiles)),
        supply=tuple(sorted(COLOURS * event.crystals)),
        suitcase=tuple(sorted(event.objects)),
        unseen_plants=tuple(sorted(event.plants)),
    )


@reduces
def turn_began(table: Table, event: e.TurnBegan) -> Table:
    return replace(
        table, seat=event.seat, step="walk", task=None, may_buy=True, has_just_arrived=False
    )


@reduces
def turn_lost(table: Table, event: e.TurnLost) -> Table:
    player = table.players[event.seat - 1]
    player = replace(player, turns_to_lose=player.turns_to_lose - 1)
    return replace(table, players=_seated(table, event.seat, player))


@reduces
def went_out(table: Table, event: e.WentOut) -> Table:
    player = replace(table.players[event.seat - 1], is_out=True)
    return replace(table, players=_seated(table, event.seat, player), task=None)


@reduces
def game_ended(table: Table, event: Result) -> Table:
    return replace(table, result=event)


@reduces
def nothing_changed(table: Table, event: e.CrystalMissed | e.Protected) -> Table:
    return table


# Walking.


@reduces
def explored(table: Table, event: e.Explored) -> Table:
    return replace(table, task="tile", may_buy=False, has_just_arrived=False)


@reduces
def tile_drawn(table: Table, event: e.TileDrawn) -> Table:
    return replace(table, task="place", drawn_tile=event.tile)


@reduces
def tile_placed(table: Table, event: e.TilePlaced) -> Table:
    cell = event.x, event.y
    tile = Tile(event.tile, cell, event.rotation, event.kind, event.bench, event.edges)
    laid = Map((*table.map.tiles, tile))
    return replace(table, map=laid, stack=minus(table.stack, event.tile), task=None, drawn_tile="")


@reduces
def walked(table: Table, event: e.Walked) -> Table:
    players = _arrived(table, event.seat, table.players[event.seat - 1], event.tile)
    return replace(table, players=players, step="draw", may_buy=False, has_just_arrived=True)


@reduces
def hurried(table: Table, event: e.Hurried) -> Table:
    players = _arrived(table, event.seat, table.players[event.seat - 1], event.tile)
    task = "steps" if event.left else None
    return replace(table, players=players, task=task, left=event.left, has_just_arrived=True)


@reduces
def flew(table: Table, event: e.Flew) -> Table:
    player = table.players[event.seat - 1]
    player = replace(
        player, hand=minus(player.hand, "bertha"), discards=plus(player.discards, "bertha")
    )
    players = _arrived(table, event.seat, player, event.tile)
    return replace(table, players=players, may_buy=False, has_just_arrived=True)


@reduces
def stayed(table: Table, event: e.Stayed) -> Table:
    return replace(table, step="draw", may_buy=False, has_just_arrived=False)


def _arrived(table: Table, seat: int, player: Player, tile: str) -> tuple[Player, Player]:
    has_reached_room = player.has_reached_room or tile == EDS_ROOM
    name = table.map.named[tile].name
    return _seated(table, seat, replace(player, tile=name, has_reached_room=has_reached_room))


# Crystals.


@reduces
def crystal_gained(table: Table, event: e.CrystalGained) -> Table:
    player = table.players[event.seat - 1]
    player = replace(player, crystals=plus(player.crystals, event.colour))
    supply = minus(table.supply, event.colour)
    return replace(table, players=_seated(table, event.seat, player), supply=supply)


@reduces
def crystal_returned(table: Table, event: e.CrystalReturned) -> Table:
    player = table.players[event.seat - 1]
    player = replace(player, crystals=minus(player.crystals, event.colour))
    supply = plus(table.supply, event.colour)
    return replace(table, players=_seated(table, event.seat, player), supply=supply, task=None)


@reduces
def swapped(table: Table, event: e.Swapped) -> Table:
    player = table.players[event.seat - 1]
    player = replace(player, crystals=plus(minus(player.crystals, event.gave), event.took))
    return replace(
        table,
        players=_seated(table, event.seat, player),
        supply=plus(minus(table.supply, event.took), event.gave),
        task="swaps" if event.left else None,
        left=event.left,
    )


@reduces
def steps_began(table: Table, event: e.StepsBegan) -> Table:
    return replace(table, task="steps", left=event.steps)


@reduces
def swaps_began(table: Table, event: e.SwapsBegan) -> Table:
    return replace(table, task="swaps", left=event.swaps)


@reduces
def stopped(table: Table, event: e.Stopped) -> Table:
    return replace(table, task=None, left=0, has_just_arrived=False)


# Time cards.


@reduces
def drew(table: Table, event: e.Drew) -> Table:
    return replace(table, task="card", step="end", has_just_arrived=False)


@reduces
def card_drawn(table: Table, event: e.CardDrawn) -> Table:
    player = table.players[event.seat - 1]
    unseen = minus(player.unseen, event.card)
    if event.kept:
        hand = plus(player.hand, event.card)
        player = replace(player, time=event.left, unseen=unseen, hand=hand)
    else:
        discards = plus(player.discards, event.card)
        player = replace(player, time=event.left, unseen=unseen, discards=discards)
    return replace(table, players=_seated(table, event.seat, player), task=None)


@reduces
def time_lost(table: Table, event: e.TimeLost) -> Table:
    player = replace(table.players[event.seat - 1], time=event.left)
    return replace(table, players=_seated(table, event.seat, player))


@reduces
def hazard_met(table: Table, event: e.HazardMet) -> Table:
    return replace(table, task="hazard", card=event.card)


@reduces
def skip_chosen(table: Table, event: e.SkipChosen) -> Table:
    player = table.players[event.seat - 1]
    player = replace(player, turns_to_lose=player.turns_to_lose + 1)
    return replace(table, players=_seated(table, event.seat, player), task=None)


@reduces
def thief_came(table: Table, event: e.ThiefCame) -> Table:
    return replace(table, task="die", card=event.card)


@reduces
def die_rolled(table: Table, event: e.DieRolled) -> Table:
    return replace(table, task=None)


@reduces
def object_demanded(table: Table, event: e.ObjectDemanded) -> Table:
    return replace(table, task="surrender", card=event.card)


# Objects.


@reduces
def object_bought(table: Table, event: e.ObjectBought) -> Table:
    player = table.players[event.seat - 1]
    crystals, objects = minus_all(player.crystals, event.paid), plus(player.objects, event.object)
    return replace(
        table,
        players=_seated(table, event.seat, replace(player, crystals=crystals, objects=objects)),
        supply=plus_all(table.supply, event.paid),
        suitcase=minus(table.suitcase, event.object),
    )


@reduces
def object_used(table: Table, event: e.ObjectUsed) -> Table:
    player = table.players[event.seat - 1]
    players = _seated(table, event.seat, replace(player, used=plus(player.used, event.object)))
    return replace(table, players=players, may_buy=False, has_just_arrived=False)


@reduces
def object_surrendered(table: Table, event: e.ObjectSurrendered) -> Table:
    player = _parted_with(table.players[event.seat - 1], (event.object,))
    suitcase = plus(table.suitcase, event.object)
    return replace(table, players=_seated(table, event.seat, player), suitcase=suitcase, task=None)


def _parted_with(player: Player, objects: tuple[Object, ...]) -> Player:
    owned, used = player.objects, player.used
    for object in objects:
        owned = minus(owned, object)
        if object in used:
            used = minus(used, object)
    return replace(player, objects=owned, used=used)


@reduces
def tiles_swapped(table: Table, event: e.TilesSwapped) -> Table:
    named = table.map.named
    cells = {event.first: named[event.second].cell, event.second: named[event.first].cell}
    tiles = [replace(t, cell=cells[t.name]) if t.name in cells else t for t in table.map.tiles]
    return replace(table, map=Map(tuple(tiles)))


@reduces
def search_began(table: Table, event: e.SearchBegan) -> Table:
    return replace(table, task="reveal" if event.unseen else "reuse")


@reduces
def card_revealed(table: Table, event: e.CardRevealed) -> Table:
    player = table.players[event.seat - 1]
    unseen, discards = minus(player.unseen, event.card), plus(player.discards, event.card)
    players = _seated(table, event.seat, replace(player, unseen=unseen, discards=discards))
    return replace(table, players=players, task="reveal" if event.unseen else "reuse")


@reduces
def card_reused(table: Table, event: e.CardReused) -> Table:
    player = table.players[event.seat - 1]
    if event.kept:
        hand, discards = plus(player.hand, event.card), minus(player.discards, event.card)
        player = replace(player, hand=hand, discards=discards)
    return replace(table, players=_seated(table, event.seat, player), task=None)


# Plants.


@reduces
def plant_shown(table: Table, event: e.PlantShown) -> Table:
    unseen = minus(table.unseen_plants, event.plant)
    return replace(table, display=plus(table.display, event.plant), unseen_plants=unseen)


@reduces
def plant_saved(table: Table, event: e.PlantSaved) -> Table:
    player = _parted_with(table.players[event.seat - 1], event.objects)
    played = ("brilliant",) * len(event.without)
    player = replace(
        player,
        crystals=minus_all(player.crystals, event.crystals),
        hand=minus_all(player.hand, played),
        discards=plus_all(player.discards, played),
        plants=plus(player.plants, event.plant),
    )
    return replace(
        table,
        players=_seated(table, event.seat, player),
        supply=plus_all(table.supply, event.crystals),
        suitcase=plus_all(table.suitcase, event.objects),
        display=minus(table.display, event.plant),
        may_buy=False,
        has_just_arrived=False,
    )


@reduces
def free_plant_earned(table: Table, event: e.FreePlantEarned) -> Table:
    player = replace(table.players[event.seat - 1], has_free_plant=True)
    return replace(table, players=_seated(table, event.seat, player))


@reduces
def rescue_began(table: Table, event: e.RescueBegan) -> Table:
    return replace(table, task="rescue", has_just_arrived=False)


@reduces
def plant_rescued(table: Table, event: e.PlantRescued) -> Table:
    player = table.players[event.seat - 1]
    player = replace(player, plants=plus(player.plants, event.plant), has_free_plant=False)
    display = minus(table.display, event.plant)
    return replace(table, players=_seated(table, event.seat, player), display=display)


def _seated(table: Table, seat: int, player: Player) -> tuple[Player, Player]:
    return (player, table.players[1]) if seat == 1 else (table.players[0], player)
