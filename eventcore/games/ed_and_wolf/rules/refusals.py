"""Why a move is not legal. Each reason finishes the sentence "You can't …:"."""

from collections.abc import Sequence
from typing import Final

from eventcore import Move, Refusal
from eventcore.translation import Phrase

from ..catalogue import _
from . import moves as m
from .components import Colour, Item, Kind, Object
from .state import EdAndWolfTable, Phase
from .thing_names import COLOUR_NAMES, OBJECT_NAMES, Things, tile_name

_FIRST: Final[dict[Phase, Phrase]] = {
    "plant": _.later("a plant has to be turned face up first"),
    "tile": _.later("the new tile has to be turned over first"),
    "place": _.later("the new tile has to be placed first"),
    "card": _.later("the Time card has to be turned over first"),
    "steps": _.later("you are taking extra steps; go on or stop"),
    "swaps": _.later("you are swapping crystals; swap or stop"),
    "hazard": _.later("first you have to lose a turn or return a crystal"),
    "die": _.later("the die has to be rolled against the thief first"),
    "surrender": _.later("first you have to give up an object"),
    "reveal": _.later("your unseen discards have to be turned over first"),
    "reuse": _.later("first you have to pick a card for the magnifier"),
    "rescue": _.later("first you have to pick your free plant"),
}


def out_of_turn(table: EdAndWolfTable, move: Move) -> Refusal:
    if (phase := table.phase()) in _FIRST:
        return Refusal(f"{phase}-first", _FIRST[phase])
    match phase, move:
        case _step, m.Buy():
            return too_late_to_buy()
        case _step, m.Go() | m.Explore() | m.Stay():
            return Refusal("one-step", _.later("you have already made this turn's step"))
        case "walk", m.Draw() | m.End():
            return Refusal("step-first", _.later("you have to move first"))
        case "draw", m.End():
            return Refusal("draw-first", _.later("you have to draw a Time card first"))
        case "end", m.Draw() if table.step == "draw":
            return Refusal("no-time", _.later("your deck is empty"))
        case "end", m.Draw():
            return Refusal("one-card", _.later("you have already drawn this turn's card"))
        case _step, m.Place():
            return Refusal("explore-first", _.later("a tile is placed only after you explore"))
        case _step, m.Rescue():
            reason = _.later("the free plant is for spending your last Time card in Ed's room")
            return Refusal("no-free-plant", reason)
        case _:
            return Refusal("not-called-for", _.later("no card or object calls for that now"))


def lacking(items: Sequence[Item]) -> Refusal:
    return Refusal("lacking", _.later("you lack {things}", things=Things(items)))


def supply_empty(colour: Colour) -> Refusal:
    reason = _.later("the supply has no {colour} crystal", colour=COLOUR_NAMES[colour])
    return Refusal("supply-empty", reason)


def already_seen() -> Refusal:
    return Refusal("already-seen", _.later("every copy of it has already been seen"))


# Walking.


def no_tile_there() -> Refusal:
    return Refusal("no-tile", _.later("there is no tile there yet"))


def wall() -> Refusal:
    return Refusal("wall", _.later("a wall is in the way, and you do not own Bertha the ghost"))


def toll(cost: int, time: int) -> Refusal:
    if time:
        reason = _.later("the toll is {cost} and your deck has {time}", cost=cost, time=time)
    else:
        reason = _.later("there is a toll, and your deck is empty")
    return Refusal("toll", reason)


def must_move() -> Refusal:
    return Refusal("must-move", _.later("you have to move whenever you can"))


def nowhere_to_explore(table: EdAndWolfTable, kind: Kind) -> Refusal:
    if not table.stack:
        return Refusal("no-tiles-left", _.later("every tile has been placed"))
    if kind == "house":
        reason = _.later("no free place that you can reach from here would fit the house")
        return Refusal("no-site", reason)
    return Refusal("no-site", _.later("there is no free place that you can reach from here"))


def not_next_tile() -> Refusal:
    reason = _.later("unplaced tiles come in order: the garden, the house, and last Ed's room")
    return Refusal("tile-order", reason)


def cell_taken() -> Refusal:
    return Refusal("cell-taken", _.later("there is already a tile there"))


def house_shape() -> Refusal:
    reason = _.later("the rooms must stay joined, with no gap or garden between two of them")
    return Refusal("house-shape", reason)


def not_placed(tile: str) -> Refusal:
    return Refusal("not-placed", _.later("{tile} is not on the table", tile=tile_name(tile)))


def no_bertha_card() -> Refusal:
    return Refusal("no-bertha-card", _.later("it takes the Bertha card, from your Time deck"))


def already_there() -> Refusal:
    return Refusal("already-there", _.later("you are already there"))


# Objects and plants.


def too_late_to_buy() -> Refusal:
    return Refusal("buy-first", _.later("buying is a whole turn, so it must be its first move"))


def not_in_suitcase(object: Object) -> Refusal:
    reason = _.later("somebody already owns {object}", object=OBJECT_NAMES[object])
    return Refusal("not-in-suitcase", reason)


def used_up() -> Refusal:
    return Refusal("used-up", _.later("that object works once, and you have used it"))


def would_not_work(table: EdAndWolfTable, object: Object) -> Refusal:
    match object:
        case "glasses" if table.has_just_arrived:
            return supply_empty(table.here().bench)
        case "glasses":
            return Refusal("not-arrived", _.later("they work only straight after you arrive"))
        case "matches":
            return Refusal("no-step", _.later("there is no tile that you could step onto"))
        case "magnifier":
            return Refusal("no-discards", _.later("your discard pile is empty"))
        case _:
            return Refusal("no-swap", _.later("there is no crystal that you could swap"))


def not_discarded() -> Refusal:
    return Refusal("not-discarded", _.later("that card is not in your discard pile"))


def not_on_display() -> Refusal:
    return Refusal("not-on-display", _.later("that plant is not face up"))


def no_brilliant_card() -> Refusal:
    reason = _.later("each thing left out takes a Brilliant experiment card from your hand")
    return Refusal("no-brilliant-card", reason)
