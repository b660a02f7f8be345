"""Names for a game's boxes, from what differs between them."""

from collections import Counter
from collections.abc import Mapping
from textwrap import shorten
from typing import Any, Final

from analytics.catalogue import _
from eventcore.rules.settings.boxes import as_typed, differences, spelled, value_at
from eventcore.translation import Phrase, in_english

Box = Mapping[str, Any]
Key = tuple[str, ...]
BoxName = tuple[str | Phrase, ...]
"""A part for each difference. They are written with commas between them."""

FEW_KEYS: Final = 3
LONGEST: Final = 48


def box_names(standard: Box, boxes: Mapping[str, Box]) -> dict[str, BoxName]:
    """A distinct name for each box, by its code: the standard one first, then by their values."""
    own = {code: [*differences(standard, box)] for code, box in boxes.items()}

    def is_common(key: Key) -> bool:
        return len({spelled(value_at(box, key)) for box in boxes.values()}) == 1

    # What tells the boxes apart comes first, and is the last to be cut.
    keys = sorted({key for each in own.values() for key in each})
    keys.sort(key=is_common)
    order = sorted(
        boxes, key=lambda code: (bool(own[code]), [rank(value_at(boxes[code], k)) for k in keys])
    )
    names = {}
    for code in order:
        shown = [key for key in keys if len(keys) <= FEW_KEYS or key in own[code]]
        is_standard = keys and not shown
        names[code] = (
            (_.later("standard box"),) if is_standard else _name(standard, boxes[code], shown)
        )
    return _numbered(names)


def rank(value: Any) -> tuple[float, str]:
    """Puts 9 before 10."""
    return (value, "") if isinstance(value, int | float) else (float("-inf"), spelled(value))


def stored_name(name: BoxName) -> str:
    """As the table `boxes` has it."""
    return ", ".join(map(in_english, name))


def _name(standard: Box, box: Box, keys: list[Key]) -> BoxName:
    name = parts = tuple(_part(standard, box, key) for key in keys)
    while len(name) > 1 and len(stored_name(name)) > LONGEST:
        *first, last = parts[: len(name) - 1]
        name = (*first, _.later("{name} and {n} more", name=last, n=len(parts) - len(name) + 1))
    return name


def _part(standard: Box, box: Box, key: Key) -> str | Phrase:
    usual, value, name = value_at(standard, key), value_at(box, key), ".".join(key)
    if value is None:
        return _.later("no {key}", key=name)
    if len(whole := as_typed(box, key)) <= LONGEST:
        return whole
    if value == usual:
        return _.later("standard {key}", key=name)
    if isinstance(value, list) and isinstance(usual, list):
        now, before = Counter(map(spelled, value)), Counter(map(spelled, usual))
        edits = [
            f"{sign}{f'{count} ' * (count > 1)}{item}"
            for sign, items in (("+", now - before), ("-", before - now))
            for item, count in items.items()
        ]
        if not edits:
            return _.later("{key} reordered", key=name)
        return shorten(f"{name} {' '.join(edits)}", LONGEST, placeholder=" ...")
    return _.later("new {key}", key=name) if usual is None else _.later("other {key}", key=name)


def _numbered(names: dict[str, BoxName]) -> dict[str, BoxName]:
    """Boxes with the same name are told apart by a number."""
    times, seen = Counter(map(stored_name, names.values())), Counter[str]()
    numbered = dict(names)
    for code, name in names.items():
        if times[text := stored_name(name)] > 1:
            seen[text] += 1
            *first, last = name or ("",)
            numbered[code] = (*first, _.later("{name} ({n})", name=last, n=seen[text]))
    return numbered
