"""Turns users' options, components and bot settings into typed values, or says what is wrong."""

from pathlib import Path
from typing import Any, Final, TypeVar

import msgspec

from eventcore.errors import BadInput
from eventcore.rules.game import AnyGame

MAX_TOML_BYTES: Final = 256 * 1024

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
    except msgspec.ValidationError:
        from eventcore.rules.mistakes import mistake_in

        raise BadInput(f"{what}: {mistake_in(values, to, strict)}") from None
