"""Commands as people type them: in sh, or on Windows in cmd and PowerShell."""

import re
import shlex
import sys
from collections.abc import Iterable

WINDOWS = sys.platform == "win32"


def split(command: str) -> list[str]:
    """Its words. Quotes of either kind group them. On Windows a backslash is part of a path."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if WINDOWS:
        words.escape = ""
    return [*words]


def quote(word: object) -> str:
    """One word of a command. On Windows, cmd still expands `%NAME%` and PowerShell `$NAME`."""
    text = str(word)
    if not WINDOWS:
        return shlex.quote(text)
    if re.fullmatch(r"[\w.:=+/\\-]+", text):
        return text
    # A program takes backslashes for escapes only where they come before a quote.
    text = re.sub(r'\\+(?="|\Z)', r"\g<0>\g<0>", text)
    return '"' + text.replace('"', '""') + '"'


def join(words: Iterable[object]) -> str:
    return " ".join(map(quote, words))
