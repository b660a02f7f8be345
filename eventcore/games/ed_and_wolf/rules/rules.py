"""The rules of Ed & Wolf: the set-up, and which moves are legal. `actions` says what each does."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final

from eventcore import CHANCE, Event, Move, Odds

from . import events as e
from . import moves as m
from . import refusals
from .actions import crystals, objects, plants, time_cards, turns, walking
from .components import COLOURS, OBJECTS, WELL, Components, Options
from .map import is_house
from .piles import together
from .reducer import Reducer
from .state import EdAndWolfTable

CHANCE_PHASES: Final = frozenset(["plant", "tile", "card", "reveal", "die"])


class EdAndWolfRules(
    turns.Turns,
    walking.Walking,
    crystals.Crystals,
    objects.Objects,
    time_cards.TimeCards,
    plants.Plants,
    Reducer,
):
    options: Options
    components: Components

    def __init__(self, players: int, options: Options, box: Components) -> None:
        super().__init__(players, options, box)
        self.deck = box.deck()
        self._crystals = together(COLOURS * box.crystals_per_colour)
        self._plants = together(tuple(box.plants))

    def all_moves(self) -> Iterator[Move]:
        box, faces = self.components, dict.fromkeys(self.deck)
        tiles, names = sorted(box.tiles), sorted(box.plants)
        yield from [*walking.GOES.values(), m.EXPLORE, *walking.PLACES.values(), m.STAY]
        yield from [m.DRAW, m.END, m.STOP, m.SKIP, *crystals.ALL_SWAPS, *objects.USES.values()]
        for buys in objects.BUYS.values():
            yield from buys
        for name in names:
            yield from plants.ways_to_save(name, box.plants[name], self.deck.count("brilliant"))
        yield from [m.UseLantern(*pair) for pair in combinations(tiles, 2)]
        yield from [*map(m.Rescue, names), *map(m.Fly, tiles), *map(m.Reuse, faces)]
        yield from [*map(m.Return, COLOURS), *map(m.Surrender, OBJECTS)]
        yield from [*map(m.TurnPlant, names), *(m.TurnTile(t) for t in tiles if t != WELL)]
        yield from [*map(m.TurnCard, faces), *map(m.Reveal, faces), *time_cards.DIE.moves]

    def empty_table(self) -> EdAndWolfTable:
        return EdAndWolfTable()

    def set_up(self) -> list[Event]:
        box = self.components
        well, tiles, names = box.tiles[WELL], tuple(sorted(box.tiles)), tuple(sorted(box.plants))
        return [
            e.TableLaid(box.crystals_per_colour, OBJECTS, tiles, names, self.deck, WELL),
            e.TilePlaced(WELL, 0, 0, 0, well.kind, well.bench, well.edges),
            *(e.CrystalGained(seat, "blue", "deal") for seat in self.seats),
            e.TurnBegan(1),
        ]

    def to_move(self, table: EdAndWolfTable) -> int:
        return CHANCE if table.phase() in CHANCE_PHASES else table.seat

    def odds(self, table: EdAndWolfTable) -> Odds:
        match table.phase():
            case "card":
                return time_cards.unseen_odds(table.seat, table.player().unseen, m.TurnCard)
            case "reveal":
                return time_cards.unseen_odds(table.seat, table.player().unseen, m.Reveal)
            case "tile":
                tiles = walking.next_tiles(self.components, table)
                return Odds("tiles", [*map(m.TurnTile, tiles)], [1] * len(tiles))
            case "plant":
                names = table.unseen_plants
                return Odds("plants", [*map(m.TurnPlant, names)], [1] * len(names))
            case _:
                return time_cards.DIE

    def legal(self, table: EdAndWolfTable) -> Sequence[Move]:
        match table.phase():
            case "walk":
                moves = self._and_free(table, walking.first_steps(self.components, table))
                if table.may_buy:
                    moves += objects.purchases(table)
                return moves
            case "draw":
                return self._and_free(table, [m.DRAW])
            case "end":
                return self._and_free(table, [m.END])
            case "card" | "tile" | "plant" | "reveal" | "die":
                return self.odds(table).moves
            case "place":
                return walking.placements(self.components, table)
            case "hazard":
                return time_cards.hazard_choices(table)
            case "swaps":
                return [*crystals.swaps(table), m.STOP]
            case "steps":
                sees = table.player().can_use("glasses") and objects.would_work(table, "glasses")
                return [*walking.extra_steps(table), *[objects.USES["glasses"]] * sees, m.STOP]
            case "surrender":
                return [*map(m.Surrender, table.player().objects)]
            case "reuse":
                return [*map(m.Reuse, dict.fromkeys(table.player().discards))]
            case "rescue":
                return [*map(m.Rescue, table.display)]
            case "over":
                return ()

    def _and_free(self, table: EdAndWolfTable, moves: list[Move]) -> list[Move]:
        """Adds the free moves to those of a step."""
        player = table.player()
        moves += plants.saves(self.components, table)
        if player.objects != player.used:
            moves += objects.powers(table, player)
        if "bertha" in player.hand:
            moves += walking.flights(table)
        return moves

    def check_move(self, table: EdAndWolfTable, move: Move) -> None:
        if not isinstance(move, m.EdAndWolfMove) or table.phase() not in move.phases:
            raise refusals.out_of_turn(table, move)

    def broken_invariants(self, table: EdAndWolfTable) -> Iterator[str]:
        box, (ed, wolf) = self.components, table.players
        if together(table.supply, ed.crystals, wolf.crystals) != self._crystals:
            yield "every crystal of each colour"
        if together(table.suitcase, ed.objects, wolf.objects) != OBJECTS:
            yield "each object in one place"
        for player in table.players:
            all_cards = together(player.unseen, player.discards, player.hand)
            if all_cards != self.deck or not 0 <= player.time <= len(player.unseen):
                yield "a whole deck for each player"
            if player.used and not {*player.used} <= {*player.objects}:
                yield "an object in the suitcase is fresh"
        if together(table.unseen_plants, table.display, ed.plants, wolf.plants) != self._plants:
            yield "each plant in one place"
        if len(table.map.cells) + len(table.stack) != len(box.tiles):
            yield "each tile in a place of its own"
        if not is_house(table.map.rooms):
            yield "a valid house"
