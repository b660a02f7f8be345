"""Turns users' options, components and bot settings into typed values, or says what is wrong."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Final, TypeVar

import msgspec

from eventcore.errors import BadInput, reason_of
from eventcore.rules.game import AnyGame
from eventcore.rules.settings import boxes
from eventcore.safe_text import storable
from eventcore.translation import Phrase, _

MAX_TOML_BYTES: Final = 256 * 1024

T = TypeVar("T")


def keys_of(settings: type[msgspec.Struct]) -> tuple[str, ...]:
    """The keys of some options or components, as users type them."""
    return settings.__struct_encode_fields__


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        with path.open("rb") as file:
            data = file.read(MAX_TOML_BYTES + 1)
        if len(data) > MAX_TOML_BYTES:
            raise BadInput(
                _(
                    "{path}: it is larger than the limit of {limit} KiB",
                    path=path,
                    limit=MAX_TOML_BYTES // 1024,
                )
            )
        return tomllib.loads(text := data.decode("utf-8-sig"))
    except OSError as error:
        raise BadInput(f"{path}: {reason_of(error)}") from None
    except UnicodeDecodeError:
        raise BadInput(_("{path}: it is not UTF-8 text; save it as UTF-8", path=path)) from None
    except RecursionError:
        raise BadInput(_("{path}: it is nested too deeply", path=path)) from None
    except ValueError as error:
        said = _("{path}: it is not valid TOML: {why}", path=path, why=reason_of(error))
        raise BadInput("; ".join([said, *_advice_on(str(error), text)])) from None


def _advice_on(error: str, text: str) -> Iterator[str]:
    """For the usual slips, of which the parser's own words say little."""
    if place := re.search(r"at line (\d+), column (\d+)\)$", error):
        line = text.split("\n")[int(place[1]) - 1]
        rest = line[int(place[2]) - 1 :]
        unpaired = re.sub('«[^"»]*»|“[^"”]*”', "", line)
        if error.startswith(("Invalid hex value", "Unescaped")):
            yield _("write each backslash twice")
        elif rest.startswith(("“", "«")) or re.search("[“”«»‘]", unpaired):
            yield _('use straight quotes, as in "Ana"')
        elif error.startswith("Unclosed"):
            yield _("a comma or bracket is missing before that place")
        elif re.match(r"(?i)(true|false|yes|no|sí)\s*([#,;}\]]|$)", rest):
            yield _("write true or false, in lower case")
        elif re.match(r"[^\W\d]|['’]\w", rest):
            yield _('put names and other text in double quotes, as in "José Luis"')


def read_components(game: type[AnyGame], path: Path | None = None) -> dict[str, Any]:
    """The checked components in `path`, or those that the game ships with."""
    if path:
        box = _tidy(read_toml(path), path)
        if not box and not boxes.is_whole(box, game.components_type):
            raise BadInput(
                _(
                    "{path}: it is empty; see `eventcore components {name}`",
                    path=path,
                    name=game.name,
                )
            )
        return completed(game, box, str(path))
    path = game.folder() / "components.toml"
    if not game.components_type.__struct_fields__ and not path.exists():
        return {}
    return _checked(game, _tidy(read_toml(path), path), str(path))


def completed(game: type[AnyGame], box: Any, what: str | Phrase) -> dict[str, Any]:
    """A whole box as it is, or the game's own with the changes of a partial one."""
    if not (game.folder() / "components.toml").exists():
        return _checked(game, box, what)
    if not boxes.is_whole(box, game.components_type):
        return _over_standard(game, box, what)
    try:
        return _checked(game, box, what)
    except BadInput as error:
        try:
            _over_standard(game, box, what)
        except BadInput:
            raise error from None
        raise BadInput(
            _(
                "{error} (a box with every top-level key stands alone; to change the "
                "standard one, leave a key out)",
                error=error,
            )
        ) from None


def _over_standard(game: type[AnyGame], box: Any, what: str | Phrase) -> dict[str, Any]:
    kind = msgspec.inspect.type_info(game.components_type)
    try:
        return _checked(game, boxes.merged(read_components(game), box, kind), what)
    except ValueError as error:
        raise BadInput(f"{what}: {error}") from None


def changed(
    game: type[AnyGame],
    box: dict[str, Any],
    changes: Mapping[str, str],
    what: str,
    *,
    bare_lists: bool = True,
) -> dict[str, Any]:
    """A whole box with changes as they were typed. It is checked once all are made."""
    kind = msgspec.inspect.type_info(game.components_type)
    try:
        for key, text in changes.items():
            storable(key + text, what, MAX_TOML_BYTES)
            change = boxes.change_of(key, text, kind, bare_lists=bare_lists)
            box = boxes.merged(box, _tidy(change, what), kind)
    except ValueError as error:
        raise BadInput(f"{what}: {error}") from None
    return _checked(game, box, what)


def _checked(game: type[AnyGame], box: Any, what: str | Phrase) -> dict[str, Any]:
    return dict(msgspec.to_builtins(convert(box, game.components_type, what)))


def _tidy(value: Any, path: Path | str, depth: int = 0) -> Any:
    """Components name the words of moves, in which letter case and spacing mean nothing."""
    if depth > 16:
        raise BadInput(_("{path}: it is nested too deeply", path=path))
    if isinstance(value, str):
        return " ".join(value.lower().split())
    if isinstance(value, list):
        return [_tidy(item, path, depth + 1) for item in value]
    if isinstance(value, dict):
        tidied = {}
        for key, item in value.items():
            if (name := _tidy(key, path)) in tidied:
                raise BadInput(_("{path}: {name}: it is given twice", path=path, name=name))
            tidied[name] = _tidy(item, path, depth + 1)
        return tidied
    return value


def convert(values: Any, to: type[T], what: str | Phrase, *, strict: bool = True) -> T:
    """`values` as a `to`. Without `strict`, text such as "true" or "500" is read as well.

    A Struct's `__post_init__` may raise `ValueError("key: reason")` for rules of its own.
    """
    try:
        return msgspec.convert(values, to, strict=strict)
    except msgspec.ValidationError:
        from eventcore.rules.settings.mistakes import mistake_in

        raise BadInput(f"{what}: {mistake_in(values, to, strict)}") from None
