"""Buying objects, and the powers of those that work once."""

from functools import lru_cache
from itertools import combinations_with_replacement, starmap
from typing import Final

from eventcore import Event, Events, Move, Rules, decides

from .. import events as e
from .. import moves as m
from .. import refusals
from ..components import COLOURS, OBJECTS, Colour, Object
from ..state import EdAndWolfTable, Player
from .crystals import SWAPS, gain, swaps
from .plants import missing
from .turns import next_turn
from .walking import EXTRA_STEPS, extra_steps

PRICES: Final = list(combinations_with_replacement(COLOURS, 2))
BUYS: Final = {object: [m.Buy(object, *price) for price in PRICES] for object in OBJECTS}
USES: Final[dict[Object, m.Use]] = {
    object: m.Use(object) for object in ("chalks", "glasses", "magnifier", "matches", "treasures")
}


class Objects(Rules[EdAndWolfTable]):
    @decides
    def buy(self, table: EdAndWolfTable, move: m.Buy) -> Events[EdAndWolfTable]:
        """A purchase is a whole turn."""
        if not table.may_buy:
            raise refusals.too_late_to_buy()
        if move.object not in table.suitcase:
            raise refusals.not_in_suitcase(move.object)
        price, crystals = (move.first, move.second), table.player().crystals
        if not _can_pay(crystals, move.first, move.second):
            raise refusals.lacking(missing(price, crystals))
        table = yield e.ObjectBought(table.seat, move.object, price)
        yield from next_turn(table)

    @decides
    def use(self, table: EdAndWolfTable, move: m.Use) -> list[Event]:
        if table.task and move.object != "glasses":
            raise refusals.out_of_turn(table, move)
        _require_fresh(table, move.object)
        if not would_work(table, move.object):
            raise refusals.would_not_work(table, move.object)
        seat = table.seat
        match move.object:
            case "glasses":
                effect = gain(table, table.here().bench, "glasses")
            case "matches":
                effect = e.StepsBegan(seat, EXTRA_STEPS)
            case "magnifier":
                effect = e.SearchBegan(seat, table.player().unseen_discards())
            case _:
                effect = e.SwapsBegan(seat, SWAPS)
        return [e.ObjectUsed(seat, move.object), effect]

    @decides
    def use_lantern(self, table: EdAndWolfTable, move: m.UseLantern) -> list[Event]:
        _require_fresh(table, "lantern")
        placed = table.map.named
        for name in (move.first, move.second):
            if name not in placed:
                raise refusals.not_placed(name)
        if not table.map.may_swap(placed[move.first], placed[move.second]):
            raise refusals.house_shape()
        return [
            e.ObjectUsed(table.seat, "lantern"),
            e.TilesSwapped(table.seat, move.first, move.second),
        ]


def purchases(table: EdAndWolfTable) -> list[m.Buy]:
    moves: list[m.Buy] = []
    if len(crystals := table.player().crystals) >= 2:
        affordable = _affordable(crystals)
        for object in table.suitcase:
            moves += affordable[object]
    return moves


@lru_cache(maxsize=1 << 12)
def _affordable(crystals: tuple[Colour, ...]) -> dict[Object, list[m.Buy]]:
    prices = [n for n, price in enumerate(PRICES) if _can_pay(crystals, *price)]
    return {object: [buys[n] for n in prices] for object, buys in BUYS.items()}


def _can_pay(crystals: tuple[Colour, ...], first: Colour, second: Colour) -> bool:
    return first in crystals and crystals.count(second) > (first == second)


def powers(table: EdAndWolfTable, player: Player) -> list[Move]:
    moves: list[Move] = []
    for object in player.objects:
        if object in USES:
            if object not in player.used and would_work(table, object):
                moves.append(USES[object])
        elif object == "lantern" and object not in player.used:
            moves += starmap(m.UseLantern, table.map.swappable)
    return moves


def would_work(table: EdAndWolfTable, object: Object) -> bool:
    match object:
        case "glasses":
            return table.has_just_arrived and table.here().bench in table.supply
        case "matches":
            return bool(extra_steps(table))
        case "magnifier":
            player = table.player()
            return bool(player.discards or player.unseen_discards())
        case _:
            return bool(swaps(table))


def _require_fresh(table: EdAndWolfTable, object: Object) -> None:
    if not table.player().can_use(object):
        is_owned = object in table.player().objects
        raise refusals.used_up() if is_owned else refusals.lacking([object])
