"""The loop of `play`: show, ask, play, save."""

import time
from collections.abc import Callable

from rich.text import Text

from cli import saved
from cli.catalogue import _
from cli.terminal import messages
from cli.terminal.board import record_line
from cli.terminal.output import complain, tell, warn
from cli.terminal.playing import words
from cli.terminal.playing.menu import Menu
from cli.terminal.playing.prompt import Prompt, can_redraw
from cli.terminal.playing.screens import Redrawn, Screen, Scrolling
from eventcore import CHANCE, BadInput, Crashed, EventcoreError, Match, Refusal
from eventcore.log.records import DeclaredResult, MoveRecord, Played
from eventcore.rules.notation import local_text, plain_words
from replays import LogFile, NotSaved


class PromptLoop:
    """Nothing is shown until it is saved, so the loop may be cut short anywhere."""

    def __init__(self, file: LogFile, prompt: Prompt, pace: float) -> None:
        self.file = file
        self.prompt = prompt
        is_redrawn = prompt.is_person and can_redraw()
        self.pace = pace if prompt.is_person else 0
        self.screen: Screen = Redrawn(self._guard, prompt) if is_redrawn else Scrolling(self._guard)
        self._menu: Menu | None = None
        self._drawing_faults: set[type[Exception]] = set()
        self._is_held = False
        self._has_quit = False

    @property
    def match(self) -> Match:
        return self.file.match

    def run(self) -> int:
        """Plays until the player quits or the input ends, and returns the exit status."""
        try:
            self._begin()
            while not self._has_quit:
                if status := self._attempt(self._play_on) or self._attempt(self._ask):
                    return status
            return 0
        finally:
            self.match.close()
            tell(_("The game is saved in {log}", log=self.file.path))
            if not self.match.result:
                tell(_("To go on: {command}", command=messages.resume_command(self.file.path)))

    def _begin(self) -> None:
        # A bot's move would clear what can be redone.
        self._is_held = self.match.history.redoable is not None
        self.screen.begin(self.match.history)
        self.screen.notice(_("Every move is saved in {log}", log=self.file.path), "dim")

    def _attempt(self, action: Callable[[], None]) -> int:
        """A person hears what went wrong and goes on. A pipe stops, with the status returned."""
        try:
            try:
                action()
            except Crashed as crashed:
                self.file.save()
                self._is_held = True
                raise Refusal("crash", messages.crash(crashed, self.file.path)) from crashed
        except EventcoreError as error:
            text = str(error)
            if isinstance(error, NotSaved):
                self._is_held = True
                text = _("That was not saved, so it does not count: {why}", why=error)
            if self.prompt.is_person:
                self.screen.notice(text, "bold red")
                return 0
            line = self.prompt.line_number
            complain(_("line {n}: {text}", n=line, text=text) if line else text)
            return 1 if isinstance(error, Refusal) else 2
        return 0

    def _play_on(self) -> None:
        """Makes the moves that need nobody: seeded draws, bots' moves and formalities."""
        try:
            while not self._is_held:
                began = time.monotonic()
                record = self.match.step() or self._formality()
                if not record:
                    return
                if isinstance(record, Played) and record.how != "automatic":
                    time.sleep(max(0, began + self._pause_before(record) - time.monotonic()))
                self._save_and_show(record)
        except BadInput:
            self._is_held = True  # Such as a bot that is not installed here.
            raise

    def _pause_before(self, move: MoveRecord) -> float:
        return self.pace / 2 if move.by == "chance" else self.pace

    def _formality(self) -> MoveRecord | None:
        legal = self.match.legal
        if self.prompt.is_person and len(legal) == 1 and legal[0] in self.match.game.formalities:
            return self.match.play(legal[0], "automatic")
        return None

    def _save_and_show(self, record: MoveRecord | DeclaredResult) -> None:
        self.file.save()
        self.screen.added(self.match.history, record)

    def _ask(self) -> None:
        if self._has_quit:
            return
        match = self.match
        if not match.waits_for_person:
            self._menu = None
        elif not self._menu or self._menu.state is not match.state:
            self._menu = Menu(match.game, match.state, match.legal)
        if self.prompt.is_person and not self._menu:
            self.screen.notice(self._what_next(), "dim")
        self.screen.position(match.history, self._menu)
        moves = [local_text(match.game, move) for move in match.legal] if self._menu else []
        typed = self.prompt.ask(self._label(), [*moves, *words.local_words()])
        if typed is None:
            self._end_of_input()
        elif self.file.refresh():
            self._is_held = self.match.history.redoable is not None
            raise NotSaved(_("another program added to the log first"))
        else:
            self._obey(typed.strip())

    def _what_next(self) -> str:
        history = self.match.history
        if history.declared or (history.result and history.header.undo == "off"):
            return _("Type rematch to start again, or story, quit.")
        if history.result:
            return _("Type rematch to start again, or undo, story, quit.")
        return _("Press Enter to let the game go on, or type redo, undo, quit.")

    def _label(self) -> str:
        if not self._menu:
            return "> "
        seat, chosen = self.match.to_move, " ".join(self._menu.words)
        who = self.match.history.names[seat] if seat else _("What came up?")
        return f"{who}> {local_text(self.match.game, chosen)}".strip() + " "

    def _end_of_input(self) -> None:
        self._has_quit = True
        if self._is_held and not self.prompt.is_person and not self.prompt.line_number:
            self._is_held = False
            self._play_on()

    def _obey(self, typed: str) -> None:
        is_move = typed in self.match.game.moves_by_text
        if not is_move and (command := words.command_in(typed)):
            word, rest = command
            getattr(self, f"_on_{word}")(*([rest] if word == "note" else []))
        elif self._menu:
            self._choose(self._menu, typed)
        elif self.match.result:
            if typed:
                messages.play_typed(self.match, typed)
        else:
            self._is_held = False
            self._play_on()
            if typed and not self.prompt.is_person:
                self._save_and_show(messages.play_typed(self.match, typed))

    def _choose(self, menu: Menu, typed: str) -> None:
        if not typed:
            if len(menu.legal) > 1:
                return self._on_back()
            typed = "1"
        chosen = menu.choose(typed)
        if isinstance(chosen, Menu):
            self._menu = chosen
        elif isinstance(chosen, str) and chosen.isdecimal():
            last = len(menu.entries)
            raise Refusal("unknown-move", _("The menu goes from 1 to {last}.", last=last))
        else:
            self._save_and_show(messages.play_typed(self.match, chosen))
            self._is_held = False
        return None

    def _guard(self, draw: Callable[[], Text]) -> Text:
        try:
            return draw()
        except Exception as error:
            # The board is drawn after every move, and one record of its fault is enough.
            if type(error) not in self._drawing_faults:
                self._drawing_faults.add(type(error))
                crashed = self.match.record_crash(Crashed("drawing", error))
                self.file.save()
                self.screen.notice(messages.crash(crashed, self.file.path), "bold red")
            return Text()

    # The words of `words.WORDS`.

    def _on_help(self) -> None:
        self.screen.page(words.help_page())

    def _on_rules(self) -> None:
        from cli.terminal.rulebook import rulebook

        game = type(self.match.game)
        page = rulebook(game) or Text(_("{game} comes with no rules to read", game=game.name))
        self.screen.page(page)

    def _on_story(self) -> None:
        history = self.match.history
        lines = (record_line(history, move) for move in history.moves[-30:])
        self.screen.page(self._guard(lambda: Text("\n").join(lines)))

    def _on_hint(self) -> None:
        self._save_and_say(messages.hint(self.match))

    def _on_undo(self) -> None:
        self._save_and_say(messages.undo(self.match))
        self._is_held = True

    def _on_redo(self) -> None:
        self._save_and_say(messages.redo(self.match))
        self._is_held = self.match.history.redoable is not None

    def _on_note(self, text: str) -> None:
        self.match.note(text)
        self._save_and_say(_("Noted at move {n}.", n=len(self.match.history.moves)))

    def _save_and_say(self, text: str) -> None:
        self.file.save()
        self.screen.notice(text)

    def _on_back(self) -> None:
        self._menu = None

    def _on_resign(self) -> None:
        seat = self.match.to_move
        with messages.attempting(_("give up")):
            if seat is None:
                raise Refusal("game-over", _("the game is over"))
            if seat == CHANCE or not self.match.waits_for_person:
                raise Refusal("not-your-move", _("it is not your move"))
        if self.prompt.is_person:
            answer = self.prompt.ask(_("Resigning cannot be undone. Type yes to resign: "))
            if plain_words(answer or "") not in (("yes",), plain_words(_("yes"))):
                return
        self._save_and_show(self.match.give_up([seat]))

    def _on_rematch(self) -> None:
        if not self.match.result:
            raise Refusal("unfinished", _("A rematch comes after the game is over."))
        match = self.match.rematch()
        self.match.close()
        self.file = LogFile.create(saved.new_log(match.game.name), match, warn)
        self._begin()

    def _on_quit(self) -> None:
        self._has_quit = True
