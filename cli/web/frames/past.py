"""Positions other than the present one: an earlier one, or the one that a move would lead to."""

from collections.abc import Sequence

from cli.shared.protocol import Action, Board, Past
from cli.web.frames import steps
from cli.web.rights import may_change
from cli.web.table import Viewer
from eventcore import SPECTATOR, History, Move, Refusal
from eventcore.log.undo import moves_kept
from eventcore.play.amending import may_amend


def past(viewer: Viewer, whole: History, n: int) -> Past | None:
    """The position after what the viewer calls move `n`, and what they could do about it."""
    seen = viewer.side_of(whole)
    if not 0 <= n <= len(seen.moves):
        return None
    # The policy is asked about their own side, or its answer could tell of an unseen move.
    is_open = may_change(viewer, whole)
    instead = alternatives(viewer, seen, n) if is_open and _may_keep(seen, n - 1) else ()
    can: list[Action] = ["undo"] if is_open and _may_keep(seen, n) else []
    return Past(
        steps.step(seen, n, viewer.seat),
        can,
        steps.offer(seen, n - 1, instead, viewer.seat) if instead else None,
    )


def _may_keep(seen: History, count: int) -> bool:
    try:
        moves_kept(seen, count)
    except Refusal:
        return False
    return True


def alternatives(viewer: Viewer, seen: History, n: int) -> Sequence[Move]:
    """What move `n` could have been, if a person made it and the viewer may see their choices."""
    if not 1 <= n <= len(seen.moves) or (move := seen.moves[n - 1]).how in ("bot", "seeded"):
        return ()
    is_known = seen.header.side is None or move.by in ("chance", viewer.seat)
    asker = None if viewer.is_host else viewer.seat or SPECTATOR
    if not (is_known and may_amend(seen, move.by, asker)):
        return ()
    legal = seen.game.legal_for(seen.state_at(n - 1), move.mover)
    return legal if len(legal) > 1 else ()


def preview(viewer: Viewer, whole: History, text: str, n: int | None = None) -> Board | None:
    """The board as a legal move would leave it before any random draw, now or in place of move `n`.

    It is worked out from the viewer's side alone, so it cannot hold a secret. None if that is not
    enough.
    """
    game, now = whole.game, viewer.situation(whole)
    seen, move = now.history, game.moves_by_text.get(text)
    if move is None or move not in (now.legal if n is None else alternatives(viewer, seen, n)):
        return None
    at = len(seen.moves) if n is None else n - 1
    mover = (now.mover or 0) if n is None else seen.moves[n - 1].mover
    try:
        return steps.board(seen, at, game.decide_for(seen.state_at(at), mover, move))
    except Exception:
        if game.has_secrets:
            return None
        raise
