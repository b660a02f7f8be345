"""A game being played. A match turns moves into sealed records, in memory."""

from collections.abc import Mapping, Sequence
from copy import copy
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn, Self

from eventcore.errors import Forfeit, Refusal, UnknownMove
from eventcore.log import remarks, undo
from eventcore.log.crash import Blame, Crashed
from eventcore.log.header import new_header, now
from eventcore.log.history import History
from eventcore.log.records import (
    ChanceMode,
    DeclaredResult,
    How,
    MoveRecord,
    Note,
    Played,
    Player,
    Stage,
    UndoPolicy,
)
from eventcore.log.renamed import next_draw
from eventcore.log.sides import Side, require_whole
from eventcore.play import endless, turns
from eventcore.play.naming import game_called
from eventcore.play.players import Entrant, parse_entrants
from eventcore.play.seated import SeatedBots, safe_to_hand_out
from eventcore.play.setup import load_game
from eventcore.play.step import Step, checked_step, listed_step
from eventcore.rules.at_once import AtOnce
from eventcore.rules.game import AnyGame
from eventcore.rules.notation import own_move, parse_move, seat_and_move
from eventcore.rules.settings.reading import read_components
from eventcore.rules.values import CHANCE, Move, Result
from eventcore.translation import _


class Match:
    """Plays the moves of people, bots and chance, and adds them to a `History`.

    A call that raises `Refusal` adds nothing. One that raises `Crashed` adds a crash record, and
    leaves the position as it was. If external bots play, use a `with` block or call `close`.
    """

    def __init__(self, history: History, commands: Mapping[str, str] | None = None) -> None:
        """`commands` gives each external bot's command by its player's name."""
        self.commands = dict(commands or {})
        self._bots = SeatedBots(self.commands)
        self._last_step: Step | None = None
        self._last_crash: Crashed | None = None
        self.go_on_from(history)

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

    def go_on_from(self, history: History) -> None:
        """Takes another history of the same game in place of its own. The bots stay seated."""
        self.history = history
        self.game: AnyGame = history.game
        self._sides: dict[int, Side] = {}

    def draft(self) -> Self:
        """A match to try moves on, with the same bots. This one stays as it is."""
        other = copy(self)
        other.go_on_from(self.history.copy())
        return other

    def close(self) -> None:
        self._bots.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    # Where the game stands.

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
        """All who may move now. They are several where seats move at once."""
        return turns.waiting(self.history)

    @property
    def waits_for_person(self) -> bool:
        return turns.person_to_move(self.history) is not None

    @property
    def legal(self) -> Sequence[Move]:
        return () if (mover := self.to_move) is None else self.legal_for(mover)

    def legal_for(self, seat: int) -> Sequence[Move]:
        with self.watching("rules"):
            legal = self.game.legal_for(self.state, seat) if seat in self.waiting else ()
        return safe_to_hand_out(legal)

    def side(self, seat: int) -> History:
        """The game as a seat, or a `SPECTATOR`, has seen it."""
        if not self.game.has_secrets:
            return self.history
        with self.watching("rules"):
            if seat not in self._sides:
                self._sides[seat] = Side(self.history, seat)
            return self._sides[seat].of(self.history)

    # People's moves.

    def play(self, move: Move | str, how: How = "typed", *, seat: int | None = None) -> MoveRecord:
        """Plays a person's move or a manual draw. Text is read as forgivingly as at the prompt.

        Where several move at once, `seat` says whose it is, as does a text such as `2: bid 5`.
        """
        if isinstance(move, str) and seat is None and isinstance(self.game, AtOnce):
            seat, move = seat_and_move(move)
        return self.play_as(how, move, turns.person_for(self.history, seat))

    def play_as(self, how: How, move: Move | str, mover: int) -> MoveRecord:
        """Plays a move for anybody who is waiting, even a bot, as when a game is played again."""
        turns.require_unfinished(self.history)
        game, state, legal = self.game, self.state, self.legal_for(mover)
        with self.watching("rules"):
            move = _read(game, legal, move)
            is_listed = move in legal
            if mover and game.has_secrets and not is_listed:
                _refuse_from(self.side(mover), mover, move)
            source = game.odds(state).source if mover == CHANCE else None
            step = (listed_step if is_listed else checked_step)(game, state, move, mover)
        return self._record(mover, how, move, step, source)

    def undo(self, to: int | None = None, *, seat: int | None = None) -> Sequence[MoveRecord]:
        """Takes back and returns the last typed move and what followed, or all after move `to`."""
        return undo.take_back(self.history, undo.moves_kept(self.history, to, seat))

    def redo(self, *, seat: int | None = None) -> Sequence[MoveRecord]:
        """Restores exactly the moves that the last undo took back, and returns them."""
        return undo.redo(self.history, seat)

    def note(self, text: str, at: int | None = None) -> Note:
        """Marks the position after move `at`, by default the present one."""
        return remarks.note(self.history, text, at)

    # The moves of bots and of seeded chance.

    def step(self) -> MoveRecord | DeclaredResult | None:
        """Makes one seeded draw or bot's move, or returns None when there is none to make."""
        with self.watching("rules"):
            return self._step()

    def advance(self) -> None:
        """Makes seeded draws and bots' moves until a person must move or the game is over.

        It raises `Endless` after `MAX_MOVES` of them. They stand, and another call goes on.
        """
        with self.watching("rules"):
            for _move in range(endless.MAX_MOVES):
                if not self._step():
                    return
        endless.require_a_pause(self.history, endless.MAX_MOVES)

    def _step(self) -> MoveRecord | DeclaredResult | None:
        history, game, source = self.history, self.game, None
        if (mover := turns.program_to_move(history)) is None:
            return None
        state, seed = history.state, history.header.seed
        if mover == CHANCE:
            odds = game.odds(state)
            source = odds.source
            move = next_draw(history, odds)
        else:
            player, seen = history.players[mover - 1], self.side(mover)
            try:
                move = self._bots.ask(player, seen, mover, self._legal_in(seen.state, mover), seed)
            except Forfeit as forfeit:
                reason = str(forfeit)[: remarks.MAX_NOTE]
                return remarks.give_up(history, [mover], "forfeit", reason)
        step = listed_step(game, state, move, mover)
        return self._record(mover, "bot" if mover else "seeded", move, step, source)

    def _legal_in(self, state: Any, seat: int) -> Sequence[Move]:
        """Listing moves is much of a move's cost, and the last step has usually done it."""
        last = self._last_step
        if last and last.state is state and seat == self.game.to_move(state):
            return last.legal
        return self.game.legal_for(state, seat)

    # Keeping the record.

    def _record(
        self, mover: int, how: How, move: Move, step: Step, source: str | None
    ) -> MoveRecord:
        history, self._last_step = self.history, step
        require_whole(history)
        if history.rules != self.game.rules_version:
            remarks.take_up_todays_rules(history)
        n = len(history.moves) + 1
        played = Played(mover or "chance", step.events, how, str(move), n, source, time=now())
        return history.append(played, step.state)

    def watching(self, stage: Stage, bot: Player | None = None) -> Blame:
        """Records what a game's or a bot's code raises in the block, and raises it as `Crashed`."""
        return Blame(stage, bot, self.record_crash)

    def record_crash(self, crashed: Crashed) -> Crashed:
        if crashed is not self._last_crash:  # Nested blocks see the same crash go by.
            self._last_crash = crashed
            self.history.append(crashed.record(self.game, self.history.position))
        return crashed


def _read(game: AnyGame, legal: Sequence[Move], move: Move | str) -> Move:
    if isinstance(move, str):
        return parse_move(game, legal, move)
    if known := own_move(game, legal, move):
        return known
    raise UnknownMove("unknown-move", _.later("'{text}' is not a move", text=repr(move)))


def _refuse_from(side: History, seat: int, move: Move) -> NoReturn:
    """The reason comes from what the seat has seen, so that trying a move finds nothing out."""
    try:
        side.game.decide_for(side.state, seat, move)
    except Refusal:
        raise
    except Exception:  # The rules may need what this side has not seen.
        pass
    raise Refusal("not-legal", _.later("that cannot be played now"))
