"""Changes to a box of components: reading them as typed, making them, and finding them again."""

import csv
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, Final

import msgspec
from msgspec import inspect

from eventcore.safe_text import did_you_mean
from eventcore.translation import _

_TOKEN: Final = re.compile(r"""\s*("(?:[^"\\]|\\.)*"|'[^']*'|[][{},=]|[^][{},=]+)""")
_BARE_WORDS: Final = re.compile(r"(?!(true|false|inf|nan)$)[^\W\d][\w'-]*( [\w'-]+)*")


def is_whole(box: Any, to: type[msgspec.Struct]) -> bool:
    """A box with every top-level key that has no default stands alone, and is never merged."""
    needed = (field.encode_name for field in msgspec.structs.fields(to) if field.required)
    return not isinstance(box, dict) or all(key in box for key in needed)


def merged(box: Any, changes: Any, kind: inspect.Type, key: str = "") -> Any:
    """Tables merge key by key, `false` removes an entry, and anything else replaces.

    Raises `ValueError("key: reason")`.
    """
    if not (isinstance(box, dict) and isinstance(changes, dict)):
        return changes
    result = dict(box)
    for name, value in changes.items():
        inner = _part(kind, name)
        is_entry = isinstance(kind, inspect.DictType)
        if value is False and is_entry and not isinstance(inner, inspect.BoolType):
            if name not in box:
                raise ValueError(
                    _(
                        "{key}: there is no '{name}' to remove; {advice}",
                        key=key[1:],
                        name=name,
                        advice=did_you_mean(name, [*box]),
                    )
                )
            del result[name]
        else:
            result[name] = merged(box.get(name), value, inner, f"{key}.{name}")
    return result


def change_of(key: str, text: str, kind: inspect.Type, *, bare_lists: bool) -> dict[str, Any]:
    """`pond.space` and `2` as the partial box `{"pond": {"space": 2}}`. Raises `ValueError`."""
    names = []
    for name in next(csv.reader([" ".join(key.lower().split())], delimiter=".")):
        names.append(field_name(kind, name) or name.strip())
        kind = _part(kind, names[-1])
    text = " ".join(text.lower().split())
    if not text:
        raise ValueError(_("{key}: it has no value; to remove an entry, set it to false", key=key))
    is_list = isinstance(kind, inspect.CollectionType | inspect.TupleType)
    if bare_lists and is_list and text != "false" and not text.startswith("["):
        text = f"[{text}]"
    is_text = isinstance(kind, inspect.StrType) and text != "false" and text[0] not in "\"'"
    value: Any = text if is_text else _toml("".join(map(_quoted, _TOKEN.findall(text))))
    if value is None:
        raise ValueError(
            _(
                "{key}: {text} is no TOML value; check its brackets, quotes and commas",
                key=key,
                text=text,
            )
        )
    for name in reversed(names):
        value = {name: value}
    return dict(value)


def field_name(kind: inspect.Type, typed: str) -> str | None:
    """The key that was meant, whether it was typed with hyphens or with underscores."""
    names = [field.encode_name for field in getattr(kind, "fields", ())]
    wanted = typed.strip().lower().replace("-", "_")
    return next((name for name in names if name.replace("-", "_") == wanted), None)


def split_values(text: str) -> list[str]:
    """Splits at the commas that are outside brackets and quotes."""
    values, depth = [""], 0
    for token in _TOKEN.findall(text):
        depth += (token in "[{") - (token in "]}")
        if token == "," and not depth:
            values.append("")
        else:
            values[-1] += token
    return [value.strip() for value in values]


def differences(box: Mapping[str, Any], other: Mapping[str, Any]) -> Iterator[tuple[str, ...]]:
    """The path of each innermost value in which two boxes differ."""
    for name in {**box, **other}:
        first, second = box.get(name), other.get(name)
        if isinstance(first, dict) and isinstance(second, dict):
            yield from ((name, *path) for path in differences(first, second))
        elif first != second:
            yield (name,)


def value_at(box: Any, path: tuple[str, ...]) -> Any:
    for name in path:
        box = box.get(name) if isinstance(box, dict) else None
    return box


def as_typed(box: Mapping[str, Any], path: tuple[str, ...]) -> str:
    """The KEY=VALUE that gives another box this one's value."""
    key = ".".join(json.dumps(name) if "." in name else name for name in path)
    return f"{key}={spelled(value_at(box, path))}"


def spelled(value: Any) -> str:
    """As short as `change_of` reads it. What is not there is `false`."""
    if isinstance(value, list):
        return f"[{','.join(map(spelled, value))}]"
    if isinstance(value, dict):
        return f"{{{','.join(f'{spelled(key)}={spelled(each)}' for key, each in value.items())}}}"
    if isinstance(value, str) and _BARE_WORDS.fullmatch(value):
        return value
    return json.dumps(False if value is None else value, ensure_ascii=False)


def _part(kind: inspect.Type, name: str) -> inspect.Type:
    """The type of one key of a table, without its notes, and without None as an alternative."""
    fields = {field.encode_name: field.type for field in getattr(kind, "fields", ())}
    part: inspect.Type = fields.get(name) or getattr(kind, "value_type", inspect.AnyType())
    if isinstance(part, inspect.Metadata):
        part = part.type
    if isinstance(part, inspect.UnionType):
        first, *others = (each for each in part.types if not isinstance(each, inspect.NoneType))
        return part if others else first
    return part


def _quoted(token: str) -> str:
    token = token.strip()
    is_toml = token[:1] in "[]{},=\"'" or ("#" not in token and _toml(token) is not None)
    return token if is_toml else json.dumps(token, ensure_ascii=False)


def _toml(text: str) -> Any:
    import tomllib

    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return None
