"""Cells that name several players, such as `Ana/Leo` in doubles."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from functools import partial
from typing import Final

from analytics.catalogue import _
from analytics.results.readers.sheets.cells.column import Column
from analytics.results.readers.sheets.values import name
from analytics.results.readers.spelling import folded, quoted
from eventcore.translation import Phrase

Split = Callable[[str], list[str]]

_AND: Final = re.compile(r"\s*(?:[/&+]| and | y )\s*")
_COMMA: Final = re.compile(r"\s*,\s*")
_TEAM: Final = re.compile(r"(?i)team|equipo|pair|pareja")


def find_pairs(
    sides: Collection[str], heading: str, choice: str | None
) -> tuple[Split | None, list[Phrase]]:
    """How to split a side into its partners, if it has any, and a warning if that is in doubt.

    `Ana/Leo` is two players if most sides are like it, and Ana has other partners too.
    """
    has_commas = sum("," in side for side in sides) > 2 * len([*filter(_AND.search, sides)])
    between = _COMMA if has_commas else _AND
    if choice:
        return between.split if choice == "split" else None, []
    if not any(map(between.search, sides)):
        return None, []
    teams = {tuple(map(folded, between.split(side))) for side in sides}
    pairs = [team for team in teams if len(team) > 1 and all(team)]
    if not pairs or 2 * len(pairs) < len(teams):
        return None, []
    partners = Counter(member for pair in {*map(frozenset, pairs)} for member in pair)
    # Among names such as `Polgar, Judit` a part may recur too, but most do not.
    do_change = sum(n > 1 for n in partners.values()) > (len(partners) // 2 if has_commas else 0)
    # Bots are called such things as `mcts/100`, but there each part keeps its place.
    # One person's surname may be another's first name, but that is rare.
    movers = {pair[0] for pair in pairs} & {pair[-1] for pair in pairs}
    if do_change and len(movers) > (len(partners) // 3 if has_commas else 0):
        return between.split, []
    doubt = _.later(
        "a name such as {name} is read as one player; if it is a pair, add --columns pairs=split",
        name=quoted(min(filter(between.search, sides))),
    )
    return None, [doubt] if do_change or _TEAM.search(heading) else []


def parted(column: Column, split: Split) -> list[Column]:
    """A column for the first name in each cell, one for the second, and so on."""
    parts = {cell: [*map(name, split(cell))] for cell in column.used()}

    def nth(n: int, cell: str) -> str:
        return "".join(parts[cell][n : n + 1])

    count = max([1, *map(len, parts.values())])
    return [column.mapped(partial(nth, n)) for n in range(count)]
