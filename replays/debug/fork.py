"""New logs that start as an old one did."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from eventcore.errors import BadInput
from eventcore.log.header import new_header
from eventcore.log.history import History
from eventcore.log.records import Note, Origin, Player
from eventcore.play.not_installed import require_installed
from eventcore.play.verify import Divergence, first_divergence
from eventcore.present import narration


def standing_line(history: History, n: int | None = None) -> History:
    """The first `n` moves that stand, as if nothing else had been recorded."""
    return History(history.game, history.header, history.moves[:n])


def sound_moves(history: History) -> tuple[int, Divergence | None]:
    """How many of the standing moves today's rules would produce, and why no more."""
    divergence = first_divergence(standing_line(history))
    return len((divergence.before if divergence else history).moves), divergence


def fork(history: History, at: int, players: Sequence[Player] = (), **changes: Any) -> History:
    """A new game with the first `at` moves and their notes. `changes` go to `new_header`."""
    old = history.header
    require_installed(history)
    history.require_position(at)
    if at and (divergence := first_divergence(standing_line(history, at))):
        sound = len(divergence.before.moves)
        raise BadInput(f"it is sound only as far as move {sound}; {divergence}")
    if players and len(players) != len(old.players):
        raise BadInput(f"the game has {len(old.players)} seats, so it takes as many players")
    kept = {name: getattr(old, name) for name in ("seed", "chance", "undo", "hints", "tags")}
    origin = Origin(old.id, at, history.hash_at(at))
    header = new_header(history.game, players or old.players, origin=origin, **kept | changes)
    forked, remarks = History(history.game, header), narration.remarks(history)

    for n in range(at + 1):
        if n:
            move = history.moves[n - 1]
            # The new seed did not make the old draws.
            is_foreign = move.how == "seeded" and header.seed != old.seed
            forked.append(replace(move, how="typed") if is_foreign else move)
        for remark in remarks.get(n, ()):
            if isinstance(remark, Note):
                forked.append(replace(remark, at=forked.hash_at(n)))
    return forked
