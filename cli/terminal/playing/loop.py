"""The loop of `play`: show the game, ask, and pass the answer on."""

import time
from collections.abc import Callable
from typing import Final

from rich.text import Text

from cli import saved
from cli.catalogue import _
from cli.terminal import messages
from cli.terminal.output import tell, warn
from cli.terminal.playing import words
from cli.terminal.playing.dialogue import Dialogue
from cli.terminal.playing.keyboard import Keyboard
from cli.terminal.playing.menu import Menu
from cli.terminal.playing.prompt import Outdated, Prompt
from eventcore import Crashed, History, Move, Refusal, shell
from eventcore.log.records import Crash, Played, Record
from eventcore.log.sides import as_seen_in
from eventcore.log.undo import can_undo
from eventcore.play.amending import numbers_in
from replays import NotSaved
from replays.live import ANYBODY, LiveGame, Request

USUAL_PACE: Final = 0.6


class PromptLoop(Dialogue):
    """It shows only what the live game has saved, so it may be cut short anywhere."""

    def __init__(self, live: LiveGame, prompt: Prompt, pace: float) -> None:
        super().__init__(prompt)
        self.live = live
        self.pace = pace if prompt.is_person else 0
        self.keyboard = Keyboard(live.history, prompt, self.screen)
        prompt.echoes = not self.keyboard.is_shared
        self._news: list[Record] = []
        self._request = ANYBODY
        """Names the position that the player was last shown."""
        self._drawing_faults: set[type[Exception]] = set()
        self._moved_last = True
        """If somebody else did, a formality is theirs to play."""

    def run(self, preface: str = "") -> int:
        """Plays until the player quits or the input ends, and returns the exit status."""
        try:
            if preface:
                self.screen.notice(preface)
            self._begin()
            while not self._has_quit:
                if status := self._attempt(self._play_on) or self._attempt(self._ask):
                    return status
            return 0
        finally:
            self.live.close()
            self.keyboard.put_down()
            tell(_("The game is saved in {log}", log=self.live.path))
            if not self.live.history.result:
                tell(_("To go on: {command}", command=messages.resume_command(self.live.path)))
            elif self.prompt.is_person:
                command = f"eventcore review {shell.quote(self.live.path)}"
                tell(_("To see where it was won and lost: {command}", command=command))

    def _begin(self) -> None:
        self.live.watch(self._news.extend)
        self.screen.begin(self._seen())
        self.screen.notice(_("Every move is saved in {log}", log=self.live.path), "dim")

    def _explain(self, error: Exception) -> str:
        if isinstance(error, Crashed):
            return messages.crash(error.for_players_of(self.live.history), self.live.path)
        if isinstance(error, NotSaved):
            return _("That was not saved, so it does not count: {why}", why=error)
        return str(error)

    def _seen(self) -> History:
        return self.keyboard.seen(self.live.history)

    def _play_on(self) -> None:
        """Makes the moves that need nobody: seeded draws, bots' moves and formalities."""
        began = time.monotonic()
        while record := self.live.step(formalities=self.prompt.is_person and self._moved_last):
            if isinstance(record, Played) and record.how != "automatic":
                pause = self.pace / 2 if record.by == "chance" else self.pace
                time.sleep(max(0, began + pause - time.monotonic()))
                if record.how == "bot" and pause:
                    self.prompt.forget_typed()  # It answered no menu that the player has seen.
            self._show_news()
            began = time.monotonic()

    def _show_news(self) -> None:
        news = [
            record for record in self._news if not isinstance(record, Crash)
        ]  # It gets a notice.
        self._news.clear()
        whole = self.live.history
        seen = self.keyboard.seen(whole) if news else whole
        for record in as_seen_in(seen, whole, news):
            self.screen.added(seen, record)

    def _ask(self) -> None:
        now = self.live.situation()
        self._show_news()
        if not self.keyboard.pass_to(now.mover or None, self.live.history):
            self._has_quit = True
            return
        history, game = self.keyboard.seen(self.live.history), now.history.game
        is_as_before = self._request.position == now.position
        self._request = Request(self.keyboard.seat, position=now.position)
        if not now.legal:
            self._menu = None
        elif not (self._menu and is_as_before):
            self._menu = Menu(game, now.history.state, now.legal)
        if self.prompt.is_person and not self._menu:
            self.screen.notice(self._what_next(), "dim")
        is_private = now.history.header.side != history.header.side and bool(now.mover)
        self._show_position(history, None if is_private else self._menu, now.mover)
        try:
            typed = self.prompt.ask(self._label(now.mover), self._completions(), self.live.catch_up)
        except Outdated:
            self._moved_last = False
            self.screen.notice(_("Another program added to the game."))
            return
        if typed is None:
            self._end_of_input()
            return
        self._moved_last = not self.live.catch_up()
        self._show_news()
        self._obey(typed.strip())

    def _what_next(self) -> str:
        history = self.live.history
        offered = ["undo"] * can_undo(history)
        if history.result:
            others = words.listed([*offered, "history", "quit"])
            return _("Type rematch to start again, or {words}.", words=others)
        others = words.listed([*["redo"] * bool(history.redoable), *offered, "quit"])
        return _("Press Enter to let the game go on, or type {words}.", words=others)

    def _end_of_input(self) -> None:
        self._has_quit = True
        if not self.prompt.is_person and not self.prompt.line_number:
            self.live.resume()
            self._play_on()

    def _answer_no_menu(self, typed: str) -> None:
        if self.live.history.result:
            if typed:
                self._play(typed)
        else:
            self.live.resume()
            self._play_on()
            if typed and not self.prompt.is_person:
                self.live.play(ANYBODY, typed)
                self._show_news()

    def _play(self, move: Move | str) -> None:
        self.live.play(self._request, move)
        self._show_news()

    def _guard(self, draw: Callable[[], Text]) -> Text:
        try:
            return draw()
        except Exception as error:
            # The board is drawn after every move, and one record of its fault is enough.
            if type(error) not in self._drawing_faults:
                self._drawing_faults.add(type(error))
                self.live.record_crash(crashed := Crashed("drawing", error))
                self.screen.notice(self._explain(crashed), "bold red")
            return Text()

    def _say_instead(self, text: str, style: str = "") -> None:
        """Tells what this player has just added in other words. All before it has been shown."""
        self._news.clear()
        self.screen.notice(text, style)

    # The words of `words.WORDS`.

    def _on_hint(self) -> None:
        from eventcore.coach.commentary import hinted

        best = self.live.hint(self._request)
        self._news.clear()
        self.screen.hint(hinted(self.live.history, best))

    def _on_undo(self) -> None:
        self._say_instead(
            messages.undone(self.live.history, self.live.undo(self._request), self.keyboard.seat)
        )

    def _on_redo(self) -> None:
        self._say_instead(
            messages.redone(self.live.history, self.live.redo(self._request), self.keyboard.seat)
        )

    def _on_amend(self, text: str) -> None:
        n, _space, moves = text.partition(" ")
        if not ((numbers := numbers_in(n)) and moves):
            advice = _(
                "Type amend, the move's number and what it should be. history has the numbers."
            )
            raise Refusal("unknown-move", advice)
        done = self.live.amend(self._request, numbers, [moves])
        told = messages.amended(done, self.keyboard.seat, self.live.path)
        for line in self.live.render(lambda: [*told]):
            self._say_instead(line)

    def _on_note(self, text: str) -> None:
        self.live.note(self._request, text)
        self._say_instead(_("Noted at move {n}.", n=len(self.live.history.moves)))

    def _resign(self) -> None:
        self.live.resign(self._request)
        self._show_news()

    def _on_rematch(self) -> None:
        finished = self.live
        self.live = finished.rematch(saved.new_log(finished.history.game.name), warn)
        finished.close()
        self._begin()
