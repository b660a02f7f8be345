"""Adds the records that are about a position: notes, hints, results and changes of rules."""

from collections.abc import Sequence
from typing import Final

from eventcore.errors import BadInput
from eventcore.log.header import now
from eventcore.log.history import History
from eventcore.log.records import Cause, DeclaredResult, Hint, Note, Reopened, RulesChanged
from eventcore.log.sides import is_still_secret
from eventcore.rules.teams import with_partners
from eventcore.rules.values import Move, Result
from eventcore.safe_text import storable
from eventcore.translation import _

MAX_NOTE: Final = 10_000
"""The most characters in a note or a reason."""


def note(history: History, text: str, at: int | None = None, seat: int | None = None) -> Note:
    if not storable(text, _.later("the note"), MAX_NOTE).strip():
        raise BadInput(_("a note needs some text"))
    n = len(history.moves) if at is None else at
    history.require_position(n)
    writer = seat if history.game.has_secrets else None
    return history.append(Note(history.hash_at(n), text, writer, time=now()))


def record_hint(history: History, seat: int, moves: Sequence[Move]) -> Hint:
    return history.append(Hint(history.position, seat, tuple(map(str, moves)), time=now()))


def declare(
    history: History, result: Result, cause: Cause, reason: str, seat: int | None = None
) -> DeclaredResult:
    """Records a result from outside the rules. It replaces any earlier result."""
    reason = storable(reason, _.later("the reason"), MAX_NOTE)
    here, kind, winners = history.position, result.kind, result.winners
    return history.append(
        DeclaredResult(here, kind, winners, cause, reason, seat, result.scores, time=now())
    )


def give_up(
    history: History, seats: Sequence[int], cause: Cause = "resignation", reason: str = ""
) -> DeclaredResult:
    """These seats and their partners lose. The others win, unless the game is cooperative."""
    losers = with_partners(history.game.teams, seats)
    others = tuple(each for each in history.game.seats if each not in losers)
    lost_together = history.game.cooperative or not others
    result = Result("nobody") if lost_together else Result("win", others)
    return declare(history, result, cause, reason, seats[0] if len(seats) == 1 else None)


def reopen(history: History, reason: str) -> Reopened:
    """Takes back the declared result."""
    if not history.declared:
        raise BadInput(_("no result has been declared"))
    if history.game.has_secrets and not (is_still_secret(history) or history.result_by_rules):
        raise BadInput(
            _(
                "this result cannot be taken back, because it showed everybody the game's "
                "secrets. You can declare another result, or play on in a copy with "
                "`eventcore fork`"
            )
        )
    return history.append(Reopened(history.position, reason, time=now()))


def take_up_todays_rules(history: History, *, as_played: bool = False) -> None:
    """Records that the moves from here on are played by the installed version of the rules."""
    today = history.game.rules_version
    if history.rules > today:
        raise BadInput(
            _(
                "this game needs newer rules: version {rules}, not {today}",
                rules=history.rules,
                today=today,
            )
        )
    history.append(RulesChanged(history.position, today, as_played, time=now()))
