"""The plain values inside any game's states, moves and events, whose meaning bots do not know."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct

from eventcore.rules.values import Move

Path = tuple[Hashable, ...]
Words = frozenset[str]


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Each value that holds no other, with the fields and indexes that lead to it."""
    if isinstance(value, Struct):
        for field in value.__struct_fields__:
            yield from leaves(getattr(value, field), (*path, field))
    elif isinstance(value, tuple | list):
        for index, item in enumerate(value):
            yield from leaves(item, (*path, index))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, (*path, key))
    elif isinstance(value, set | frozenset):
        yield from leaves(sorted(value, key=repr), path)
    else:
        yield path, value


def words_in(value: object) -> Words:
    return frozenset(str(leaf) for _path, leaf in leaves(value) if leaf is not None)


@lru_cache(maxsize=4096)
def words_of(move: Move) -> Words:
    """What tells a move from others of its kind, such as its card."""
    return words_in(move) or frozenset([str(move)])


def numbers(state: Any) -> dict[Path, float]:
    """Each number in a position, and the size of each of its piles. The result is left out."""
    found: dict[Path, float] = {}
    for path, value in leaves(state):
        if path[0] == "result":
            continue
        if isinstance(value, int):
            found[path] = value
        for depth, step in enumerate(path):
            if isinstance(step, int):
                found[(*path[:depth], len)] = step + 1
    return found


def number_at(state: Any, path: Path) -> float:
    """One of its `numbers`, or 0 if it has none there."""
    try:
        for step in path:
            if step is len:
                state = len(state)
            elif isinstance(state, Struct):
                state = getattr(state, str(step))
            else:
                state = state[step]
    except (LookupError, AttributeError, TypeError):
        return 0
    return state if isinstance(state, int) else 0
