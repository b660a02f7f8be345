"""Works out an amendment a choice at a time, for a screen on which moves are picked.

Another spin often calls for another end to its turn. That end is asked for, so that the later
turns need not be dropped.
"""

from collections.abc import Sequence
from typing import Final, Self

from msgspec import Struct

from eventcore import History, Match, Move, Refusal
from eventcore.log.sides import holds_secrets
from eventcore.play import turns
from eventcore.play.amending import Amendment, amend
from eventcore.present import story

MOST_FORMALITIES: Final = 20


class Correction(Struct, frozen=True):
    """A draft, which is saved nowhere. To make it, amend `draft.old` to `moves`."""

    moves: Sequence[str]
    draft: Amendment

    @classmethod
    def of(cls, whole: History, n: int, move: Move) -> Self:
        """Another move `n`. As much of its turn is kept as still fits."""
        plain = cls._tried(whole, range(n, n + 1), [str(move)])
        end, obstacle = story.end_of(whole, n), plain.draft.obstacle
        is_turn_in_the_way = obstacle and obstacle.move.n <= end + 1 <= len(whole.moves)
        has_bots = any(each.how == "bot" for each in whole.moves[n:end])
        if not is_turn_in_the_way or has_bots or holds_secrets(whole):
            return plain
        kept = [each.move for each in plain.draft.after.moves[n - 1 :] if each.how != "seeded"]
        return cls._tried(whole, range(n, end + 1), kept)._with_formalities()

    @classmethod
    def _tried(cls, whole: History, numbers: range, moves: Sequence[str]) -> Self:
        return cls(moves, amend(Match(whole.copy()), numbers, moves, drop_rest=True))

    def then(self, move: Move) -> Self:
        """With one of `choices` added."""
        return self._adding(move)._with_formalities()

    def _adding(self, move: Move) -> Self:
        return self._tried(self.draft.before, self.draft.old, [*self.moves, str(move)])

    def _with_formalities(self) -> Self:
        for _move in range(MOST_FORMALITIES):
            if not (self._is_unfinished and (due := turns.formality_due(self.draft.after))):
                break
            try:
                self = self._adding(due)
            except Refusal:  # The undo policy may not let it go further.
                break
        return self

    @property
    def _is_unfinished(self) -> bool:
        """Whether the next turn cannot be played again only because this one has not ended."""
        old, obstacle = self.draft.old, self.draft.obstacle
        return bool(
            obstacle
            and obstacle.move.n == old.stop == story.start_of(self.draft.before, old.stop)
            and obstacle.move.mover not in turns.waiting(self.draft.after)
        )

    @property
    def is_foreseeable(self) -> bool:
        """Whether what becomes of the later moves tells nothing of a secret or of a new draw."""
        before, after = self.draft.before, self.draft.after
        seen, drawn = (
            [move.source for move in each.moves[self.draft.old.start - 1 :] if move.how == "seeded"]
            for each in (before, after)
        )
        return not holds_secrets(before) and drawn == seen[: len(drawn)]

    @property
    def choices(self) -> Sequence[Move]:
        """How the corrected turn could go on, if the later turns would be dropped as it is."""
        after = self.draft.after
        mover = turns.person_to_move(after)
        if mover is None or not (self._is_unfinished and self.is_foreseeable):
            return ()
        return after.game.legal_for(after.state, mover)
