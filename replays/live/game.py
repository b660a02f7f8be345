"""All that a front end can ask of a game that people are playing. It prints nothing."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from eventcore import SPECTATOR, BadInput, Crashed, Endless, History, Match, Move, Refusal
from eventcore.log import remarks
from eventcore.log.records import (
    DeclaredResult,
    Handover,
    MoveRecord,
    Note,
    Played,
    Record,
    Redo,
    Reopened,
    Return,
    Undo,
)
from eventcore.log.sides import side_of
from eventcore.log.undo import return_to
from eventcore.play import amending, handover, reported, turns
from eventcore.play.amending import Amendment
from eventcore.play.endless import MAX_SAVED_MOVES, require_a_pause
from replays.catalogue import _
from replays.files.writer import LogFile
from replays.live.moving import play_each, play_formality, play_typed, play_what_follows
from replays.live.refusals import attempting, ways_to_correct, why_not_fork
from replays.live.request import ANYBODY, Request
from replays.live.resuming import take_commands, take_up
from replays.live.shared_log import SharedLog, Watcher
from replays.live.situation import Sides, Situation

if TYPE_CHECKING:
    from eventcore.coach.hints import Advice

T = TypeVar("T")


class LiveGame:
    """Each method is one request, which is saved whole or not at all. Any thread may make one."""

    def __init__(self, file: LogFile) -> None:
        self.path = file.path
        self._match = file.match
        self._log = SharedLog(file)
        self._log.watchers.append(self._hold_after_undo)
        self.is_held = self.history.redoable is not None
        """Whether `step` waits for `resume`.

        It waits after an undo, because a bot's move would make redo impossible. It also waits
        after a failure, which would only happen again.
        """
        self.sides = Sides()
        self._in_a_row = 0
        self._bots_lock = threading.Lock()

    @property
    def history(self) -> History:
        """What is on disk. It is replaced and never changed, so any thread can read it."""
        return self._log.history

    def watch(self, watcher: Watcher) -> None:
        self._log.watchers.append(watcher)

    def catch_up(self) -> bool:
        """Takes in what other programs have added, and says whether there was any."""
        return self._log.catch_up()

    def prepare_to_play(self, players: Sequence[str] = (), *, as_played: bool = False) -> None:
        """Refuses a log that cannot go on. `players` give external bots their commands again."""
        self._log.grant(ANYBODY, lambda match: self._prepare(match, players, as_played))

    def _prepare(self, match: Match, players: Sequence[str], as_played: bool) -> None:
        take_up(match, str(self.path), as_played=as_played)
        take_commands(match, players)

    def close(self) -> None:
        self._match.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    # What people ask for.

    def situation(self) -> Situation:
        """For a screen that everybody shares, as the person who is to move may see it now."""

        def look(match: Match) -> Situation:
            with match.watching("rules"):
                seat = turns.person_to_move(match.history) or SPECTATOR
                return Situation.of(match.history, seat, is_host=True, sides=self.sides)

        return self._log.grant(ANYBODY, look)

    def play(self, request: Request, move: Move | str) -> MoveRecord:
        with attempting(_("move")):
            return self._log.grant(request, lambda match: play_typed(match, request, move))

    def play_through(self, request: Request, move: Move | str) -> MoveRecord:
        """Plays a move, and saves the seeded draws and formalities after it in the same write."""

        def play(match: Match) -> MoveRecord:
            record = play_typed(match, request, move)
            play_what_follows(match)
            return record

        with attempting(_("move")):
            return self._log.grant(request, play)

    def play_all(
        self,
        request: Request,
        moves: Sequence[str],
        players: Sequence[str] = (),
        *,
        as_played: bool = False,
    ) -> None:
        """Plays all of the moves or none. `play_each` explains the one exception."""

        def play(match: Match) -> Refusal | None:
            self._prepare(match, players, as_played)
            return play_each(match, request, moves)

        with self._bots_lock, attempting(_("move")):
            if refusal := self._log.grant(request, play):
                raise refusal

    def undo(self, request: Request, to: int | None = None) -> Sequence[MoveRecord]:
        def undo(match: Match) -> Sequence[MoveRecord]:
            return match.undo(request.moves_kept(match.history, to), seat=request.seat)

        with attempting(_("undo")):
            return self._log.grant(request, undo)

    def redo(
        self, request: Request, line: int | None = None, reason: str = ""
    ) -> Sequence[MoveRecord]:
        """Restores what the last undo took back, or an abandoned line."""
        seat = request.seat
        if line is None:
            with attempting(_("redo")):
                return self._log.grant(request, lambda match: match.redo(seat=seat))
        with attempting(_("redo"), ways_to_correct(f"redo --line {line}", self.path)):
            return self._log.grant(
                request, lambda match: return_to(match.history, line, seat, reason)
            )

    def amend(
        self,
        request: Request,
        n: int | range,
        moves: Sequence[str],
        *,
        reason: str = "",
        drop_rest: bool = False,
        as_played: bool = False,
    ) -> Amendment:
        numbers = range(n, n + 1) if isinstance(n, int) else n

        def amend(match: Match) -> Amendment:
            take_up(match, str(self.path), as_played=as_played)
            first, last = (request.move_numbered(match.history, numbers[end]) for end in (0, -1))
            return amending.amend(
                match,
                range(first, last + 1),
                moves,
                seat=request.seat,
                reason=reason,
                drop_rest=drop_rest,
            )

        what = _("amend move {n}", n=numbers[0])
        if len(numbers) > 1:
            what = _("amend moves {n} to {last}", n=numbers[0], last=numbers[-1])
        with attempting(what, ways_to_correct("amend", self.path)):
            return self._log.grant(request, amend)

    def hint(self, request: Request) -> "list[Advice]":
        from eventcore.coach.hints import hint

        def advise(match: Match) -> "list[Advice]":
            return hint(match, request.mover_in(match))

        with attempting(_("have a hint")):
            return self._log.grant(request, advise)

    def note(self, request: Request, text: str, at: int | None = None) -> Note:
        def note(match: Match) -> Note:
            history, seat = match.history, request.seat
            for last in history.records[-1:]:
                if (
                    isinstance(last, Note)
                    and (last.text, last.at, at) == (text, history.position, None)
                    and (last.seat == seat or not history.game.has_secrets)
                ):
                    return last  # The same request again.
            if at is None:
                return remarks.note(history, text, seat=seat)
            (history if request.counts_unseen else side_of(history, seat)).require_position(at)
            return remarks.note(history, text, request.numbering(history).in_whole(at), seat)

        with attempting(_("add a note")):
            return self._log.grant(request, note)

    def resign(self, request: Request) -> DeclaredResult:
        """Gives up for the request's seat, or else for the person who is to move."""
        with attempting(_("give up")):
            return self._log.grant(
                request, lambda match: reported.resign(match.history, request.seat)
            )

    def hand_over(self, request: Request) -> Handover:
        """Gives up as `resign` does, but a bot takes the seat and the others play on."""
        with attempting(_("leave your seat to a bot")):
            return self._log.grant(
                request, lambda match: handover.hand_over(match.history, request.seat)
            )

    def declare(self, said: reported.Said, reason: str = "") -> DeclaredResult | Reopened:
        return self._log.grant(ANYBODY, lambda match: reported.declare(match.history, said, reason))

    def render(self, drawing: Callable[[], T]) -> T:
        """Runs a game's drawing code. If that fails, it records and raises the crash."""
        try:
            return drawing()
        except Exception as error:
            self.record_crash(crashed := Crashed("drawing", error))
            raise crashed from error

    def record_crash(self, crashed: Crashed) -> None:
        self._log.grant(ANYBODY, lambda match: match.record_crash(crashed))

    # The moves that no person makes.

    def step(self, *, formalities: bool = False) -> MoveRecord | DeclaredResult | None:
        """Makes a seeded draw or a bot's move or, if asked, a formality. None if there is none."""

        def step(match: Match) -> MoveRecord | DeclaredResult | None:
            if self.is_held:
                return None
            if self._in_a_row >= MAX_SAVED_MOVES:
                require_a_pause(match.history, self._in_a_row)
            return match.step() or (play_formality(match) if formalities else None)

        try:
            with self._bots_lock:
                record = self._log.grant(ANYBODY, step)
                self._in_a_row = self._in_a_row + 1 if record else 0
                return record
        except (Crashed, BadInput, Endless):
            self.is_held, self._in_a_row = True, 0
            raise

    def resume(self) -> None:
        self.is_held = False

    def _hold_after_undo(self, news: Sequence[Record]) -> None:
        if not news or any(isinstance(record, Played | Undo | Redo | Return) for record in news):
            self.is_held = self.history.redoable is not None

    # Playing again.

    def rematch(self, path: Path, warn: Callable[[str], object]) -> Self:
        """A new game at the same table, in a new log."""
        if not self.history.result:
            raise Refusal("unfinished", _("A rematch comes after the game is over."))
        return self._sequel(self._match.rematch(), path, warn)

    def fork(self, n: int, path: Path, warn: Callable[[str], object]) -> Self:
        """A copy of the first `n` moves, in a new log. It waits for `resume`."""
        from replays.debug.fork import fork

        with attempting(_("fork this game")):
            if refusal := why_not_fork(self.history):
                raise refusal
        copy = self._sequel(Match(fork(self.history, n)), path, warn)
        copy.is_held = True
        return copy

    def fork_to_try(self, n: int, move: str, path: Path, warn: Callable[[str], object]) -> Self:
        """A copy of a finished game, in a new log, with another move `n`. It waits for `resume`."""
        from replays.debug.fork import fork_to_try

        if not self.history.result:
            raise Refusal("unfinished", _("Another move can be tried after the game is over."))
        with attempting(_("try that move")):
            match = fork_to_try(self.history, n, move)
        fork = self._sequel(match, path, warn)
        fork.is_held = True
        return fork

    def _sequel(self, match: Match, path: Path, warn: Callable[[str], object]) -> Self:
        """Starts the new log, unless the command of one of its external bots is missing."""
        match.commands.update(self._match.commands)
        try:
            take_commands(match, ())
        except BadInput as missing:
            raise Refusal("no-command", str(missing)) from None
        return type(self)(LogFile.create(path, match, warn))
