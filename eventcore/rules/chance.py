"""Seeded chance. Each number is a hash of what it is for, so no draw disturbs another."""

from hashlib import sha256

import msgspec

from eventcore.rules.values import Move, Odds


def derive(seed: str, *purpose: str | int) -> int:
    """A 256-bit number that is the same everywhere and does not give the seed away."""
    return int.from_bytes(sha256(msgspec.json.encode([seed, *purpose])).digest())


def bot_luck(seed: str, seat: int, n: int) -> int:
    """All the randomness that a bot gets for move `n`."""
    return derive(seed, "bot", seat, n)


def draw(odds: Odds, seed: str, drawn: int) -> Move:
    """The outcome of the next draw from a source that has had `drawn` standing draws."""
    ticket = derive(seed, "draw", odds.source, drawn) % sum(odds.weights)
    outcomes = zip(map(str, odds.moves), odds.weights, odds.moves, strict=True)
    for _text, weight, move in sorted(outcomes):
        ticket -= weight
        if ticket < 0:
            return move
    raise AssertionError("the ticket is below the total weight")
