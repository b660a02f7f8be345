"""How each event changes the table. Nothing here decides anything."""

from msgspec.structs import replace

from eventcore import Rules, evolves

from . import events as e
from .components import COLOURS, EDS_ROOM, Object
from .map import Map, Tile
from .piles import minus, minus_all, plus, plus_all
from .state import EdAndWolfTable, Player


class Reducer(Rules[EdAndWolfTable]):
    @evolves
    def table_laid(self, table: EdAndWolfTable, event: e.TableLaid) -> EdAndWolfTable:
        player = Player(event.start, len(event.cards), tuple(sorted(event.cards)))
        return replace(
            table,
            players=(player, player),
            stack=tuple(sorted(event.tiles)),
            supply=tuple(sorted(COLOURS * event.crystals)),
            suitcase=tuple(sorted(event.objects)),
            unseen_plants=tuple(sorted(event.plants)),
        )

    @evolves
    def turn_began(self, table: EdAndWolfTable, event: e.TurnBegan) -> EdAndWolfTable:
        return replace(
            table, seat=event.seat, step="walk", task=None, may_buy=True, has_just_arrived=False
        )

    @evolves
    def turn_lost(self, table: EdAndWolfTable, event: e.TurnLost) -> EdAndWolfTable:
        player = table.players[event.seat - 1]
        player = replace(player, turns_to_lose=player.turns_to_lose - 1)
        return replace(table, players=_seated(table, event.seat, player))

    @evolves
    def went_out(self, table: EdAndWolfTable, event: e.WentOut) -> EdAndWolfTable:
        player = replace(table.players[event.seat - 1], is_out=True)
        return replace(table, players=_seated(table, event.seat, player), task=None)

    # Walking.

    @evolves
    def explored(self, table: EdAndWolfTable, event: e.Explored) -> EdAndWolfTable:
        return replace(table, task="tile", may_buy=False, has_just_arrived=False)

    @evolves
    def tile_drawn(self, table: EdAndWolfTable, event: e.TileDrawn) -> EdAndWolfTable:
        return replace(table, task="place", drawn_tile=event.tile)

    @evolves
    def tile_placed(self, table: EdAndWolfTable, event: e.TilePlaced) -> EdAndWolfTable:
        cell = event.x, event.y
        tile = Tile(event.tile, cell, event.rotation, event.kind, event.bench, event.edges)
        laid = Map((*table.map.tiles, tile))
        return replace(
            table, map=laid, stack=minus(table.stack, event.tile), task=None, drawn_tile=""
        )

    @evolves
    def walked(self, table: EdAndWolfTable, event: e.Walked) -> EdAndWolfTable:
        players = _arrived(table, event.seat, table.players[event.seat - 1], event.tile)
        return replace(table, players=players, step="draw", may_buy=False, has_just_arrived=True)

    @evolves
    def hurried(self, table: EdAndWolfTable, event: e.Hurried) -> EdAndWolfTable:
        players = _arrived(table, event.seat, table.players[event.seat - 1], event.tile)
        task = "steps" if event.left else None
        return replace(table, players=players, task=task, left=event.left, has_just_arrived=True)

    @evolves
    def flew(self, table: EdAndWolfTable, event: e.Flew) -> EdAndWolfTable:
        player = table.players[event.seat - 1]
        player = replace(
            player, hand=minus(player.hand, "bertha"), discards=plus(player.discards, "bertha")
        )
        players = _arrived(table, event.seat, player, event.tile)
        return replace(table, players=players, may_buy=False, has_just_arrived=True)

    @evolves
    def stayed(self, table: EdAndWolfTable, event: e.Stayed) -> EdAndWolfTable:
        return replace(table, step="draw", may_buy=False, has_just_arrived=False)

    # Crystals.

    @evolves
    def crystal_gained(self, table: EdAndWolfTable, event: e.CrystalGained) -> EdAndWolfTable:
        player = table.players[event.seat - 1]
        player = replace(player, crystals=plus(player.crystals, event.colour))
        supply = minus(table.supply, event.colour)
        return replace(table, players=_seated(table, event.seat, player), supply=supply)

    @evolves
    def crystal_missed(self, table: EdAndWolfTable, event: e.CrystalMissed) -> EdAndWolfTable:
        return table

    @evolves
    def crystal_returned(self, table: EdAndWolfTable, event: e.CrystalReturned) -> EdAndWolfTable:
        player = table.players[event.seat - 1]
        player = replace(player, crystals=minus(player.crystals, event.colour))
        supply = plus(table.supply, event.colour)
        return replace(table, players=_seated(table, event.seat, player), supply=supply, task=None)

    @evolves
    def swapped(self, table: EdAndWolfTable, event: e.Swapped) -> EdAndWolfTable:
        player = table.players[event.seat - 1]
        player = replace(player, crystals=plus(minus(player.crystals, event.gave), event.took))
        return replace(
            table,
            players=_seated(table, event.seat, player),
            supply=plus(minus(table.supply, event.took), event.gave),
            task="swaps" if event.left else None,
            left=event.left,
        )

    @evolves
    def steps_began(self, table: EdAndWolfTable, event: e.StepsBegan) -> EdAndWolfTable:
        return replace(table, task="steps", left=event.steps)

    @evolves
    def swaps_began(self, table: EdAndWolfTable, event: e.SwapsBegan) -> EdAndWolfTable:
        return replace(table, task="swaps", left=event.swaps)

    @evolves
    def stopped(self, table: EdAndWolfTable, event: e.Stopped) -> EdAndWolfTable:
        return replace(table, task=None, left=0, has_just_arrived=False)

    # Time cards.

    @evolves
    def drew(self, table: EdAndWolfTable, event: e.Drew) -> EdAndWolfTable:
        return replace(table, task="card", step="end", has_just_arrived=False)

    @evolves
    def card_drawn(self, table: EdAndWolfTable, event: e.CardDrawn) -> EdAndWolfTable:
        player = table.players[event.seat - 1]
        unseen = minus(player.unseen, event.card)
        if event.kept:
            hand = plus(player.hand, event.card)
            player = replace(player, time=event.left, unseen=unseen, hand=hand)
        else:
            discards = plus(player.discards, event.card)
            player = replace(player, time=event.left, unseen=unseen, discards=discards)
        return replace(table, players=_seated(table, event.seat, player), task=None)

    @evolves
    def time_lost(self, table: EdAndWolfTable, event: e.TimeLost) -> EdAndWolfTable:
        player = replace(table.players[event.seat - 1], time=event.left)
        return replace(table, players=_seated(table, event.seat, player))

    @evolves
    def protected(self, table: EdAndWolfTable, event: e.Protected) -> EdAndWolfTable:
        return table

    @evolves
    def hazard_met(self, table: EdAndWolfTable, event: e.HazardMet) -> EdAndWolfTable:
        return replace(table, task="hazard", card=event.card)

    @evolves
    def skip_chosen(self, table: EdAndWolfTable, event: e.SkipChosen) -> EdAndWolfTable:
        player = table.players[event.seat - 1]
        player = replace(player, turns_to_lose=player.turns_to_lose + 1)
        return replace(table, players=_seated(table, event.seat, player), task=None)

    @evolves
    def thief_came(self, table: EdAndWolfTable, event: e.ThiefCame) -> EdAndWolfTable:
        return replace(table, task="die", card=event.card)

    @evolves
    def die_rolled(self, table: EdAndWolfTable, event: e.DieRolled) -> EdAndWolfTable:
        return replace(table, task=None)

    @evolves
    def object_demanded(self, table: EdAndWolfTable, event: e.ObjectDemanded) -> EdAndWolfTable:
        return replace(table, task="surrender", card=event.card)

    # Objects.

    @evolves
    def object_bought(self, table: EdAndWolfTable, event: e.ObjectBought) -> EdAndWolfTable:
        player = table.players[event.seat - 1]
        crystals, objects = (
            minus_all(player.crystals, event.paid),
            plus(player.objects, event.object),
        )
        return replace(
            table,
            players=_seated(table, event.seat, replace(player, crystals=crystals, objects=objects)),
            supply=plus_all(table.supply, event.paid),
            suitcase=minus(table.suitcase, event.object),
        )

    @evolves
    def object_used(self, table: EdAndWolfTable, event: e.ObjectUsed) -> EdAndWolfTable:
        player = table.players[event.seat - 1]
        players = _seated(table, event.seat, replace(player, used=plus(player.used, event.object)))
        return replace(table, players=players, may_buy=False, has_just_arrived=False)

    @evolves
    def object_surrendered(
        self, table: EdAndWolfTable, event: e.ObjectSurrendered
    ) -> EdAndWolfTable:
        player = _parted_with(table.players[event.seat - 1], (event.object,))
        suitcase = plus(table.suitcase, event.object)
        return replace(
            table, players=_seated(table, event.seat, player), suitcase=suitcase, task=None
        )

    @evolves
    def tiles_swapped(self, table: EdAndWolfTable, event: e.TilesSwapped) -> EdAndWolfTable:
        named = table.map.named
        cells = {event.first: named[event.second].cell, event.second: named[event.first].cell}
        tiles = [replace(t, cell=cells[t.name]) if t.name in cells else t for t in table.map.tiles]
        return replace(table, map=Map(tuple(tiles)))

    @evolves
    def search_began(self, table: EdAndWolfTable, event: e.SearchBegan) -> EdAndWolfTable:
        return replace(table, task="reveal" if event.unseen else "reuse")

    @evolves
    def card_revealed(self, table: EdAndWolfTable, event: e.CardRevealed) -> EdAndWolfTable:
        player = table.players[event.seat - 1]
        unseen, discards = minus(player.unseen, event.card), plus(player.discards, event.card)
        players = _seated(table, event.seat, replace(player, unseen=unseen, discards=discards))
        return replace(table, players=players, task="reveal" if event.unseen else "reuse")

    @evolves
    def card_reused(self, table: EdAndWolfTable, event: e.CardReused) -> EdAndWolfTable:
        player = table.players[event.seat - 1]
        if event.kept:
            hand, discards = plus(player.hand, event.card), minus(player.discards, event.card)
            player = replace(player, hand=hand, discards=discards)
        return replace(table, players=_seated(table, event.seat, player), task=None)

    # Plants.

    @evolves
    def plant_shown(self, table: EdAndWolfTable, event: e.PlantShown) -> EdAndWolfTable:
        unseen = minus(table.unseen_plants, event.plant)
        return replace(table, display=plus(table.display, event.plant), unseen_plants=unseen)

    @evolves
    def plant_saved(self, table: EdAndWolfTable, event: e.PlantSaved) -> EdAndWolfTable:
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

    @evolves
    def free_plant_earned(self, table: EdAndWolfTable, event: e.FreePlantEarned) -> EdAndWolfTable:
        player = replace(table.players[event.seat - 1], has_free_plant=True)
        return replace(table, players=_seated(table, event.seat, player))

    @evolves
    def rescue_began(self, table: EdAndWolfTable, event: e.RescueBegan) -> EdAndWolfTable:
        return replace(table, task="rescue", has_just_arrived=False)

    @evolves
    def plant_rescued(self, table: EdAndWolfTable, event: e.PlantRescued) -> EdAndWolfTable:
        player = table.players[event.seat - 1]
        player = replace(player, plants=plus(player.plants, event.plant), has_free_plant=False)
        display = minus(table.display, event.plant)
        return replace(table, players=_seated(table, event.seat, player), display=display)


def _arrived(table: EdAndWolfTable, seat: int, player: Player, tile: str) -> tuple[Player, Player]:
    has_reached_room = player.has_reached_room or tile == EDS_ROOM
    name = table.map.named[tile].name
    return _seated(table, seat, replace(player, tile=name, has_reached_room=has_reached_room))


def _parted_with(player: Player, objects: tuple[Object, ...]) -> Player:
    owned, used = player.objects, player.used
    for object in objects:
        owned = minus(owned, object)
        if object in used:
            used = minus(used, object)
    return replace(player, objects=owned, used=used)


def _seated(table: EdAndWolfTable, seat: int, player: Player) -> tuple[Player, Player]:
    return (player, table.players[1]) if seat == 1 else (table.players[0], player)
