"""Reads the moves that an older version wrote with other words, and keeps its order of draws."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, Final

from msgspec.structs import replace

from eventcore.log.history import History
from eventcore.log.older import Unreadable, has_older_texts
from eventcore.log.records import Crash, Header, Hint, MoveRecord, Played, Record
from eventcore.rules import chance
from eventcore.rules.game import AnyGame
from eventcore.rules.notation import seat_and_move
from eventcore.rules.values import Move, Odds, left_out
from eventcore.translation import _

NONE: Final = "None"
"""Version 1 of eventcore wrote this for an optional field that was left out, or a missing tag."""


class Wording:
    """How one version of a game's rules wrote its moves."""

    def __init__(self, game: AnyGame, rules: int) -> None:
        self._game, self._rules = game, rules
        self.is_renamed = has_older_texts(game) and rules < game.rules_version
        self._moves: dict[str, list[Move]] | None = None

    def text(self, move: Move) -> str:
        if not self.is_renamed:
            return str(move)
        try:
            return self._game.older_text(move, self._rules) or str(move)
        except Exception as error:
            raise Unreadable(
                _("the move '{move}': `older_text` fails ({error!r})", move=move, error=error)
            ) from error

    def in_full(self, move: Move) -> str:
        """With every field. Outcomes are sorted by this, so a seed's draws never change."""
        return self.text(move) + left_out(move)

    def without_tag(self, move: Move) -> str:
        return " ".join([NONE, *self.in_full(move).split()[1:]])

    def moves_written(self, text: str) -> Sequence[Move]:
        """The moves that may have been stored with this text. Without a tag they can be several."""
        if self._moves is None:
            moves = defaultdict(list)
            for move in self._game.moves_by_text.values():
                for each in self._texts(move):
                    moves[each].append(move)
            self._moves = moves
        return self._moves.get(text) or self._parsed(text)

    def _texts(self, move: Move) -> set[str]:
        return {self.text(move), self.in_full(move), self.without_tag(move)}

    def _parsed(self, text: str) -> Sequence[Move]:
        """A move that is not listed is read by the game's parser, which must know the old words."""
        short = text
        while short.endswith(f" {NONE}"):
            short = short.removesuffix(f" {NONE}")
        for each in (text, short):
            with suppress(ValueError, LookupError):
                if (move := self._game.read_unlisted_move(each)) and text in self._texts(move):
                    return [move]
        return ()


@lru_cache(maxsize=32)
def wording(game: AnyGame, rules: int) -> Wording:
    return Wording(game, rules)


def may_be_reworded(lines: Sequence[bytes]) -> bool:
    """Whether `read_texts` could change these lines, even in a game that has renamed nothing."""
    return NONE.encode() in b"".join(lines)


def read_texts(history: History, record: Record) -> Record:
    """The next record of a game, with today's text for each move that it names."""
    older = wording(history.game, history.rules)

    def today(text: str) -> str:
        if not older.is_renamed and (NONE not in text or text in history.game.moves_by_text):
            return text
        moves = older.moves_written(text)
        if len(moves) > 1 and isinstance(record, Played):
            moves = [move for move in moves if explains(history.game, history.state, move, record)]
        return str(moves[0]) if moves else text

    match record:
        case Played():
            return replace(record, move=today(record.move))
        case Hint():
            return replace(record, moves=tuple(map(today, record.moves)))
        case Crash(move=str(named)):
            seat, text = seat_and_move(named)
            return replace(record, move=f"{seat}: {today(text)}" if seat else today(text))
    return record


def explains(game: AnyGame, state: Any, move: Move, record: MoveRecord) -> bool:
    """Whether the move, made in `state`, has just the events that are recorded."""
    try:
        if record.by == "chance":
            return (*game.decide(state, move),) == record.events
        return (*game.decide_for(state, record.by, move),) == record.events
    except Exception:  # It is illegal here, or this is a side that lacks what the rules need.
        return False


def next_draw(history: History, odds: Odds) -> Move:
    """What the seed gives. A game sorts outcomes by the words of the version that it began with."""
    return _draw(history, odds, wording(history.game, history.header.rules).in_full)


def is_next_draw(history: History, odds: Odds, move: Move) -> bool:
    if move == next_draw(history, odds):
        return True
    without_tag = wording(history.game, history.header.rules).without_tag
    return _is_from_version_1(history.header) and move == _draw(history, odds, without_tag)


def _is_from_version_1(header: Header) -> bool:
    return header.engine.startswith(("0.", "1."))


def _draw(history: History, odds: Odds, text_of: Callable[[Any], str]) -> Move:
    return chance.draw(odds, history.header.seed, history.draws_from(odds.source), text_of)
