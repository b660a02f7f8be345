"""One seat of a served table, for `play URL`."""

import threading
from collections.abc import Callable, Sequence
from itertools import takewhile

from cli.catalogue import _
from cli.shared.protocol import Action, ViewerRequest
from cli.shared.reporting import save_report
from cli.terminal.playing.menu import Menu
from cli.terminal.playing.tables.changes import DROP_THE_REST
from cli.terminal.playing.tables.connection import Connection
from cli.terminal.playing.tables.table import Order, Outcome, Sight, Table, Wait, confirm_resigning
from eventcore import CHANCE, BadInput, Move, Refusal
from eventcore.errors import AmbiguousMove, UnknownMove
from eventcore.log.records import Record
from eventcore.play import turns
from eventcore.rules.game import AnyGame
from eventcore.rules.notation import local_text, parse_move, plain_words


class JoinedTable(Table):
    def __init__(self, server: Connection, *, is_person: bool) -> None:
        if "look" in server.frame.can:
            raise BadInput(_("this game has secrets, so a terminal needs a seat's own link"))
        self._server = server
        self._is_person = is_person
        self._lock = threading.RLock()
        """A connection is for one thread at a time."""
        self._shown = server.history
        self._has_been_told = False
        """The server has said in its own words what this seat just did."""
        self._asked_at: str | None = None
        """The position in which this seat's request waits for the others' answer."""
        self._typed_up_to = len(server.history.moves)
        """The number of the last move that the piped lines have accounted for."""

    def catch_up(self) -> bool:
        with self._lock:
            return self._server.catch_up()

    def look(self) -> Sight:
        with self._lock:
            frame, waits_for = self._server.frame, self._waits_for()
            return Sight(
                history=self._server.history,
                waits_for=waits_for,
                can=frozenset([*frame.can, *["decline"] * self._is_asking]),
                position=frame.position,
                question=frame.question.id if frame.question else "",
                mover=frame.mover,
                legal=() if waits_for == "answer" else self._legal(),
                news=self._take_news(),
                standing=self._standing(),
            )

    @property
    def _is_asking(self) -> bool:
        asked = self._server.frame.question
        return bool(asked and asked.asker == self._server.seat)

    def _standing(self) -> list[str]:
        lines = []
        if asked := self._server.frame.question:
            lines += [f"{asked.text} {'; '.join(asked.moves)}", asked.warning]
            if self._is_person and self._is_asking:
                lines.append(_("To withdraw the request, type no."))
        if self._is_person and self._server.is_cut_off:
            lines.append(_("The server cannot be reached. Trying again…"))
        return [*filter(None, lines)]

    def _waits_for(self) -> Wait:
        frame = self._server.frame
        if self._is_person and frame.question and frame.question.is_for_you:
            return "answer"
        if frame.mover is not None:
            return "move"
        return "nothing" if frame.is_over else "resume" if "resume" in frame.can else "others"

    def _legal(self) -> Sequence[Move]:
        history, mover = self._server.history, self._server.frame.mover
        return () if mover is None else history.game.legal_for(history.state, mover)

    def _take_news(self) -> list[Record | str]:
        """It compares moves, as each log from the server has its own hashes."""
        server, old, new = self._server, self._shown, self._server.history
        pairs = zip(old.moves, new.moves, strict=False)
        kept = sum(takewhile(bool, ((a.by, a.move) == (b.by, b.move) for a, b in pairs)))
        news: list[Record | str] = []
        if kept < len(old.moves) and not (old.result or new.result or self._has_been_told):
            news += server.taken_back or [_("Moves were taken back.")]
        if self._asked_at == server.frame.position and not server.frame.question:
            news.append(_("The answer is no, so nothing was changed."))
        news += new.moves[len(old.moves) if new.result else kept :]
        news += [record for _n, record in new.handovers[len(old.handovers) :]]
        self._asked_at = server.frame.position if self._is_asking else None
        self._has_been_told, server.taken_back = False, []
        self._shown, self._typed_up_to = new, min(self._typed_up_to, len(new.moves))
        return news

    def do(self, order: Order, sight: Sight) -> Outcome:
        def request(do: Action, n: int | None = order.n) -> ViewerRequest:
            return ViewerRequest(do, sight.position or "", order.text, n=n)

        must_ask = self._is_person and not order.is_sure
        with self._lock:
            match order.word:
                case "hint":
                    return Outcome(self._server.ask(request("hint")).text.splitlines())
                case "note":
                    self._server.ask(request("note"))
                    n = len(sight.history.moves) if order.n is None else order.n
                    report = save_report(self._server.download())
                    return Outcome([_("Noted at move {n}.", n=n), report])
                case "resign" if must_ask and not sight.history.result:
                    return confirm_resigning()
                case "amend" | "correct" if len(order.moves) == 1:
                    if must_ask:
                        return self._forecast(request("forecast", order.moves[0]))
                    return self._change(request("amend", order.moves[0]))
                case "move" | "undo" | "redo" | "resume" | "resign" | "rematch" as do:
                    return self._change(request(do))
                case "agree" | "decline" as do:
                    self._asked_at = None
                    return self._change(ViewerRequest(do, sight.position or "", sight.question))
        raise Refusal("not-allowed", _("Only the host can do that, with the game's log."))

    def _forecast(self, request: ViewerRequest) -> Outcome:
        forecast, known = self._server.ask(request), self._server.history.game.moves_by_text
        if not forecast.then:
            return Outcome(forecast.text.splitlines(), _("Type yes to amend it: "))
        choices = [known[each.move] for each in forecast.then.legal if each.move in known]
        return Outcome(forecast.text.splitlines(), str(DROP_THE_REST), choices=choices)

    def _change(self, request: ViewerRequest) -> Outcome:
        """Sends a request, and waits for the frame that shows its effect."""
        server, before = self._server, self._server.frame
        answer = server.ask(request).text
        self._has_been_told = bool(answer)
        if server.frame is before:
            server.wait()
        if request.do == "move":
            self._wait_for_another(request.position)
        return Outcome(answer.splitlines())

    def _wait_for_another(self, position: str) -> None:
        while self._server.frame.position == position:
            self._server.wait()

    def leave(self) -> Sequence[str]:
        again = _("The host keeps the game. To come back, give `eventcore play` the same link.")
        return [again] if self._is_person else []

    # A script may include formalities or omit them.

    def in_turn(self, typed: str, play: Callable[[], None], show: Callable[[], None]) -> None:
        self.catch_up()
        show()
        while not self._was_played_for_us(typed):
            position = self._server.frame.position
            try:
                if self._is_time_for(typed):
                    play()
                    return
                self._let_the_game_go_on()
            except Refusal as refusal:
                if refusal.rule != "stale-position":
                    raise
                self._wait_for_another(position)
            show()

    def _is_time_for(self, typed: str) -> bool:
        """Whether to send it now, to be played or refused."""
        frame, history, legal = self._server.frame, self._server.history, self._legal()
        if history.result or not frame.can:
            return True
        if not legal:
            return False
        if not isinstance(Menu(history, history.state, legal).choose(typed), str):
            return True
        if frame.mover == CHANCE:  # The draw may be another seat's to type.
            return not _is_a_move(history.game, typed)
        return not turns.is_formality(history.game, legal)

    def _let_the_game_go_on(self) -> None:
        frame = self._server.frame
        if frame.trouble:
            raise BadInput(_("The game cannot go on. The host's terminal says why."))
        if frame.mover:
            self._change(ViewerRequest("move", frame.position, str(self._legal()[0])))
        elif "resume" in frame.can:
            self._change(ViewerRequest("resume", frame.position))
        else:
            self._server.wait()

    def _was_played_for_us(self, typed: str) -> bool:
        history = self._server.history
        for move in history.moves[self._typed_up_to :]:
            if move.how == "automatic" and move.by == (self._server.seat or move.by):
                self._typed_up_to = move.n
                texts = (move.move, local_text(history.game, move.move))
                if plain_words(typed) in map(plain_words, texts):
                    return True
        return False


def _is_a_move(game: AnyGame, typed: str) -> bool:
    try:
        parse_move(game, (), typed)
    except UnknownMove:
        return False
    except AmbiguousMove:
        return True
    return True
