"""The loop of `play`: show the game, ask, and pass the answer on."""

import time
from collections.abc import Callable

from rich.text import Text

from cli import saved
from cli.catalogue import _
from cli.terminal import messages
from cli.terminal.board import record_line
from cli.terminal.output import complain, tell, warn
from cli.terminal.playing import words
from cli.terminal.playing.keyboard import Keyboard
from cli.terminal.playing.menu import Menu
from cli.terminal.playing.prompt import Outdated, Prompt, can_redraw
from cli.terminal.playing.screens import Redrawn, Screen, Scrolling
from eventcore import Crashed, EventcoreError, Move, Refusal
from eventcore.log.records import Crash, Played, Record
from eventcore.log.sides import as_seen_in
from eventcore.log.undo import can_undo
from eventcore.rules.notation import local_text, plain_words
from replays import NotSaved
from replays.live import ANYBODY, LiveGame, Request


class PromptLoop:
    """It shows only what the live game has saved, so it may be cut short anywhere."""

    def __init__(self, live: LiveGame, prompt: Prompt, pace: float) -> None:
        self.live = live
        self.prompt = prompt
        is_redrawn = prompt.is_person and can_redraw()
        self.pace = pace if prompt.is_person else 0
        self.screen: Screen = Redrawn(self._guard, prompt) if is_redrawn else Scrolling(self._guard)
        self.keyboard = Keyboard(live.history, prompt, self.screen)
        prompt.echoes = not self.keyboard.is_shared
        self._news: list[Record] = []
        self._request = ANYBODY
        """Names the position that the player was last shown."""
        self._menu: Menu | None = None
        self._drawing_faults: set[type[Exception]] = set()
        self._has_quit = False
        self._moved_last = True
        """If somebody else did, a formality is theirs to play."""

    def run(self) -> int:
        """Plays until the player quits or the input ends, and returns the exit status."""
        try:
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

    def _begin(self) -> None:
        self.live.watch(self._news.extend)
        self.screen.begin(self.keyboard.seen(self.live.history))
        self.screen.notice(_("Every move is saved in {log}", log=self.live.path), "dim")

    def _attempt(self, action: Callable[[], None]) -> int:
        """A person hears what went wrong and goes on. A pipe stops, with the status returned."""
        try:
            action()
        except (EventcoreError, Crashed) as error:
            text = str(error)
            if isinstance(error, Crashed):
                text = messages.crash(error, self.live.path)
            elif isinstance(error, NotSaved):
                text = _("That was not saved, so it does not count: {why}", why=error)
            if self.prompt.is_person:
                self.screen.notice(text, "bold red")
                return 0
            line = self.prompt.line_number
            complain(_("line {n}: {text}", n=line, text=text) if line else text)
            return 1 if isinstance(error, Refusal | Crashed) else 2
        return 0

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
        self.screen.position(history, None if is_private else self._menu)
        completions = [*(self._menu.completions() if self._menu else ()), *words.local_words()]
        try:
            typed = self.prompt.ask(self._label(now.mover), completions, self.live.catch_up)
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

    def _label(self, seat: int | None) -> str:
        if not self._menu:
            return "> "
        who = self.live.history.names[seat] if seat else _("What came up?")
        return f"{who}> {local_text(self._menu.game, ' '.join(self._menu.words))}".strip() + " "

    def _end_of_input(self) -> None:
        self._has_quit = True
        if not self.prompt.is_person and not self.prompt.line_number:
            self.live.resume()
            self._play_on()

    def _obey(self, typed: str) -> None:
        is_move = typed in self.live.history.game.moves_by_text
        if not is_move and (command := words.command_in(typed)):
            word, rest = command
            getattr(self, f"_on_{word}")(*([rest] if word in words.WITH_TEXT else []))
        elif self._menu:
            self._choose(self._menu, typed)
        elif self.live.history.result:
            if typed:
                self._play(self._request, typed)
        else:
            self.live.resume()
            self._play_on()
            if typed and not self.prompt.is_person:
                self._play(ANYBODY, typed)

    def _choose(self, menu: Menu, typed: str) -> None:
        if not typed and len(menu.legal) > 1:
            self._on_back()
        elif isinstance(chosen := menu.choose(typed or "1"), Menu):
            self._menu = chosen
        elif isinstance(chosen, str) and chosen.isdecimal() and menu.entries:
            last = len(menu.entries)
            raise Refusal("unknown-move", _("The menu goes from 1 to {last}.", last=last))
        else:
            self._play(self._request, chosen)

    def _play(self, request: Request, move: Move | str) -> None:
        self.live.play(request, move)
        self._show_news()

    def _guard(self, draw: Callable[[], Text]) -> Text:
        try:
            return draw()
        except Exception as error:
            # The board is drawn after every move, and one record of its fault is enough.
            if type(error) not in self._drawing_faults:
                self._drawing_faults.add(type(error))
                self.live.record_crash(crashed := Crashed("drawing", error))
                self.screen.notice(messages.crash(crashed, self.live.path), "bold red")
            return Text()

    def _say_instead(self, text: str, style: str = "") -> None:
        """Tells what this player has just added in other words. All before it has been shown."""
        self._news.clear()
        self.screen.notice(text, style)

    # The words of `words.WORDS`.

    def _on_help(self) -> None:
        self.screen.page(words.help_page())

    def _on_rules(self) -> None:
        from cli.terminal.rulebook import rulebook

        game = type(self.live.history.game)
        page = rulebook(game) or Text(_("{game} comes with no rules to read", game=game.name))
        self.screen.page(page)

    def _on_history(self) -> None:
        history = self.keyboard.seen(self.live.history)
        lines = (record_line(history, move) for move in history.moves[-30:])
        self.screen.page(self._guard(lambda: Text("\n").join(lines)))

    def _on_hint(self) -> None:
        self._say_instead(messages.hinted(self.live.history, self.live.hint(self._request)))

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
        if not (n.isdecimal() and len(n) < 10 and moves):
            advice = _(
                "Type amend, the move's number and what it should be. history has the numbers."
            )
            raise Refusal("unknown-move", advice)
        done = self.live.amend(self._request, int(n), [move.strip() for move in moves.split(",")])
        for line in self.live.render(lambda: [*messages.amended(done, self.keyboard.seat)]):
            self._say_instead(line)

    def _on_note(self, text: str) -> None:
        self.live.note(self._request, text)
        self._say_instead(_("Noted at move {n}.", n=len(self.live.history.moves)))

    def _on_back(self) -> None:
        self._menu = None

    def _on_resign(self) -> None:
        if self.prompt.is_person and self._menu:
            answer = self.prompt.ask(_("Resigning cannot be undone. Type yes to resign: "))
            if plain_words(answer or "") not in (("yes",), plain_words(_("yes"))):
                return
        self.live.resign(self._request)
        self._show_news()

    def _on_rematch(self) -> None:
        finished = self.live
        self.live = finished.rematch(saved.new_log(finished.history.game.name), warn)
        finished.close()
        self._begin()

    def _on_quit(self) -> None:
        self._has_quit = True
