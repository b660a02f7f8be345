"""Finds and words what is wrong with a user's settings.

msgspec is only asked whether a value fits a type. Its messages are for programmers and may change,
so none is taken apart: each part of a value is tried against its own type, down to the culprit.
"""

from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Union, get_args, get_origin

import msgspec
from msgspec import inspect

from eventcore.errors import reason_of
from eventcore.safe_text import did_you_mean
from eventcore.translation import Phrase, _, all_of, one_of

_KINDS: Final[list[tuple[Any, Any, Phrase]]] = [
    (inspect.BoolType, bool, _.later("true or false")),
    (inspect.IntType, int, _.later("a whole number")),
    (inspect.FloatType, float, _.later("a decimal number")),
    (inspect.StrType, str, _.later("text")),
    (inspect.CollectionType | inspect.TupleType, list | tuple, _.later("a list")),
    (inspect.DictType | inspect.StructType, dict, _.later("a table")),
]
"""What may be expected, what may be given, and the words for both."""

_SIGNS: Final = {
    "ge": ">=",
    "gt": ">",
    "le": "<=",
    "lt": "<",
    "min_length": ">=",
    "max_length": "<=",
}


def mistake_in(value: Any, to: Any, strict: bool, key: str = "") -> str | None:
    """`key: reason` for the innermost part of `value` that does not fit, or None if all do."""
    try:
        msgspec.convert(value, to, strict=strict)
    except msgspec.ValidationError as error:
        to = _meant(value, to)
        parts = _parts(value, _bare(to), key)
        inner = next(filter(None, (mistake_in(v, t, strict, k) for v, t, k in parts)), None)
        return inner or ": ".join(
            filter(None, [key.lstrip("."), _reason(value, to, error, strict)])
        )
    return None


def _meant(value: Any, to: Any) -> Any:
    """Where a list or a table would do, the one that was given."""
    choices = get_args(to) if get_origin(to) in (Union, UnionType) else ()
    for expected, given, _words in _KINDS[-2:]:
        for choice in choices:
            if isinstance(value, given) and isinstance(inspect.type_info(choice), expected):
                return choice
    return to


def _bare(to: Any) -> Any:
    """A type without its limits, and without None as an alternative."""
    if get_origin(to) is Annotated:
        return _bare(get_args(to)[0])
    if get_origin(to) in (Union, UnionType):
        first, *others = (each for each in get_args(to) if each is not NoneType)
        return to if others else _bare(first)
    return to


def _parts(value: Any, to: Any, key: str) -> Iterator[tuple[Any, Any, str]]:
    """Each part of a table or a list, with its type and its key."""
    inner = get_args(to)
    if isinstance(value, dict) and isinstance(to, type) and issubclass(to, msgspec.Struct):
        for field in msgspec.structs.fields(to):
            if field.encode_name in value:
                yield value[field.encode_name], field.type, f"{key}.{field.encode_name}"
    elif isinstance(value, dict) and isinstance(inspect.type_info(to), inspect.DictType) and inner:
        for name, entry in value.items():
            yield name, inner[0], key
            yield entry, inner[1], f"{key}.{name}"
    elif isinstance(value, list | tuple) and inner:
        if isinstance(inspect.type_info(to), inspect.CollectionType):
            inner = inner[:1] * len(value)
        elif get_origin(to) is not tuple:
            return
        for n, (item, kind) in enumerate(zip(value, inner, strict=False), 1):
            yield item, kind, _("{key}, item {n}", key=key, n=n)


def _reason(value: Any, to: Any, error: msgspec.ValidationError, strict: bool) -> str:
    found = inspect.type_info(to)
    choices = found.types if isinstance(found, inspect.UnionType) else (found,)
    expected = [each for each in choices if not isinstance(each, inspect.NoneType)]
    match expected:
        case [inspect.StructType(fields=fields)] if isinstance(value, dict):
            # With its keys and its parts right, it broke a rule of its own `__post_init__`.
            return _wrong_key(value, fields) or str(error.__cause__ or error)
        case [inspect.LiteralType(values=values)]:
            return _(
                "unknown value '{value}'; {advice}",
                value=value,
                advice=did_you_mean(str(value), [*map(str, values)]),
            )
    wanted = [*map(_describe, expected)]
    if not all(wanted):
        return reason_of(error)
    given = next((str(words) for _type, kind, words in _KINDS if isinstance(value, kind)), "")
    is_only_past_a_limit = any(each.startswith(given) for each in wanted) or (
        _bare(to) != to and not mistake_in(value, _bare(to), strict)
    )
    if is_only_past_a_limit:
        return _("expected {wanted}", wanted=one_of(wanted))
    return _("expected {wanted}, got {given}", wanted=one_of(wanted), given=given)


def _wrong_key(table: dict[str, Any], fields: tuple[inspect.Field, ...]) -> str | None:
    known = [field.encode_name for field in fields]
    for name in table:
        if name not in known:
            return _(
                "unknown key '{name}'; {advice}", name=name, advice=did_you_mean(str(name), known)
            )
    for field in fields:
        if field.required and field.encode_name not in table:
            return _("the key '{key}' is missing", key=field.encode_name)
    return None


def _describe(expected: inspect.Type) -> str:
    """`a whole number >= 1 and <= 8`, or nothing for a type that there are no words for."""
    words = next((str(words) for kind, _given, words in _KINDS if isinstance(expected, kind)), "")
    if isinstance(expected, inspect.TupleType):
        return _("a list of {n}", n=len(expected.item_types))
    if getattr(expected, "pattern", None) or getattr(expected, "multiple_of", None):
        return ""
    limits = [
        _("of length {sign} {n}", sign=sign, n=limit) if "length" in name else f"{sign} {limit}"
        for name, sign in _SIGNS.items()
        if (limit := getattr(expected, name, None)) is not None
    ]
    return f"{words} {all_of(limits)}".strip() if limits else words
