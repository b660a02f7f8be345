"""Names for a game's boxes, from what differs between them."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from textwrap import shorten
from typing import Any, Final

from eventcore.rules.boxes import as_typed, differences, spelled, value_at

Box = Mapping[str, Any]
Key = tuple[str, ...]

FEW_KEYS: Final = 3
LONGEST: Final = 48


def box_names(standard: Box, boxes: Mapping[str, Box]) -> dict[str, str]:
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
        names[code] = _name(standard, boxes[code], shown) if shown or not keys else "standard box"
    return _numbered(names)


def rank(value: Any) -> tuple[float, str]:
    """Puts 9 before 10."""
    return (value, "") if isinstance(value, int | float) else (float("-inf"), spelled(value))


def _name(standard: Box, box: Box, keys: list[Key]) -> str:
    parts = [_part(standard, box, key) for key in keys]
    for count in range(len(parts), 0, -1):
        more = f" and {len(parts) - count} more" if count < len(parts) else ""
        if len(name := ", ".join(parts[:count]) + more) <= LONGEST or count == 1:
            return name
    return ""


def _part(standard: Box, box: Box, key: Key) -> str:
    usual, value, name = value_at(standard, key), value_at(box, key), ".".join(key)
    if value is None:
        return f"no {name}"
    if len(whole := as_typed(box, key)) <= LONGEST:
        return whole
    if value == usual:
        return f"standard {name}"
    if isinstance(value, list) and isinstance(usual, list):
        now, before = Counter(map(spelled, value)), Counter(map(spelled, usual))
        edits = [
            f"{sign}{f'{count} ' * (count > 1)}{item}"
            for sign, items in (("+", now - before), ("-", before - now))
            for item, count in items.items()
        ]
        return shorten(f"{name} {' '.join(edits) or 'reordered'}", LONGEST, placeholder=" ...")
    return f"{'new' if usual is None else 'other'} {name}"


def _numbered(names: dict[str, str]) -> dict[str, str]:
    alike = defaultdict(list)
    for code, name in names.items():
        alike[name].append(code)
    return {
        code: f"{name} ({alike[name].index(code) + 1})" if len(alike[name]) > 1 else name
        for code, name in names.items()
    }
