"""Whose turn comes next, and how the game ends."""

from eventcore import Event, Result

from .. import refusals
from ..components import EDS_ROOM, Options
from ..events import PlantRescued, RescueBegan, TurnBegan, TurnLost, WentOut
from ..moves import Buy, End, Rescue
from ..state import Table
from . import objects


def buy(options: Options, table: Table, move: Buy) -> list[Event]:
    """A purchase is a whole turn."""
    return [objects.buy(table, move), *_next_turn(table, goes_out=False)]


def end(options: Options, table: Table, move: End) -> list[Event]:
    player = table.player()
    if player.time:
        return _next_turn(table, goes_out=False)
    if player.has_free_plant and table.display:
        return [RescueBegan(table.seat)]
    return _go_out(options, table, len(player.plants))


def rescue(options: Options, table: Table, move: Rescue) -> list[Event]:
    if move.plant not in table.display:
        raise refusals.not_on_display()
    plants = len(table.player().plants) + 1
    return [PlantRescued(table.seat, move.plant), *_go_out(options, table, plants)]


def _go_out(options: Options, table: Table, plants: int) -> list[Event]:
    went_out, other = WentOut(table.seat, plants), table.players[2 - table.seat]
    if not other.is_out:
        return [went_out, *_next_turn(table, goes_out=True)]
    return [
        went_out,
        _result(options, table, {table.seat: plants, 3 - table.seat: len(other.plants)}),
    ]


def _next_turn(table: Table, *, goes_out: bool) -> list[Event]:
    """Turns alternate. A lost one is passed over, and so is a player who is out."""
    seat, other = table.seat, 3 - table.seat
    rival = table.players[other - 1]
    if not (rival.is_out or rival.turns_to_lose):
        return [TurnBegan(other)]
    to_lose = {} if goes_out else {seat: table.players[seat - 1].turns_to_lose}
    if not rival.is_out:
        to_lose[other] = rival.turns_to_lose
    events: list[Event] = []
    while to_lose.get(seat := 3 - seat) != 0:
        if seat in to_lose:
            events.append(TurnLost(seat))
            to_lose[seat] -= 1
    return [*events, TurnBegan(seat)]


def _result(options: Options, table: Table, plants: dict[int, int]) -> Result:
    if options.must_reach_room:
        plants = {s: n for s, n in plants.items() if table.players[s - 1].has_reached_room}
    if EDS_ROOM not in table.map.named or not plants:
        return Result("nobody")
    best = [seat for seat, saved in plants.items() if saved == max(plants.values())]
    return Result("win", (best[0],)) if len(best) == 1 else Result("draw")
