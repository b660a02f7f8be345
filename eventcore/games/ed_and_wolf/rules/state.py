"""A position of Ed & Wolf. Whatever has no order on the table is kept sorted."""

from typing import Final, Literal

from msgspec import Struct

from eventcore import State

from .components import Card, Colour, Object
from .map import Map, Tile

Step = Literal["walk", "draw", "end"]
Task = Literal[
    "tile", "place", "card", "steps", "swaps", "hazard", "die", "surrender", "reveal", "reuse",
    "rescue",
]  # fmt: skip
"""A tile, card or power that is being resolved. Only its own moves are legal meanwhile."""
Phase = Literal[Step, Task, "plant", "over"]

PLANTS_ON_DISPLAY: Final = 3


class Player(Struct, frozen=True, gc=False):
    tile: str = ""
    time: int = 0
    """How many cards the deck has."""
    unseen: tuple[Card, ...] = ()
    """The deck and the unseen discards together: nobody knows which card is where."""
    discards: tuple[Card, ...] = ()
    hand: tuple[Card, ...] = ()
    crystals: tuple[Colour, ...] = ()
    objects: tuple[Object, ...] = ()
    used: tuple[Object, ...] = ()
    plants: tuple[str, ...] = ()
    turns_to_lose: int = 0
    has_reached_room: bool = False
    has_free_plant: bool = False
    is_out: bool = False

    def unseen_discards(self) -> int:
        return len(self.unseen) - self.time

    def can_use(self, object: Object) -> bool:
        return object in self.objects and object not in self.used


class EdAndWolfTable(State):
    seat: int = 1
    step: Step = "walk"
    task: Task | None = None
    may_buy: bool = False
    has_just_arrived: bool = False
    drawn_tile: str = ""
    card: Card = "mess"
    """The card being resolved, during the tasks `hazard`, `die` and `surrender`."""
    left: int = 0
    """How many extra steps or swaps the player may still make."""
    players: tuple[Player, Player] = (Player(), Player())
    map: Map = Map()
    stack: tuple[str, ...] = ()
    supply: tuple[Colour, ...] = ()
    suitcase: tuple[Object, ...] = ()
    display: tuple[str, ...] = ()
    unseen_plants: tuple[str, ...] = ()

    def player(self) -> Player:
        """The player whose turn it is."""
        return self.players[self.seat - 1]

    def here(self) -> Tile:
        return self.map.named[self.players[self.seat - 1].tile]

    def phase(self) -> Phase:
        """What has to be done next."""
        if self.result:
            return "over"
        if len(self.display) < PLANTS_ON_DISPLAY and self.unseen_plants:
            return "plant"
        if self.task:
            return self.task
        if self.step == "draw" and not self.players[self.seat - 1].time:
            return "end"
        return self.step
