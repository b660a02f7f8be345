"""Seeded chance. Each number is a hash of what it is for, so no draw disturbs another."""

from bisect import bisect
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from itertools import accumulate

import msgspec

from eventcore.rules.values import Move, Odds, left_out


def derive(seed: str, *purpose: str | int) -> int:
    """A 256-bit number that is the same everywhere and does not give the seed away."""
    return int.from_bytes(sha256(msgspec.json.encode([seed, *purpose])).digest())


def bot_luck(seed: str, seat: int, n: int) -> int:
    """All the randomness that a bot gets for move `n`."""
    return derive(seed, "bot", seat, n)


def _in_full(move: Move) -> str:
    return str(move) + left_out(move)


def draw(odds: Odds, seed: str, drawn: int, text_of: Callable[[Move], str] = _in_full) -> Move:
    """The outcome of the next draw from a source that has had `drawn` standing draws."""
    outcomes = tuple(odds.moves), tuple(odds.weights), text_of
    try:
        places, totals = _in_order_of_text(*outcomes)
    except TypeError:  # A move that holds a list cannot be a key.
        places, totals = _in_order_of_text.__wrapped__(*outcomes)
    ticket = derive(seed, "draw", odds.source, drawn) % sum(odds.weights)
    return odds.moves[places[bisect(totals, ticket)]]


@lru_cache(maxsize=256)
def _in_order_of_text(
    moves: tuple[Move, ...], weights: tuple[int, ...], text_of: Callable[[Move], str]
) -> tuple[list[int], list[int]]:
    """The outcomes' places, and their running total of weight."""
    outcomes = sorted(zip(map(text_of, moves), weights, range(len(moves)), strict=True))
    return [each[2] for each in outcomes], [*accumulate(each[1] for each in outcomes)]
