"""Why a move is not legal. Each reason finishes the sentence "You can't …:"."""

from eventcore import Move, Refusal

from ..catalogue import _
from .components import Garden, Piece
from .moves import Arrow, Cloud, End, Take
from .state import GardensTable
from .thing_names import A_PIECE, GARDEN_NAMES


def out_of_turn(table: GardensTable, move: Move) -> Refusal:
    match table.phase, move:
        case "draft", _anything:
            return Refusal("draft-first", _.later("each player takes a spare piece first"))
        case "spinning", _anything:
            return Refusal("arrow-first", _.later("the arrow has to stop first"))
        case "cloud", _anything:
            return Refusal("cloud-first", _.later("the cloud has to be placed first"))
        case _phase, Take():
            reason = _.later("spare pieces are taken only at the start of a three-player game")
            return Refusal("no-draft", reason)
        case _phase, Cloud():
            return Refusal("no-cloud", _.later("the arrow has not just stopped on the cloud"))
        case _phase, Arrow():
            return Refusal("not-spinning", _.later("the spinner is not turning"))
        case _phase, End():
            return Refusal("spin-first", _.later("you have to spin once every turn"))
        case _:
            return Refusal("one-spin", _.later("you have already spun this turn"))


def already_taken() -> Refusal:
    return Refusal("piece-taken", _.later("another player has taken it"))


def in_the_shade(table: GardensTable) -> Refusal:
    reason = _.later(
        "the sun is over the {sun} garden and you are in the {here}",
        sun=GARDEN_NAMES[table.sun],
        here=GARDEN_NAMES[table.garden_of(table.seat)],
    )
    return Refusal("needs-sun", reason)


def no_drop() -> Refusal:
    return Refusal("needs-drop", _.later("it takes a drop of water and you have none"))


def not_in_store(piece: Piece) -> Refusal:
    return Refusal("not-in-store", _.later("you need {piece} in your store", piece=A_PIECE[piece]))


def not_in_garden(piece: Piece, garden: Garden) -> Refusal:
    reason = _.later(
        "there has to be {piece} in the {garden} garden",
        piece=A_PIECE[piece],
        garden=GARDEN_NAMES[garden],
    )
    return Refusal("not-in-garden", reason)


def too_cloudy(garden: Garden) -> Refusal:
    reason = _.later("the {garden} garden already has two clouds", garden=GARDEN_NAMES[garden])
    return Refusal("two-clouds", reason)
