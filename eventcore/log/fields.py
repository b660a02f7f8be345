"""How two values differ, field by field."""

import json
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, Final

import msgspec
from msgspec import Struct

from eventcore.translation import _

_ABSENT: Final = object()


class Difference(Struct, frozen=True):
    """One field's two values, as JSON texts."""

    field: str
    first: str
    second: str


def differences(first: object, second: object, name: str = "") -> list[Difference]:
    plain = (msgspec.json.decode(msgspec.json.encode(each)) for each in (first, second))
    return list(_walk(next(plain), next(plain), name))


def _walk(first: Any, second: Any, path: str) -> Iterator[Difference]:
    if _are_alike(first, second, dict) and first.get("_type") == second.get("_type"):
        for key in {**first, **second}:
            inner = f"{path}.{key}" if path else key
            yield from _walk(first.get(key, _ABSENT), second.get(key, _ABSENT), inner)
    elif _are_alike(first, second, list) and any(type(item) is dict for item in first + second):
        for n, (left, right) in enumerate(zip_longest(first, second, fillvalue=_ABSENT)):
            yield from _walk(left, right, f"{path}[{n}]")
    elif first != second:
        yield Difference(path, _text(first), _text(second))


def _are_alike(first: object, second: object, kind: type) -> bool:
    return isinstance(first, kind) and isinstance(second, kind)


def _text(value: object) -> str:
    return _("(nothing)") if value is _ABSENT else json.dumps(value, ensure_ascii=False)
