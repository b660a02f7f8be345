"""Which players a cell names, as a column `Winner` does."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from analytics.results.coded import Bools
from analytics.results.readers.sheets.cells.column import Column
from analytics.results.readers.sheets.values import listed
from analytics.results.readers.spelling import as_name, bare, folded


def whom(said: Column, players: Sequence[Column]) -> Bools:
    """For each chair and each row, whether the cell names that player, and only players."""
    names = {bare(name) for each in players for name in each.used()}
    if not any(
        {bare(cell), bare(_winner(cell)), *_parts(cell)} & names for cell in said.used() if cell
    ):
        return np.zeros((len(players), len(said)), bool)
    named = _matches(said, players, _exact, lambda cell: [_exact(cell)])
    for parts in (lambda cell: [bare(_winner(cell))]), _parts:
        if (rest := ~named.any(0) & said.each(bool)).any():
            named[:, rest] = _matches(said[rest], [each[rest] for each in players], bare, parts)
    return named


def _matches(
    said: Column,
    players: Sequence[Column],
    spelling: Callable[[str], str],
    parts_of: Callable[[str], list[str]],
) -> Bools:
    """Each part of the cell must be one player's name, and no other's."""
    numbers: dict[str, int] = {}
    chairs = np.stack(
        [
            each.each(lambda name: numbers.setdefault(spelling(name), len(numbers)), np.int32)
            for each in players
        ]
    )
    numbers.pop("", None)
    known = {cell: [numbers.get(part, -1) for part in parts_of(cell)] for cell in said.used()}
    known = {cell: [] if -1 in parts else parts for cell, parts in known.items()}
    named, is_whole = np.zeros(chairs.shape, bool), np.ones(len(said), bool)
    for n in range(max(map(len, known.values()), default=0)):
        part = said.each(lambda cell, n=n: (known[cell][n:] or [-1])[0], np.int32)  # type: ignore[misc]
        named |= (hits := chairs == part)
        is_whole &= (part < 0) | (hits.sum(0) == 1)
    return named & is_whole


def _exact(cell: str) -> str:
    return folded(as_name(cell))


def _winner(cell: str) -> str:
    return re.sub(r"^gan[aó] | (?:wins|won|gana)$", "", _exact(cell))


def _parts(cell: str) -> list[str]:
    return [*map(bare, listed(_winner(cell)))]
