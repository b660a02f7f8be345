"""A game in a log on this machine, for everybody who shares the keyboard."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final

from msgspec.structs import replace

from cli.catalogue import _
from cli.shared import messages
from cli.terminal.playing.tables.changes import carry_out, offered
from cli.terminal.playing.tables.table import Order, Outcome, Sight, Table, Wait, confirm_resigning
from eventcore import CHANCE, SPECTATOR, BadInput, Crashed, History, Refusal, shell
from eventcore.log.records import Crash, Played, Record
from eventcore.log.sides import as_seen_in, holds_secrets, seen_move
from eventcore.play.amending import require_may_amend
from eventcore.present.narration import is_untold
from replays import NotSaved
from replays.live import LiveGame, Request

USUAL_PACE: Final = 0.6


class LocalTable(Table):
    """It shows only what is saved, so it is safe to stop at any moment."""

    def __init__(self, live: LiveGame, pace: float, *, is_person: bool) -> None:
        self.live = live
        self._pace = pace if is_person else 0
        self._is_person = is_person
        people = [n for n, each in enumerate(live.history.players, 1) if each.kind == "person"]
        self._is_shared = len(people) > 1
        self._holder = people[0] if len(people) == 1 else None
        """The seat whose secrets may be shown."""
        self._resigner: int | None = None
        self._news: list[Record] = []
        self._settled: tuple[str, bool] | None = None
        """The last `_moment` in which there was nothing for `step` to do."""
        self._moved_last = True
        """Whether this program made the last move. If another did, that one plays any formality."""
        self._drawing_faults: set[type[Exception]] = set()
        self._stepping = threading.Lock()
        live.watch(self._news.extend)

    def _moment(self) -> tuple[str, bool]:
        return self.live.history.position, self.live.is_held

    def look(self) -> Sight:
        if self._settled != self._moment():
            return self._sight(self.live.history, "others")
        try:
            now = self.live.situation()
        except (Crashed, BadInput) as error:
            self._pass_to(None)
            return self._sight(self.live.history, "resume", trouble=error)
        if (whole := self.live.history).position != now.position or self._settled != self._moment():
            return self._sight(whole, "others")
        self._pass_to(now.mover)
        if now.mover is None:
            return self._sight(whole, "nothing" if whole.result else "resume")
        if now.mover and now.mover != self._holder and self._is_person and holds_secrets(whole):
            return self._sight(whole, "keyboard", mover=now.mover)
        return self._sight(whole, "move", mover=now.mover, legal=now.legal)

    def _pass_to(self, seat: int | None) -> None:
        if self._is_shared and seat != self._holder:
            self._holder = None

    def _sight(self, whole: History, waits_for: Wait, **rest: Any) -> Sight:
        seen = self.live.sides.seen_from(whole, self._holder or SPECTATOR)
        count = len(self._news)  # Another thread may be adding to it.
        news = [record for record in self._news[:count] if not isinstance(record, Crash)]
        del self._news[:count]
        return Sight(
            history=seen,
            waits_for=waits_for,
            can=frozenset() if waits_for == "keyboard" else offered(whole),
            # While the game plays on by itself, no order would be in time for its position.
            position=None if waits_for == "others" else whole.position,
            news=[*as_seen_in(seen, whole, news)] if news else (),
            **rest,
        )

    def step(self) -> bool:
        if self._settled == self._moment():
            return False
        began = time.monotonic()
        while True:
            moment = self._moment()
            if not (record := self._make_a_move()):
                self._settled = moment
                return True
            if not isinstance(record, Played) or record.how == "automatic":
                return True
            if self._is_told(record):
                pause = self._pace / 2 if record.by == "chance" else self._pace
                time.sleep(max(0, began + pause - time.monotonic()))
                return True

    def _make_a_move(self) -> Record | None:
        with self._stepping:
            if self.live.is_held:
                return None
            try:
                return self.live.step(formalities=self._is_person and self._moved_last)
            except Exception:
                self.live.is_held = True
                raise

    def _is_told(self, move: Played[Any]) -> bool:
        """A pause at any other move would give away that it was made."""
        whole = self.live.history
        with suppress(Exception):  # Whoever shows the move meets the same fault, and records it.
            state = whole.state_at(move.n - 1)
            seen = seen_move(whole.game, state, move, self._holder or SPECTATOR)
            return seen is not None and not is_untold(whole, seen)
        return True

    def catch_up(self) -> bool:
        # Whatever is wrong with the log is said when the player next does something.
        with suppress(BadInput):
            if self.live.catch_up():
                self._moved_last = False
                return True
        return False

    def do(self, order: Order, sight: Sight) -> Outcome:
        live = self.live
        request = Request(sight.history.header.side or None, position=sight.position)
        self._moved_last = not self.catch_up()
        if order.word in ("amend", "correct") and self._is_nobodys(sight):
            require_may_amend(live.history, "chance", SPECTATOR)
        match order.word:
            case "move":
                live.play(request, order.text)
            case "resume":
                live.resume()
            case "keyboard":
                request.check(live.history)
                self._holder = sight.mover
            case "resign":
                return self._resign(request, order, sight)
            case _:
                known = len(self._news)
                outcome = carry_out(live, order, request, self._sequel, may_ask=self._is_person)
                del self._news[known:]  # The outcome tells of them.
                return outcome
        return Outcome()

    def _is_nobodys(self, sight: Sight) -> bool:
        """Whoever is asked to type a draw is the host. Between turns, it could be anybody."""
        return self._is_person and sight.history.header.side == SPECTATOR and sight.mover != CHANCE

    def _resign(self, request: Request, order: Order, sight: Sight) -> Outcome:
        """It is for whoever typed the word, although the turn may pass before they say yes."""
        if not order.is_sure:
            self._resigner = request.seat or self._holder or sight.mover
        if self._is_person and not (order.is_sure or self.live.history.result):
            if not self._resigner:
                raise Refusal("not-your-move", _("Wait for your move, and then resign."))
            return confirm_resigning(sight.history.names[self._resigner])
        self.live.resign(replace(request, seat=self._resigner or None))
        return Outcome()

    def _sequel(self, live: LiveGame) -> Table:
        return LocalTable(live, self._pace, is_person=self._is_person)

    def explain(self, error: Exception) -> str:
        if isinstance(error, Crashed):
            return messages.crash(error.for_players_of(self.live.history), self.live.path)
        if isinstance(error, NotSaved):
            return _("That was not saved, so it does not count: {why}", why=error)
        return str(error)

    def blame(self, error: Exception) -> str:
        crashed = Crashed("drawing", error)
        # The board is drawn again and again, and one record of its fault is enough.
        if type(error) not in self._drawing_faults:
            self._drawing_faults.add(type(error))
            with suppress(BadInput):
                self.live.record_crash(crashed)
        return self.explain(crashed)

    def welcome(self) -> Sequence[str]:
        return [_("Every move is saved in {log}", log=self.live.path)]

    def leave(self) -> Sequence[str]:
        live = self.live
        live.is_held = True
        # An external bot that was stopped while it thought would forfeit. Ours need no stopping.
        if self._stepping.acquire(any(each.kind == "exec" for each in live.history.header.players)):
            live.close()
            self._stepping.release()
        said = [_("The game is saved in {log}", log=live.path)]
        if not live.history.result:
            said.append(_("To go on: {command}", command=messages.resume_command(live.path)))
        elif self._is_person:
            command = f"eventcore review {shell.quote(live.path)}"
            said.append(_("To see where it was won and lost: {command}", command=command))
        return said
