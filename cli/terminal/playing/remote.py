"""The loop of `play URL`: the usual prompt, at one seat of a served table."""

from contextlib import closing
from itertools import takewhile

from cli.catalogue import _
from cli.terminal.playing import words
from cli.terminal.playing.connection import Connection, Lost
from cli.terminal.playing.dialogue import Dialogue
from cli.terminal.playing.menu import Menu
from cli.terminal.playing.prompt import Outdated, Prompt
from eventcore import CHANCE, BadInput, History, Move, Refusal
from eventcore.errors import AmbiguousMove, UnknownMove
from eventcore.rules.at_once import legal_for
from eventcore.rules.game import AnyGame
from eventcore.rules.notation import local_text, parse_move, plain_words


def play_at(link: str, prompt: Prompt) -> int:
    """Plays until the player quits or the input ends, and returns the exit status."""
    try:
        with closing(Connection(link)) as table:
            table.open()
            return RemoteLoop(table, prompt).run()
    except Lost as error:
        raise BadInput(str(error)) from None


class RemoteLoop(Dialogue):
    def __init__(self, table: Connection, prompt: Prompt) -> None:
        super().__init__(prompt)
        self.table = table
        self._shown = table.history
        self._menu_at = ""
        self._has_been_told = False
        """The server has said in its own words what this seat just did."""
        self._typed_up_to = len(table.history.moves)
        """A pipe's lines have answered for the moves up to this one."""

    def run(self) -> int:
        if "look" in self.table.frame.can:
            raise BadInput(_("this game has secrets, so a terminal needs a seat's own link"))
        self.screen.begin(self._shown)
        while not self._has_quit:
            if status := self._attempt(self._ask):
                return status
        return 0

    def _seen(self) -> History:
        return self.table.history

    def _ask(self) -> None:
        table = self.table
        table.catch_up()
        self._show()
        question = table.frame.question if self.prompt.is_person else None
        is_asked = question and question.owner == table.seat
        label = _("Type yes or no: ") if is_asked else self._label(table.frame.mover)
        try:
            typed = self.prompt.ask(label, self._completions(), table.catch_up)
        except Outdated:
            return
        if typed is None:
            self._has_quit = True
        elif is_asked:
            self._change("agree" if words.is_yes(typed) else "decline")
        elif self.prompt.is_person or self._command_in(typed.strip()):
            self._obey(typed.strip())
        else:
            self._play_in_turn(typed)

    def _show(self) -> None:
        self._show_news()
        history, question = self.table.history, self.table.frame.question
        if question:
            asker, moves = history.names[question.asker], "; ".join(question.moves)
            self._tell(_("{name} asks to take back: {moves}", name=asker, moves=moves))
        elif "resume" in self.table.frame.can:
            offered = words.listed(each for each in self.table.frame.can if each in words.WORDS)
            self._tell(_("Press Enter to let the game go on, or type {words}.", words=offered))
        self._show_position(history, self._menu, self.table.frame.mover)

    def _show_news(self) -> None:
        """Each log that the server sends has hashes of its own, so moves are compared."""
        old, new, frame = self._shown, self.table.history, self.table.frame
        pairs = zip(old.moves, new.moves, strict=False)
        kept = sum(takewhile(bool, ((a.by, a.move) == (b.by, b.move) for a, b in pairs)))
        if old.result and not new.result and not kept:
            self.screen.begin(new)
        elif kept < len(old.moves) and not (new.result or self._has_been_told):
            self._tell(_("Moves were taken back."))
        for move in new.moves[len(old.moves) if new.result else kept :]:
            self.screen.added(new, move)
        self._has_been_told = False
        self._shown, self._typed_up_to = new, min(self._typed_up_to, len(new.moves))
        if frame.mover is None:
            self._menu = None
        elif not self._menu or self._menu_at != frame.position:
            game, state, self._menu_at = new.game, new.state, frame.position
            self._menu = Menu(game, state, legal_for(game, state, frame.mover))

    def _play_in_turn(self, typed: str) -> None:
        """A script may spell out formalities, as for `play LOG`, or leave them out."""
        self.table.catch_up()
        self._show_news()
        while not self._was_played_for_us(typed):
            try:
                if self._is_time_for(typed):
                    self._obey(typed)
                    return
                self._let_the_game_go_on()
            except Refusal as refusal:
                if refusal.rule != "stale-position":
                    raise
                self._wait_for_another(self._menu_at)
            self._show_news()

    def _is_time_for(self, typed: str) -> bool:
        """Whether to send it now, to be played or refused."""
        frame, history, menu = self.table.frame, self.table.history, self._menu
        if history.result or not frame.can:
            return True
        if not menu:
            return False
        if not isinstance(menu.choose(typed), str):
            return True
        if frame.mover == CHANCE:  # The draw may be another seat's to type.
            return not _is_a_move(history.game, typed)
        return not (len(menu.legal) == 1 and menu.legal[0] in menu.game.formalities)

    def _let_the_game_go_on(self) -> None:
        frame = self.table.frame
        if frame.trouble:
            raise BadInput(_("The game cannot go on. The host's terminal says why."))
        if self._menu and frame.mover != CHANCE:
            self._play(self._menu.legal[0])
        elif "resume" in frame.can:
            self._change("resume")
        else:
            self.table.wait()

    def _was_played_for_us(self, typed: str) -> bool:
        history = self.table.history
        for move in history.moves[self._typed_up_to :]:
            if move.how == "automatic" and move.by == (self.table.seat or move.by):
                self._typed_up_to = move.n
                texts = (move.move, local_text(history.game, move.move))
                if plain_words(typed) in map(plain_words, texts):
                    return True
        return False

    def _change(self, do: str, text: str = "") -> None:
        """The server's answer may come before the frame that shows it."""
        table, before = self.table, self.table.frame
        self._tell(answer := table.ask(do, text))
        self._has_been_told = bool(answer)
        if table.frame is before:
            table.wait()
        if do == "move":
            self._wait_for_another(before.position)

    def _wait_for_another(self, position: str) -> None:
        while self.table.frame.position == position:
            self.table.wait()

    def _tell(self, text: str) -> None:
        if text:
            self.screen.notice(text)

    def _play(self, move: Move | str) -> None:
        self._change("move", str(move))

    def _answer_no_menu(self, typed: str) -> None:
        if typed:
            self._play(typed)
        elif "resume" in self.table.frame.can:
            self._change("resume")

    def _resign(self) -> None:
        self._change("resign")

    def _on_hint(self) -> None:
        self.screen.hint(self.table.ask("hint").splitlines())

    def _on_undo(self) -> None:
        self._change("undo")

    def _on_redo(self) -> None:
        self._change("redo")

    def _on_note(self, text: str) -> None:
        self.table.ask("note", text)
        self._tell(_("Noted at move {n}.", n=len(self.table.history.moves)))

    def _on_rematch(self) -> None:
        self._change("rematch")

    def _on_amend(self, _text: str) -> None:
        raise Refusal("not-allowed", _("Only the host can amend a move, with `eventcore amend`."))


def _is_a_move(game: AnyGame, typed: str) -> bool:
    try:
        parse_move(game, (), typed)
    except UnknownMove:
        return False
    except AmbiguousMove:
        return True
    return True
