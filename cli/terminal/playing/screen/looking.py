"""Stepping through the game, in `replay` or in the middle of `play`."""

from collections.abc import Iterable
from typing import Final

from rich.text import Text

from cli.catalogue import _
from cli.terminal.playing.screen import telling
from cli.terminal.playing.screen.asking import Agreeing, Noting, Watching
from cli.terminal.playing.screen.choosing import Amending, Playing
from cli.terminal.playing.screen.reading import Reading
from cli.terminal.playing.screen.view import Keys, Mode, View, key_list
from cli.terminal.playing.tables.table import Order
from eventcore import Refusal
from eventcore.log.records import MoveRecord
from eventcore.log.sides import seen_legal
from eventcore.play.amending import may_amend
from eventcore.present import narration, story
from eventcore.safe_text import printable

FIRST_PACE: Final = 0.6
ACTIONS: Final = {"z": "undo", "a": "amend", "m": "note", "f": "fork", "r": "redo"}


class Looking(Mode):
    def __init__(self, view: View, n: int) -> None:
        super().__init__(view)
        self._n = n
        self._digits = ""
        self.is_playing = False
        self.pace = FIRST_PACE

    @property
    def past(self) -> int:
        return min(max(self._n, 0), self.view.last)

    def press(self, key: str) -> Mode | Order | None:
        view, n = self.view, self.past
        digits, self._digits = self._digits, ""
        was_playing, self.is_playing = self.is_playing, self.is_playing and key in {*"+=-uc"}
        match key:
            case "q" | "c-d":
                return Order("quit")
            case "escape":
                return None if digits else Order("quit") if view.is_replay else Playing(view)
            case "?":
                return Order("help")
            case "enter" if not digits:
                return Reading(view, self, lambda width: telling.whole_turn(view, n, width))
            case "tab":
                view.is_story_open = not view.is_story_open
            case "u":
                view.shows_undone = not view.shows_undone
            case "c":
                view.shows_changes = not view.shows_changes
            case "w":
                return Watching(view, self)
            case " ":
                self.is_playing = not was_playing
                self._n = 0 if self.is_playing and n == view.last else n
            case "+" | "=" | "-":
                self.pace = min(5, max(0.05, self.pace * (1.5 if key == "-" else 1 / 1.5)))
            case "backspace":
                self._digits = digits[:-1]
            case _ if key.isascii() and key.isdigit():
                self._digits = (digits + key)[:9]
            case _ if key in ACTIONS:
                return self._act(ACTIONS[key], digits)
            case _ if (to := self._destination(key, digits)) is not None:
                # A jump stays even at the present, where there may be a line to return to.
                self._n = to
                return None if digits or key == "n" else self._go_to(to)
        return None

    def tick(self) -> Mode | None:
        """The next step of playing by itself."""
        arrived = self._go_to(self._next(1))
        self.is_playing = self.past < self.view.last
        return arrived

    def _go_to(self, n: int) -> Mode | None:
        """A game that is being played goes on at its last position."""
        self._n = n
        return Playing(self.view) if n >= self.view.last and not self.view.is_replay else None

    def _destination(self, key: str, digits: str) -> int | None:
        view, n = self.view, self.past
        match key:
            case "right" | "l":
                return self._next(1)
            case "left" | "h":
                return self._next(-1)
            case "down" | "j":
                return story.end_of(view.history, n + 1) if n < view.last else n
            case "up" | "k":
                return story.start_of(view.history, n) - 1 if n else 0
            case "home":
                return 0
            case "end":
                return view.last
            case "n":
                return min((mark for mark in self._marks() if mark > n), default=n)
            case "p" | "N":
                return max((mark for mark in self._marks() if mark < n), default=n)
            case "enter" | "g" if digits:
                return int(digits)
            case "t" if digits:
                starts = view.index.turn_starts
                return starts[min(max(int(digits), 1), len(starts)) - 1]
        return None

    def _next(self, step: int) -> int:
        """A run of draws that the game does not tell of, such as a deal, is one step."""
        history, n = self.view.history, self.past + step
        while 0 < n < self.view.last and all(
            move.by == "chance" and narration.is_untold(history, move)
            for move in history.moves[n - 1 : n + 1]
        ):
            n += step
        return n

    def _marks(self) -> Iterable[int]:
        """Where `n` and `p` stop: at a watched field's changes, or else at notes and branches."""
        view = self.view
        return view.watch.changes if view.watch else [*view.index.remarks, *view.index.undone]

    def _offered(self) -> dict[str, str]:
        """The actions that make sense here, with what to call them."""
        view, n = self.view, self.past
        names = {
            "undo": _("undo to here") if n < view.last else "",
            "amend": _("amend") if self._last_choice() else "",
            "note": _("note"),
            "fork": _("fork"),
        }
        offered = {word: name for word, name in names.items() if name and word in view.sight.can}
        if "return" in view.sight.can and (lines := view.index.undone.get(n)):
            offered["redo"] = _("return to line {number}", number=lines[-1][0])
        return offered

    def _act(self, word: str, digits: str) -> Mode:
        view, n = self.view, self.past
        if word == "amend" and not self._last_choice():
            raise Refusal("not-typed", _("Up to here, this turn has no choice of yours to amend."))
        if word not in self._offered():
            raise Refusal("not-allowed", _("That cannot be done here."))
        match word:
            case "note":
                return Noting(view, self)
            case "amend" if choice := self._last_choice():
                return Amending(view, choice, self)
            case "undo":
                question = _.plural(
                    "Take back the move after this one?",
                    "Take back the {n} moves after this one?",
                    view.last - n,
                )
            case "fork":
                question = _("Play on from here in a copy of the game?")
            case _:
                n = int(digits) if digits else view.index.undone[n][-1][0]
                question = _("Return to abandoned line {number}?", number=n)
        return Agreeing(view, self, question, Order(word, n=n))

    def _last_choice(self) -> MoveRecord | None:
        """The move to amend. A turn ends with draws and formalities, which nobody chose."""
        history, n = self.view.history, self.past
        turn = history.moves[story.start_of(history, n) - 1 : n] if n else ()
        side = history.header.side
        for move in reversed(turn):
            is_known = side in (None, move.mover) or move.by == "chance"
            is_theirs = is_known and may_amend(history, move.by, side or None)
            if move.how == "typed" and is_theirs and len(seen_legal(history, move.n - 1)) != 1:
                return move
        return None

    def label(self) -> Text:
        if self._digits:
            return Text(
                _("Go to {digits}: Enter for that move, t for that turn", digits=self._digits)
            )
        if watch := self.view.watch:
            told = _.plural(
                "Watching {field}, which {n} move changed.  n/p: next or previous change",
                "Watching {field}, which {n} moves changed.  n/p: next or previous change",
                len(watch.changes),
                field=printable(watch.field),
            )
            return Text(told)
        offered = self._offered()
        actions = [(key, offered[word]) for key, word in ACTIONS.items() if word in offered]
        return key_list([*actions, (_("Enter"), _("open the turn"))], 200)

    def keys(self) -> Keys:
        leave = ("q", _("quit")) if self.view.is_replay else ("Esc", _("back to the game"))
        return [
            ("←→", _("a move")),
            ("↑↓", _("a turn")),
            leave,
            ("?", _("help")),
            (_("Space"), _("pause") if self.is_playing else _("autoplay")),
            ("n p", _("notes")),
            ("u", _("undone")),
            ("c", _("changes")),
            ("w", _("watch")),
        ]
