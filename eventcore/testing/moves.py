"""Checks that a game's lists of moves, its parser and its `decide` agree."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Final

from eventcore.errors import UnknownMove
from eventcore.play.step import checked_step
from eventcore.rules.game import AnyGame
from eventcore.rules.many import spread
from eventcore.rules.notation import parse_move
from eventcore.rules.values import Move
from eventcore.testing.scenario import refusal_of

MOST_TRIED: Final = 5_000
"""A game that lists more moves has only some of them tried, as has one with a parser."""

SAMPLE: Final = 10


def check_reading(game: AnyGame, move: Move) -> None:
    assert game.moves_by_text.get(str(move)) == move, f"'{move}' cannot be read back"
    try:
        is_read = parse_move(game, (), f" {str(move).upper()} ") == move
    except UnknownMove:
        is_read = False
    assert is_read, f"'{move}' reads differently in capitals"


def check_moves(
    game: AnyGame, state: Any, recent: Sequence[str], where: str, seat: int | None = None
) -> None:
    """`recent` are the texts of the last moves, which may have ceased to be legal."""
    legal = game.legal_for(state, seat) if seat else game.legal(state)
    known = game.moves_by_text
    listed = set(some := game.shortlist(legal))
    assert len(listed) == len(some), f"a move is listed twice {where}"
    assert bool(legal) == (state.result is None), f"`legal` and the result disagree {where}"
    tried = [*known.values()]
    if not game.has_parser:
        assert listed <= set(tried), f"`all_moves` lacks a legal move {where}"
    if game.has_parser or len(tried) > MOST_TRIED:
        sample = spread(legal, SAMPLE)
        texts = [*recent, *(text for move in sample for text in _near(str(move)))]
        tried = [*sample, *spread(tried, 100), *filter(None, map(known.get, texts))]
        listed = {move for move in tried if move in legal}
        assert listed >= {*sample}, f"a legal move is not `in` the legal moves {where}"
        for move in sample if game.has_parser else ():
            check_reading(game, move)
    for move in dict.fromkeys(tried):
        if move in listed:
            once, again = (checked_step(game, state, move, seat) for _time in range(2))
            assert (once.events, once.state) == (again.events, again.state), (
                f"'{move}' is not deterministic {where}"
            )
        else:
            refusal = refusal_of(game, state, move, seat)
            assert refusal, f"'{move}' is accepted but not listed {where}"
            assert refusal.rule, f"the refusal of '{move}' names no rule {where}"


def _near(text: str) -> Iterator[str]:
    """Texts just beside a legal move's, which is where a limit is likeliest to be wrong."""
    yield text[:-1]
    yield text + text[-1]
    for number in re.finditer(r"\d+", text):
        for step in (-1, 1):
            yield f"{text[: number.start()]}{int(number[0]) + step}{text[number.end() :]}"
