"""Runs each part of a game's code on one position, with no match. A fault raises `Crashed`."""

from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from typing import Any

import msgspec
from msgspec.structs import replace
from rich.text import Text

from eventcore.bots.protocol import Turn
from eventcore.coach import hints
from eventcore.errors import BadInput, Forfeit, Refusal
from eventcore.log.crash import Blame
from eventcore.log.records import MoveRecord, Played, Player
from eventcore.log.sides import legal_on_side, seen_events, seen_move
from eventcore.play.players import Entrant, make_bot
from eventcore.play.step import checked_step, listed_step
from eventcore.rules.game import AnyGame
from eventcore.rules.presentation import Presentation
from eventcore.rules.values import CHANCE, SPECTATOR, Event, Move, Names
from eventcore.testing import named
from eventcore.translation import language as spoken


def play(
    game: AnyGame, state: Any, move: Move, n: int, seat: int | None = None
) -> tuple[MoveRecord, Any]:
    """Move `n` as a record that belongs to no log, and the position after it."""
    by: Any = seat or game.to_move(state) or "chance"
    events = tuple(game.decide_for(state, seat, move) if seat else game.decide(state, move))
    source = game.odds(state).source if by == "chance" and game.has_secrets else None
    return Played(by, events, "typed", str(move), n, source, time=0), game.fold(state, events)


def attempt(game: AnyGame, state: Any, move: Move | None) -> None:
    """Lists the moves, and plays one or has it refused."""
    with Blame("rules"):
        legal = game.legal(state)
        if legal and game.to_move(state) == CHANCE:
            game.odds(state)
    if move is not None and named.is_awaited(game, state, move):
        with suppress(Refusal):
            step = listed_step if named.is_legal(game, state, move) else checked_step
            step(game, state, *named.parts(move))


def show(
    game: AnyGame,
    state: Any,
    names: Names,
    events: Iterable[Event],
    language: str = "en",
    side: int | None = None,
    *,
    marks: bool = True,
) -> None:
    """Draws the board and the menu in every way, and tells `events`. They may be one `side`'s.

    With `marks`, it also draws the board as it marks one move of each kind, which is slow.
    """
    restore = spoken.set("es" if language == "es" else "en")
    try:
        with Blame("drawing"):
            for event in (events := [*events]):
                _require("narrate", game.narrate(event, names), str)
            if events:
                _require("sum_up", game.sum_up(events, names), str)
                if _defines(game, "panels_after"):
                    game.panels_after(state, names, events)
            _require("draw", game.draw(state, names), Text)
            _require_lines("read_aloud", game.read_aloud(state, names))
            _require("picture", game.picture(state, names) or "", str)
            msgspec.json.encode(game.view(state))
            groups = set[tuple[str, ...]]()
            moves = game.shortlist(legal_on_side(game, state, side), 50)
            if marks and _defines(game, "draw_within"):
                for move in {type(each): each for each in moves}.values() or [None]:
                    _require("draw_within", game.draw_within(state, names, 80, 16, move), Text)
            for move in moves:
                game.describe(state, move)
                game.describe_by_name(state, move, names)
                words = tuple(str(move).split())
                groups.update(words[:n] for n in range(1, len(words)))
            for words in sorted(groups):
                game.describe_group(state, words)
    finally:
        spoken.reset(restore)


def show_sides(
    game: AnyGame, table: Any, events: Sequence[Event], names: Names, language: str = "en"
) -> None:
    """The same for each side of a game with secrets, after all the events since `table`."""
    for seat in (*game.seats, SPECTATOR) if game.has_secrets else ():
        with Blame("drawing"):
            seen = seen_events(game, table, events, seat)
            show(game, game.fold(table, seen), names, seen, language, seat)


def _require_lines(method: str, lines: Sequence[str]) -> None:
    if isinstance(lines, str) or not all(isinstance(line, str) for line in lines):
        raise TypeError(f"`{method}` must return a list of lines")


def _defines(game: AnyGame, method: str) -> bool:
    """A default only repeats what has been drawn already."""
    return getattr(type(game), method) is not getattr(Presentation, method)


def _require(method: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        wanted = f"{kind.__module__}.{kind.__name__}".removeprefix("builtins.")
        raise TypeError(f"`{method}` must return a {wanted}, not a {type(value).__name__}")


def think(
    game: AnyGame, state: Any, moves: Sequence[MoveRecord], bot: Player | None, luck: int
) -> None:
    """Asks a bot for its move, or with no `bot` works out a hint."""
    if state.result or (seat := game.to_move(state)) == CHANCE:
        return
    with Blame("bot", bot=bot), suppress(Forfeit):
        if game.has_secrets:
            state, moves = _side(game, state, moves, seat)
        if bot is None:
            hints.advise(game, state, seat, moves)
        else:
            with closing(make_bot(Entrant(bot))) as thinker:
                thinker.choose(Turn(game, state, seat, game.legal_for(state, seat), moves, luck))


def _side(
    game: AnyGame, state: Any, moves: Sequence[MoveRecord], seat: int
) -> tuple[Any, list[MoveRecord]]:
    """The position and the moves as a seat saw them."""
    empty, whole, seen = game.empty_table(), game.start(), list[MoveRecord]()
    side = game.fold(empty, seen_events(game, empty, game.set_up(), seat))
    for move in moves:
        if its := seen_move(game, whole, move, seat):
            seen.append(replace(its, n=len(seen) + 1))
            side = game.fold(side, its.events)
        whole = game.fold(whole, move.events)
    if whole != state:
        raise BadInput("with secrets, a bot can only be asked in a position that moves lead to")
    return side, seen
