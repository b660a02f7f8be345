"""Users' text on its way to a terminal or a log."""

import re

from eventcore.errors import BadInput
from eventcore.translation import Phrase, _

# Controls, line breaks, lone surrogates, and the marks that reverse the direction of what follows.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` on one line, with whatever a terminal would obey spelled out instead."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def storable(text: str, what: str | Phrase, limit: int) -> str:
    """`text`, if a log can hold it."""
    if not isinstance(text, str):
        raise BadInput(_("{what} must be text, not {text!r}", what=what, text=text))
    if len(text) > limit:
        raise BadInput(
            _("{what} is longer than the limit of {limit:,} characters", what=what, limit=limit)
        )
    try:
        text.encode()
    except UnicodeEncodeError:
        raise BadInput(_("{what} is not valid UTF-8", what=what)) from None
    return text


def did_you_mean(word: str, known: list[str]) -> str:
    """The end of an error message about an unknown word."""
    from difflib import get_close_matches

    if close := get_close_matches(word, known, n=1):
        return _("did you mean {word}?", word=close[0])
    return _("choose from {known}", known=", ".join(known)) if known else _("there are none")
