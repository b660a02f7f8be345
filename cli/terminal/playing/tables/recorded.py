"""A game that is being replayed. Nobody moves in it, but its log can be corrected or forked."""

from collections.abc import Callable, Sequence

from cli.catalogue import _
from cli.terminal.playing.tables.changes import carry_out, offered
from cli.terminal.playing.tables.local import USUAL_PACE, LocalTable
from cli.terminal.playing.tables.table import Order, Outcome, Sight, Table
from eventcore import History, Refusal
from eventcore.log.sides import holds_secrets, side_of
from replays.live import LiveGame, Request


class RecordedTable(Table):
    is_replay = True

    def __init__(self, seen: History, open_log: Callable[[], LiveGame] | None = None) -> None:
        """The log is opened for writing only when it is to be changed, if it can be at all."""
        self._seen = seen
        self._open_log = open_log
        self._said: list[str] = []

    def look(self) -> Sight:
        # Whoever asked to see every secret has other numbers for the moves than any player.
        is_fixed = not self._open_log or holds_secrets(self._seen)
        can = frozenset[str]() if is_fixed else offered(self._seen)
        if self._seen.header.side is not None:
            can &= {"note"}
        return Sight(history=self._seen, waits_for="nothing", can=can)

    def do(self, order: Order, sight: Sight) -> Outcome:
        assert self._open_log
        side = self._seen.header.side
        with self._open_log() as live:
            if side_of(live.history, side).position != self._seen.position:
                self._seen = side_of(live.history, side)
                raise Refusal("stale-position", _("Another program added to the game."))
            request = Request(side or None, position=live.history.position)
            outcome = carry_out(live, order, request, _sit_at, may_ask=True)
            self._seen = side_of(live.history, side)
            self._said = [_("The game is saved in {log}", log=live.path)]
        return outcome

    def blame(self, error: Exception) -> str:
        return _("This cannot be drawn: {error}", error=repr(error))

    def leave(self) -> Sequence[str]:
        return self._said


def _sit_at(live: LiveGame) -> Table:
    return LocalTable(live, USUAL_PACE, is_person=True)
