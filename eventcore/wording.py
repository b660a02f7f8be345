"""Texts that begin in English: the system's, a library's, and those that a log has stored."""

import errno
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from string import Formatter
from typing import Final

from eventcore.language import Language, Phrase, _, language

SYSTEM_REASONS: Final[dict[int | None, Phrase]] = {
    errno.ENOENT: _.later("No such file or directory"),
    errno.EACCES: _.later("Permission denied"),
    errno.EPERM: _.later("Operation not permitted"),
    errno.EISDIR: _.later("Is a directory"),
    errno.ENOTDIR: _.later("Not a directory"),
    errno.EEXIST: _.later("File exists"),
    errno.ENOSPC: _.later("No space left on device"),
    errno.EDQUOT: _.later("Disk quota exceeded"),
    errno.EROFS: _.later("Read-only file system"),
    errno.EFBIG: _.later("File too large"),
    errno.ENAMETOOLONG: _.later("File name too long"),
    errno.ELOOP: _.later("Too many levels of symbolic links"),
    errno.EMFILE: _.later("Too many open files"),
    errno.EIO: _.later("Input/output error"),
    errno.EINVAL: _.later("Invalid argument"),
    errno.ENOEXEC: _.later("Exec format error"),
    errno.EADDRINUSE: _.later("Address already in use"),
    errno.EADDRNOTAVAIL: _.later("Cannot assign requested address"),
    errno.ECONNREFUSED: _.later("Connection refused"),
    errno.ECONNRESET: _.later("Connection reset by peer"),
    errno.ETIMEDOUT: _.later("Connection timed out"),
    errno.ENETUNREACH: _.later("Network is unreachable"),
    errno.EHOSTUNREACH: _.later("No route to host"),
}

_OF_PARSERS: Final = (
    # tomllib
    _.later("{why} (at line {line}, column {column})"),
    _.later("{why} (at end of document)"),
    _.later("Invalid statement"),
    _.later("Invalid value"),
    _.later("Invalid initial character for a key part"),
    _.later("Expected '=' after a key in a key/value pair"),
    _.later("Expected newline or end of document after a statement"),
    _.later("Expected ']' at the end of a table declaration"),
    _.later("Cannot overwrite a value"),
    _.later("Cannot declare {table} twice"),
    _.later("Unclosed array"),
    _.later("Unclosed inline table"),
    _.later("Unterminated string"),
    _.later("Unescaped '\\' in a string"),
    _.later("Illegal character {character}"),
    # msgspec
    _.later("JSON is malformed: invalid character (byte {n})"),
    _.later("JSON is malformed: trailing characters (byte {n})"),
    _.later("JSON is malformed: expected {what} (byte {n})"),
    _.later("Input data was truncated"),
    _.later("{why} - at `{field}`"),
    _.later("Expected `{wanted}`, got `{given}`"),
    _.later("Object missing required field `{field}`"),
    _.later("Object contains unknown field `{field}`"),
    _.later("Invalid enum value {value}"),
    _.later("Invalid value {value}"),
)


@contextmanager
def speaking(wanted: Language) -> Iterator[None]:
    """Another language for the block. What is stored, or read by a program, is always English."""
    before = language.set(wanted)
    try:
        yield
    finally:
        language.reset(before)


def reason_of(error: BaseException) -> str:
    """What the system or a parser says is wrong. An unusual reason stays in its own words."""
    if isinstance(error, OSError):
        return str(SYSTEM_REASONS.get(error.errno) or error.strerror or error)
    return retold(str(error), _OF_PARSERS)


def retold(text: str, phrases: Iterable[Phrase]) -> str:
    """An English text in the current language, by the first of `phrases` that it is a case of.

    The part that a phrase calls `{why}` is retold in its turn.
    """
    for phrase in (phrases := [*phrases]):
        if found := re.fullmatch(_pattern(phrase.text), text, re.DOTALL):
            values = found.groupdict()
            if "why" in values:
                values["why"] = retold(values["why"], phrases)
            return phrase.catalogue(phrase.text, **values)
    return text


def _pattern(template: str) -> str:
    return "".join(
        re.escape(words) + (f"(?P<{name}>.*?)" if name else "")
        for words, name, _format, _conversion in Formatter().parse(template)
    )
