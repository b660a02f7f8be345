"""Tells when a log that was sent as a bug report has lost the part that matters."""

from contextlib import suppress

from eventcore.errors import BadInput
from eventcore.log.crash import Crashed
from eventcore.log.history import History
from eventcore.log.records import Played
from eventcore.rules.values import CHANCE
from eventcore.testing import dry_run
from replays.catalogue import _
from replays.files.reader import StoredGame


def is_one_side(history: History) -> bool:
    """Such a log lacks the others' secrets, without which the rules cannot be run."""
    return history.header.side is not None and history.game.has_secrets


def what_was_lost(stored: StoredGame, *, has_case: bool) -> str | None:
    """Why a crash or a note may be missing. `has_case` if something else can be reproduced."""
    if b'"crash"' in stored.torn[:20]:
        return _("it was cut short in the record of a crash; ask for the whole file")
    if has_case or not (history := stored.sound):
        return None
    end = stored.line_numbers()[-1]
    if stored.torn or (stored.damage and stored.damage.line >= end):
        return _("it was cut short, and has no crash or note before that; ask for the whole file")
    if stored.damage:
        return None
    if is_one_side(history):
        return _("it is one side of a game, without its crashes or notes; ask for the host's log")
    return None


def why_it_seems_cut(history: History) -> str | None:
    """A log that was cut between two lines is sound, so only its last position can tell."""
    if _has_a_move_that_crashes(history):
        return _(
            "a move crashes in its last position, but it records no crash; ask for the whole file"
        )
    if _stops_early(history):
        return _("it stops before a bot's move or a draw, so its end may have been cut off")
    return None


def _stops_early(history: History) -> bool:
    """Whether it ends where a bot's move or a seeded draw would have followed by itself."""
    header, last = history.header, history.records[-1:]
    if not last or not isinstance(last[0], Played) or header.origin or header.side is not None:
        return False
    if history.result:
        return False
    return all(
        header.chance == "seeded" if seat == CHANCE else header.players[seat - 1].kind != "person"
        for seat in history.game.waiting(history.state)
    )


def _has_a_move_that_crashes(history: History) -> bool:
    game = history.game
    with suppress(BadInput):
        try:
            for move in () if history.result else game.shortlist(game.legal(history.state), 50):
                dry_run.attempt(game, history.state, move)
        except Crashed:
            return True
    return False
