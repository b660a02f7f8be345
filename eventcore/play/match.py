"""A game being played: it turns moves, undos and remarks into sealed records, in memory."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from os import PathLike
from pathlib import Path
from typing import Any, Final, NoReturn, Self

from eventcore.errors import BadInput, Forfeit, Refusal, UnknownMove
from eventcore.language import _
from eventcore.log.abandoned import abandoned_line
from eventcore.log.crash import Blame, Crashed, step_with_legal
from eventcore.log.header import new_header, now
from eventcore.log.history import History
from eventcore.log.records import (
    Cause,
    ChanceMode,
    DeclaredResult,
    Hint,
    How,
    MoveRecord,
    Note,
    Played,
    Player,
    Redo,
    Return,
    RulesChanged,
    Stage,
    Undo,
    UndoPolicy,
)
from eventcore.log.sides import Side, require_whole
from eventcore.log.undo import check_own, moves_kept, require_no_declared_result
from eventcore.play.endless import MAX_MOVES, endless
from eventcore.play.naming import game_called
from eventcore.play.players import Entrant, parse_entrants
from eventcore.play.seated import SeatedBots, safe_to_hand_out
from eventcore.play.setup import load_game
from eventcore.rules import chance
from eventcore.rules.at_once import AtOnce, decide_for, legal_for, waiting_in
from eventcore.rules.game import AnyGame
from eventcore.rules.notation import own_move, parse_move, seat_and_move
from eventcore.rules.rules import has_secrets
from eventcore.rules.settings import read_components
from eventcore.rules.values import CHANCE, Event, Move, Result
from eventcore.text import storable

MAX_NOTE: Final = 10_000


class Match:
    """Adds to a `History`. A call that raises `Refusal` adds nothing.

    A call that raises `Crashed` adds a crash record and leaves the position as it was.
    Use it in a `with` block, or call `close`, when external bots play.
    """

    def __init__(self, history: History, commands: Mapping[str, str] | None = None) -> None:
        """`commands` gives each external bot's command by its player's name."""
        self.commands = dict(commands or {})
        self._bots = SeatedBots(self.commands)
        self._last_crash: Crashed | None = None
        self.go_on_from(history)

    def go_on_from(self, history: History) -> None:
        """Takes another history of the same game in place of its own. The bots stay seated."""
        self.history = history
        self.game: AnyGame = history.game
        self._draws = Counter(move.source for move in history.moves)
        self._sides: dict[int, Side] = {}
        self._people = {*filter(self._is_person, (CHANCE, *self.game.seats))}

    def draft(self) -> Self:
        """A match to try moves on, with the same bots. This one stays as it is."""
        other = copy(self)
        other.history, other._draws = self.history.copy(), self._draws.copy()
        other._sides = {}
        return other

    @classmethod
    def start(
        cls,
        game: str,
        players: Sequence[str],
        *,
        seed: str | int | None = None,
        options: Mapping[str, Any] | None = None,
        components: str | PathLike[str] | Mapping[str, Any] | None = None,
        chance: ChanceMode = "seeded",
        undo: UndoPolicy | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> Self:
        """A new game. `players` are written as on the command line: `Ana`, `bot:greedy`."""
        entrants = parse_entrants(players)
        if isinstance(components, str | PathLike):
            components = (
                read_components(game_called(game), Path(components)) if components else None
            )
        rules = load_game(game, len(entrants), options, components)
        return cls.seat(rules, entrants, seed=seed, chance=chance, undo=undo, tags=tags)

    @classmethod
    def seat(cls, game: AnyGame, entrants: Sequence[Entrant], **header: Any) -> Self:
        """A new game from parts that are already checked. `header` goes to `new_header`."""
        history = History(game, new_header(game, [each.player for each in entrants], **header))
        history.state_at(0)  # A set-up that cannot be read back is refused here.
        return cls(history, {each.player.name: each.command for each in entrants if each.command})

    def rematch(self) -> Self:
        """A new game for the same table, with new luck."""
        old = self.history.header
        header = new_header(
            self.game, old.players, chance=old.chance, undo=old.undo, hints=old.hints, tags=old.tags
        )
        return type(self)(History(self.game, header), self.commands)

    @property
    def state(self) -> Any:
        return self.history.state

    @property
    def result(self) -> Result | None:
        return self.history.result

    @property
    def to_move(self) -> int | None:
        """A seat, `CHANCE`, or None once the game is over."""
        return None if self.result else self.game.to_move(self.state)

    @property
    def waiting(self) -> Sequence[int]:
        """All who may move now: several where they move at once, and none once it is over."""
        return () if self.result else tuple(waiting_in(self.game, self.state))

    @property
    def legal(self) -> Sequence[Move]:
        return () if (mover := self.to_move) is None else self.legal_for(mover)

    def legal_for(self, seat: int) -> Sequence[Move]:
        with self.watching("rules"):
            return (
                safe_to_hand_out(legal_for(self.game, self.state, seat))
                if seat in self.waiting
                else ()
            )

    def side(self, seat: int) -> History:
        """The game as a seat, or a `SPECTATOR`, has seen it."""
        if not has_secrets(self.game):
            return self.history
        with self.watching("rules"):
            if seat not in self._sides:
                self._sides[seat] = Side(self.history, seat)
            return self._sides[seat].of(self.history)

    @property
    def person_to_move(self) -> int | None:
        """The first of those waiting whose move must be typed: a seat, or `CHANCE` if manual."""
        return next(filter(self._is_person, self.waiting), None)

    @property
    def waits_for_person(self) -> bool:
        return self.person_to_move is not None

    def _is_person(self, mover: int) -> bool:
        header = self.history.header
        if mover == CHANCE:
            return header.chance == "manual"
        return header.players[mover - 1].kind == "person"

    def play(self, move: Move | str, how: How = "typed", *, seat: int | None = None) -> MoveRecord:
        """Plays one move for whoever is to move. Text is read as forgivingly as at the prompt.

        Where several move at once, `seat` says whose it is, as does a text such as `2: bid 5`.
        """
        self._require_unfinished()
        if isinstance(move, str) and seat is None and isinstance(self.game, AtOnce):
            seat, move = seat_and_move(move)
        mover = self.person_to_move if seat is None else seat
        is_waited_for = mover in self.waiting
        if mover and not is_waited_for:
            raise Refusal("not-your-move", _.later("it is not your move"))
        if mover is None or not (is_waited_for and self._is_person(mover)):
            raise Refusal("not-your-move", _.later("it is not a person's move"))
        return self.play_as(how, move, mover)

    def play_as(self, how: How, move: Move | str, mover: int) -> MoveRecord:
        """Plays a move for one who is waiting, person or not, as when it was made before."""
        self._require_unfinished()
        game, state, legal = self.game, self.state, self.legal_for(mover)
        with self.watching("rules"):
            move = self._known(move, legal)
            if mover and has_secrets(game) and move not in legal:
                _refuse_from(self.side(mover), mover, move)
            source = game.odds(state).source if mover == CHANCE else None
            events, after, _next = step_with_legal(
                game, state, move, mover, is_listed=move in legal
            )
        return self._record(mover, how, move, events, after, source)

    def _known(self, move: Move | str, legal: Sequence[Move]) -> Move:
        if isinstance(move, str):
            return parse_move(self.game, legal, move)
        if known := own_move(self.game, legal, move):
            return known
        raise UnknownMove("unknown-move", _.later("'{text}' is not a move", text=repr(move)))

    def step(self) -> MoveRecord | DeclaredResult | None:
        """Makes one seeded draw or bot's move, or returns None when there is none to make."""
        return self.step_on(1)

    def step_on(self, most: int) -> MoveRecord | DeclaredResult | None:
        """Makes up to so many steps, and returns the last, or None if it had to stop short."""
        history, game, ask, record = self.history, self.game, self._bots.ask, None
        if history.result:
            return None
        state, seed, people = history.state, history.header.seed, self._people
        # Each step's checks list the next moves. They serve a seat that sees all, and moves alone.
        is_plain = not has_secrets(game) and not isinstance(game, AtOnce)
        legal: Sequence[Move] | None = None
        for _step in range(most):
            if record and history.result:
                return None
            try:
                if (mover := game.to_move(state)) in people:
                    bots = (seat for seat in waiting_in(game, state) if not self._is_person(seat))
                    if not (mover := next(bots, 0)):
                        return None
                if mover == CHANCE:
                    odds = game.odds(state)
                    source: str | None = odds.source
                    move = chance.draw(odds, seed, self._draws[source])
                else:
                    seen = history if is_plain else self.side(mover)
                    if legal is None or not is_plain:
                        legal = legal_for(game, seen.state, mover)
                    source, move = None, ask(seen, mover, legal, seed, self.record_crash)
                seat = None if is_plain else mover  # It is quicker not to name the only mover.
                events, after, legal = step_with_legal(game, state, move, seat, is_listed=True)
            except Forfeit as forfeit:
                return self.give_up([mover], "forfeit", str(forfeit)[:MAX_NOTE])
            except Exception:
                with self.watching("rules"):  # Not around it all: that would slow every step.
                    raise
            record = self._record(mover, "bot" if mover else "seeded", move, events, after, source)
            if (state := history.state) is not after:
                legal = None
        return record

    def _record(
        self,
        mover: int,
        how: How,
        move: Move,
        events: tuple[Event, ...],
        after: Any,
        source: str | None,
    ) -> MoveRecord:
        require_whole(history := self.history)
        if history.rules != self.game.rules_version:
            self.take_up_todays_rules()
        n = len(history.moves) + 1
        record = Played(mover or "chance", events, how, str(move), n, source, time=now())
        try:
            record = history.append(record, after)
        except BadInput:
            _require_listed(self.game, events)
            raise
        if source is not None:
            self._draws[source] += 1
        return record

    def take_up_todays_rules(self, *, as_played: bool = False) -> None:
        """Records that what follows is played by them."""
        history, today = self.history, self.game.rules_version
        if history.rules > today:
            raise BadInput(
                _(
                    "this game needs newer rules: version {rules}, not {today}",
                    rules=history.rules,
                    today=today,
                )
            )
        history.append(RulesChanged(history.position, today, as_played, time=now()))

    def advance(self) -> None:
        """Goes on through seeded draws and bots' moves until a person must move or it is over.

        Raises `Endless` after `MAX_MOVES` of them. They stand, and another call goes on.
        """
        if all(self.step() for _step in range(MAX_MOVES)):
            self.require_a_pause(MAX_MOVES)

    def require_a_pause(self, steps: int) -> None:
        """Raises `Endless` if, after so many steps in a row, there is yet another to make."""
        if not all(map(self._is_person, self.waiting)):
            raise endless(steps)

    def undo(self, to: int | None = None, *, seat: int | None = None) -> Sequence[MoveRecord]:
        """Takes back and returns the last typed move and what followed, or all after move `to`."""
        return self.take_back(moves_kept(self.history, to, seat))

    def take_back(self, kept: int, follows: int = 0, reason: str = "") -> Sequence[MoveRecord]:
        """An undo that the caller has checked."""
        moves = self.history.moves[kept:]
        draws = sum(move.by == "chance" for move in moves)
        self.history.append(Undo(self.history.hash_at(kept), draws, follows, reason, time=now()))
        self._draws.subtract(move.source for move in moves)
        return moves

    def return_to(
        self, number: int, *, seat: int | None = None, reason: str = ""
    ) -> Sequence[MoveRecord]:
        """Makes an abandoned line stand again, and returns its moves.

        An organiser's `reason` goes past the undo policy.
        """
        history, line = self.history, abandoned_line(self.history, number)
        reason, kept = storable(reason.strip(), _.later("the reason"), MAX_NOTE), line[0].n - 1
        require_no_declared_result(history)
        leaving = history.moves[kept:]
        if leaving and not reason:
            moves_kept(history, kept, seat)
        check_own(history, [*leaving, *line], seat)
        if leaving and reason:
            self.take_back(kept, follows=1, reason=reason)
        history.append(Return(line[-1].hash, time=now()))
        self.go_on_from(history)
        return line

    def redo(self, *, seat: int | None = None) -> Sequence[MoveRecord]:
        """Restores exactly the moves that the last undo took back, and returns them."""
        require_no_declared_result(self.history)
        if not self.history.redoable:
            raise Refusal("nothing-to-redo", _.later("there is nothing to redo"))
        undo, moves = self.history.redoable
        check_own(self.history, moves, seat)
        self.history.append(Redo(undo.hash, time=now()))
        self._draws.update(move.source for move in moves)
        return moves

    def note(self, text: str, at: int | None = None) -> Note:
        """Marks the position after move `at`, by default the present one."""
        if not storable(text, _.later("the note"), MAX_NOTE).strip():
            raise BadInput(_("a note needs some text"))
        if at is not None:
            self.history.require_position(at)
        position = self.history.position if at is None else self.history.hash_at(at)
        return self.history.append(Note(position, text, time=now()))

    def record_hint(self, seat: int, moves: Sequence[Move]) -> Hint:
        return self.history.append(
            Hint(self.history.position, seat, tuple(map(str, moves)), time=now())
        )

    def resign(self, seat: int | None = None) -> DeclaredResult:
        """Gives up for `seat`, or for the person who is to move."""
        self._require_unfinished()
        seat = seat or self.person_to_move
        if not seat or not self._is_person(seat):
            raise Refusal("not-your-move", _.later("it is not your move"))
        return self.give_up([seat])

    def give_up(
        self, seats: Sequence[int], cause: Cause = "resignation", reason: str = ""
    ) -> DeclaredResult:
        """Ends the game against `seats`. The others win, unless they were all on one side."""
        others = tuple(each for each in self.game.seats if each not in seats)
        lost_together = self.game.cooperative or not others
        result = Result("nobody") if lost_together else Result("win", others)
        return self.declare(result, cause, reason, seats[0] if len(seats) == 1 else None)

    def declare(
        self, result: Result, cause: Cause, reason: str, seat: int | None = None
    ) -> DeclaredResult:
        """Records a result from outside the rules. It replaces any earlier result."""
        reason = storable(reason, _.later("the reason"), MAX_NOTE)
        here, kind, winners = self.history.position, result.kind, result.winners
        return self.history.append(
            DeclaredResult(here, kind, winners, cause, reason, seat, result.scores, time=now())
        )

    def watching(self, stage: Stage, bot: Player | None = None) -> Blame:
        """Records what a game's or a bot's code raises in the block, and raises it as `Crashed`."""
        return Blame(stage, bot, self.record_crash)

    def record_crash(self, crashed: Crashed) -> Crashed:
        # Nested blocks see the same crash go by.
        if crashed is not self._last_crash:
            self._last_crash = crashed
            self.history.append(crashed.record(self.game, self.history.position))
        return crashed

    def close(self) -> None:
        self._bots.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _require_unfinished(self) -> None:
        if self.result:
            raise Refusal("game-over", _.later("the game is over"))


def _refuse_from(side: History, seat: int, move: Move) -> NoReturn:
    """The reason comes from what the seat has seen, so that trying a move finds nothing out."""
    try:
        decide_for(side.game, side.state, seat, move)
    except Refusal:
        raise
    except Exception:
        pass
    raise Refusal("not-legal", _.later("that cannot be played now"))


def _require_listed(game: AnyGame, events: Sequence[Event]) -> None:
    for event in events:
        if type(event) not in (*game.event_types, Result):
            raise BadInput(
                _(
                    "a log cannot hold this move: {kind} is missing from the `event_types` "
                    "of {name}",
                    kind=type(event).__name__,
                    name=game.name,
                )
            )
