"""The rules of Ed & Wolf: which moves belong to which moment, and who decides each."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any, Final

from eventcore import CHANCE, Event, Move, Odds, Rules, Settings

from . import moves as m
from . import refusals
from .actions import cards, crystals, objects, plants, turns, walking
from .components import COLOURS, OBJECTS, WELL, Components, Options
from .events import EVENT_TYPES, CrystalGained, TableLaid, TilePlaced, TurnBegan
from .map import is_house
from .piles import together
from .reducer import REDUCERS
from .state import Phase, Table

CHANCE_PHASES: Final = frozenset(["plant", "tile", "card", "reveal", "die"])
FREELY: Final[set[Phase]] = {"walk", "draw", "end"}
"""Free moves come before any of the three steps of a turn."""

Action = Callable[[Any, Table, Any], list[Event]]
"""Decides a move, given the box or the options."""


class EdAndWolfRules(Rules[Table]):
    event_types = EVENT_TYPES
    options_type = Options
    components_type = Components
    options: Options
    components: Components

    def __init__(self, players: int, options: Options, box: Components) -> None:
        super().__init__(players, options, box)
        self.deck = box.deck()
        self._crystals = together(COLOURS * box.crystals_per_colour)
        self._plants = together(tuple(box.plants))
        self._moves: dict[type[Move], tuple[set[Phase], Action, Settings]] = {
            m.Buy: ({"walk"}, turns.buy, options),
            m.Go: ({"walk", "steps"}, walking.go, box),
            m.Explore: ({"walk"}, walking.explore, box),
            m.TurnTile: ({"tile"}, walking.turn_tile, box),
            m.Place: ({"place"}, walking.place, box),
            m.Stay: ({"walk"}, walking.stay, box),
            m.Draw: ({"draw"}, cards.draw, box),
            m.TurnCard: ({"card"}, cards.turn_card, box),
            m.End: ({"end"}, turns.end, options),
            m.Save: (FREELY, plants.save, box),
            m.TurnPlant: ({"plant"}, plants.turn_plant, box),
            m.Rescue: ({"rescue"}, turns.rescue, options),
            m.Fly: (FREELY, walking.fly, box),
            m.Use: (FREELY | {"steps"}, objects.use, box),
            m.UseLantern: (FREELY, objects.use_lantern, box),
            m.Swap: ({"swaps"}, crystals.swap, box),
            m.Stop: ({"steps", "swaps"}, crystals.stop, box),
            m.Reveal: ({"reveal"}, cards.reveal, box),
            m.Reuse: ({"reuse"}, cards.reuse, box),
            m.Skip: ({"hazard"}, cards.skip, box),
            m.Return: ({"hazard"}, cards.return_crystal, box),
            m.Die: ({"die"}, cards.roll, box),
            m.Surrender: ({"surrender"}, cards.surrender, box),
        }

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
        yield from [*map(m.TurnCard, faces), *map(m.Reveal, faces), *cards.DIE.moves]

    def empty_table(self) -> Table:
        return Table()

    def set_up(self) -> list[Event]:
        box = self.components
        well, tiles, names = box.tiles[WELL], tuple(sorted(box.tiles)), tuple(sorted(box.plants))
        return [
            TableLaid(box.crystals_per_colour, OBJECTS, tiles, names, self.deck, WELL),
            TilePlaced(WELL, 0, 0, 0, well.kind, well.bench, well.edges),
            *(CrystalGained(seat, "blue", "deal") for seat in self.seats),
            TurnBegan(1),
        ]

    def to_move(self, state: Table) -> int:
        return CHANCE if state.phase() in CHANCE_PHASES else state.seat

    def odds(self, state: Table) -> Odds:
        match state.phase():
            case "card":
                return cards.unseen_odds(state.seat, state.player().unseen, m.TurnCard)
            case "reveal":
                return cards.unseen_odds(state.seat, state.player().unseen, m.Reveal)
            case "tile":
                tiles = walking.next_tiles(self.components, state)
                return Odds("tiles", [*map(m.TurnTile, tiles)], [1] * len(tiles))
            case "plant":
                names = state.unseen_plants
                return Odds("plants", [*map(m.TurnPlant, names)], [1] * len(names))
            case _:
                return cards.DIE

    def legal(self, state: Table) -> Sequence[Move]:
        match state.phase():
            case "walk":
                moves = self._and_free(state, walking.first_steps(self.components, state))
                if state.may_buy:
                    moves += objects.purchases(state)
                return moves
            case "draw":
                return self._and_free(state, [m.DRAW])
            case "end":
                return self._and_free(state, [m.END])
            case "card" | "tile" | "plant" | "reveal" | "die":
                return self.odds(state).moves
            case "place":
                return walking.placements(self.components, state)
            case "hazard":
                return cards.hazard_choices(state)
            case "swaps":
                return [*crystals.swaps(state), m.STOP]
            case "steps":
                sees = state.player().can_use("glasses") and objects.would_work(state, "glasses")
                return [*walking.extra_steps(state), *[objects.USES["glasses"]] * sees, m.STOP]
            case "surrender":
                return [*map(m.Surrender, state.player().objects)]
            case "reuse":
                return [*map(m.Reuse, dict.fromkeys(state.player().discards))]
            case "rescue":
                return [*map(m.Rescue, state.display)]
            case "over":
                return ()

    def _and_free(self, table: Table, moves: list[Move]) -> list[Move]:
        """Adds the free moves to those of a step."""
        player = table.player()
        moves += plants.saves(self.components, table)
        if player.objects != player.used:
            moves += objects.powers(table, player)
        if "bertha" in player.hand:
            moves += walking.flights(table)
        return moves

    def decide(self, state: Table, move: Move) -> Sequence[Event]:
        phases, action, settings = self._moves[type(move)]
        if state.phase() not in phases:
            raise refusals.out_of_turn(state, move)
        return action(settings, state, move)

    def evolve(self, state: Table, event: Event) -> Table:
        return REDUCERS[type(event)](state, event)

    def broken_invariants(self, state: Table) -> Iterator[str]:
        box, (ed, wolf) = self.components, state.players
        if together(state.supply, ed.crystals, wolf.crystals) != self._crystals:
            yield "every crystal of each colour"
        if together(state.suitcase, ed.objects, wolf.objects) != OBJECTS:
            yield "each object in one place"
        for player in state.players:
            all_cards = together(player.unseen, player.discards, player.hand)
            if all_cards != self.deck or not 0 <= player.time <= len(player.unseen):
                yield "a whole deck for each player"
            if player.used and not {*player.used} <= {*player.objects}:
                yield "an object in the suitcase is fresh"
        if together(state.unseen_plants, state.display, ed.plants, wolf.plants) != self._plants:
            yield "each plant in one place"
        if len(state.map.cells) + len(state.stack) != len(box.tiles):
            yield "each tile in a place of its own"
        if not is_house(state.map.rooms):
            yield "a valid house"
