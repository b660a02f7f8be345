"""Whose turn comes next, and how the game ends."""

from collections.abc import Iterable

from eventcore import Event, Events, Result, Rules, decides

from .. import events as e
from .. import moves as m
from .. import refusals
from ..components import EDS_ROOM, Options
from ..state import EdAndWolfTable


class Turns(Rules[EdAndWolfTable]):
    options: Options

    @decides
    def end(self, table: EdAndWolfTable, move: m.End) -> Iterable[Event]:
        player = table.player()
        if player.time:
            rival = table.players[2 - table.seat]
            if rival.is_out or rival.turns_to_lose:
                return next_turn(table)
            return [e.TurnBegan(3 - table.seat)]  # The usual case, and quicker as a list.
        if player.has_free_plant and table.display:
            return [e.RescueBegan(table.seat)]
        return self._go_out(table)

    @decides
    def rescue(self, table: EdAndWolfTable, move: m.Rescue) -> Events[EdAndWolfTable]:
        if move.plant not in table.display:
            raise refusals.not_on_display()
        table = yield e.PlantRescued(table.seat, move.plant)
        yield from self._go_out(table)

    def _go_out(self, table: EdAndWolfTable) -> Events[EdAndWolfTable]:
        table = yield e.WentOut(table.seat, len(table.player().plants))
        if all(player.is_out for player in table.players):
            yield self._result(table)
        else:
            yield from next_turn(table)

    def _result(self, table: EdAndWolfTable) -> Result:
        plants = {
            seat: len(player.plants)
            for seat, player in enumerate(table.players, 1)
            if player.has_reached_room or not self.options.must_reach_room
        }
        if EDS_ROOM not in table.map.named or not plants:
            return Result("nobody")
        best = [seat for seat, saved in plants.items() if saved == max(plants.values())]
        return Result("win", (best[0],)) if len(best) == 1 else Result("draw")


def next_turn(table: EdAndWolfTable) -> Events[EdAndWolfTable]:
    """Turns alternate, but a lost one is passed over, and so is a player who is out."""
    seat = table.seat
    while True:
        seat = 3 - seat
        player = table.players[seat - 1]
        if player.is_out:
            continue
        if not player.turns_to_lose:
            break
        table = yield e.TurnLost(seat)
    yield e.TurnBegan(seat)
