"""Turns users' options, components and bot settings into typed values, or says what is wrong."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final, TypeVar

import msgspec

from eventcore.errors import BadInput
from eventcore.rules.game import AnyGame
from eventcore.text import did_you_mean

MAX_TOML_BYTES: Final = 256 * 1024
TYPE_WORDS: Final = {
    "int": "a whole number",
    "float": "a decimal number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}

T = TypeVar("T")


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        with path.open("rb") as file:
            data = file.read(MAX_TOML_BYTES + 1)
        if len(data) > MAX_TOML_BYTES:
            raise BadInput(f"{path}: it is larger than the limit of {MAX_TOML_BYTES // 1024} KiB")
        return tomllib.loads(data.decode("utf-8-sig"))
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInput(f"{path}: it is not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise BadInput(f"{path}: it is nested too deeply") from None
    except ValueError as error:
        raise BadInput(f"{path}: it is not valid TOML: {error}") from None


def read_components(game: type[AnyGame], path: Path | None = None) -> dict[str, Any]:
    """The checked components in `path`, or those that the game ships with."""
    path = path or game.folder() / "components.toml"
    if not game.components_type.__struct_fields__ and not path.exists():
        return {}
    components = convert(_tidy(read_toml(path), path), game.components_type, str(path))
    return dict(msgspec.to_builtins(components))


def _tidy(value: Any, path: Path, depth: int = 0) -> Any:
    """Components name the words of moves, in which letter case and spacing mean nothing."""
    if depth > 16:
        raise BadInput(f"{path}: it is nested too deeply")
    if isinstance(value, str):
        return " ".join(value.lower().split())
    if isinstance(value, list):
        return [_tidy(item, path, depth + 1) for item in value]
    if isinstance(value, dict):
        tidied = {}
        for key, item in value.items():
            if (name := _tidy(key, path)) in tidied:
                raise BadInput(f"{path}: {name}: it is given twice")
            tidied[name] = _tidy(item, path, depth + 1)
        return tidied
    return value


def convert(values: Any, to: type[T], what: str, *, strict: bool = True) -> T:
    """`values` as a `to`. Without `strict`, text such as "true" or "500" is read as well.

    A Struct's `__post_init__` may raise `ValueError("key: reason")` for rules of its own.
    """
    try:
        return msgspec.convert(values, to, strict=strict)
    except msgspec.ValidationError as error:
        reason, _, where = str(error).partition(" - at `")
    steps = re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", where)
    key, expected = _locate(values, msgspec.inspect.type_info(to), steps, to, strict)
    raise BadInput(": ".join(filter(None, [what, key, _explain(reason, expected)])))


def _locate(
    values: Any, expected: Any, steps: list[tuple[str, str]], root: Any, strict: bool
) -> tuple[str, Any]:
    """The key that msgspec's path leads to, and the type that belongs there."""
    key, node = "", values
    for field, index in steps:
        if isinstance(expected, msgspec.inspect.UnionType):
            expected = expected.types[0]
        if field:
            key, node = f"{key}.{field}", node.get(field)
            fields = {each.encode_name: each.type for each in getattr(expected, "fields", ())}
            expected = fields.get(field)
        elif index == "...":
            # msgspec does not say which entry of a table is wrong.
            name = _first_bad_entry(values, node, root, strict)
            key, node = f"{key}.{name}", node[name]
            expected = getattr(expected, "value_type", None)
        else:
            key, node = f"{key}, item {int(index) + 1}", node[int(index)]
            expected = getattr(expected, "item_type", None)
    return key.lstrip("."), expected


def _first_bad_entry(values: Any, table: dict[str, Any], root: Any, strict: bool) -> str:
    def complaint() -> str | None:
        try:
            msgspec.convert(values, root, strict=strict)
        except msgspec.ValidationError as error:
            return str(error)
        return None

    def alone() -> Iterator[tuple[str, str | None]]:
        for name, entry in entries.items():
            table.clear()
            table[name] = entry
            yield name, complaint()

    entries, whole = dict(table), complaint()
    culprit = next((name for name, found in alone() if found == whole), next(iter(entries)))
    table.clear()
    table.update(entries)
    return culprit


def _explain(reason: str, expected: Any) -> str:
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", reason, re.DOTALL):
        known = [field.encode_name for field in getattr(expected, "fields", ())]
        return f"unknown key '{found[1]}'; {did_you_mean(found[1], known)}"
    if found := re.fullmatch(r"Object missing required field `(.*)`", reason):
        return f"the key '{found[1]}' is missing"
    if (found := re.fullmatch(r"Invalid enum value '?(.*?)'?", reason)) and hasattr(
        expected, "values"
    ):
        return f"unknown value '{found[1]}'; {did_you_mean(found[1], [*map(str, expected.values)])}"
    reason = re.sub(r"`(\w+)( \| null)?`", lambda word: TYPE_WORDS.get(word[1], word[1]), reason)
    return reason[0].lower() + reason[1:].replace("`", "")
