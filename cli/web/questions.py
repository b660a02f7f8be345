"""A seat that wants to undo, redo or amend may need other people to agree. This says who."""

import secrets
from collections.abc import Sequence
from typing import Self

from msgspec import Struct, field

from cli.shared.protocol import Change
from eventcore import History, Result
from eventcore.log.records import MoveRecord
from eventcore.log.undo import is_revealing
from eventcore.play import turns
from replays.live.correction import Correction


class Question(Struct, frozen=True):
    """Somebody wants to take `moves` back, to restore them, or to amend the first of them."""

    do: Change
    asker: int | None
    """A seat, or None for the host, who plays for everybody and so asks nobody."""
    moves: Sequence[MoveRecord]
    correction: Correction | None
    asked: frozenset[int]
    """The seats that have yet to agree."""
    has_shown: bool
    """Whether the moves showed something, which the players would still know afterwards."""
    moment: tuple[object, ...]
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    @classmethod
    def of(
        cls,
        history: History,
        do: Change,
        asker: int | None,
        moves: Sequence[MoveRecord],
        correction: Correction | None = None,
    ) -> Self:
        """It asks whoever made the moves, or all the other people if the moves showed something."""
        # It is judged together with the undos just before it, or small steps would go anywhere.
        has_shown = do != "redo" and _show_something(history, [*moves, *history.taken_back])
        others = {seat for seat in history.names if turns.is_person(history, seat)} - {asker}
        touched = [*moves, *new_moves(correction)]
        owners = {seat for seat in others for m in touched if (m.by, m.how) == (seat, "typed")}
        # In a game with secrets, asking only its owner could tell who made an unseen move.
        asked = others if has_shown or (owners and history.game.has_secrets) else owners
        return cls(
            do, asker, moves, correction, frozenset(asked if asker else ()), has_shown,
            _moment(history),
        )  # fmt: skip

    @property
    def wish(self) -> tuple[object, ...]:
        """It is the same for a question that is asked again."""
        return self.do, self.asker, self.moves, self.correction and self.correction.moves

    def is_open(self, history: History) -> bool:
        """It lapses when the game overtakes it, by a move, an undo, a redo or a resignation."""
        return self.moment == _moment(history)


def new_moves(correction: Correction | None) -> Sequence[MoveRecord]:
    """What a correction would have people play. A new draw is left out, as nobody has seen it."""
    if not correction:
        return ()
    moves, new = correction.draft.after.moves, correction.draft.new
    return [move for move in moves[new.start - 1 : new.stop - 1] if move.how != "seeded"]


def _moment(history: History) -> tuple[object, ...]:
    last_undo = history.redoable and history.redoable[0]
    return history.position, history.declared, history.players, last_undo


def _show_something(history: History, moves: Sequence[MoveRecord]) -> bool:
    """A draw, a secret, or the end of the game, after which anybody may have read its seed.

    A draw that was typed in was seen at the real table, so correcting just that shows nothing new.
    """
    first, game = moves[0], history.game
    is_correction = (first.by, first.how) == ("chance", "typed")
    return any(move.by == "chance" for move in moves[is_correction:]) or any(
        is_revealing(game, move)
        or (game.has_secrets and move.how == "bot")
        or any(isinstance(event, Result) for event in move.events)
        for move in moves
    )
