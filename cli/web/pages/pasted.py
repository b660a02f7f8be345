"""The names in a list that was pasted from a spreadsheet or a chat."""

import re
from typing import Final

from cli.catalogue import _
from eventcore import BadInput
from eventcore.play.players import person_called

_INVISIBLE: Final = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_BULLET: Final = re.compile(r"^(?:\d{1,4}\s*(?:\.-|[.)])(?!\d)|\d{1,4}\s*[-–:](?=\s|$)|[-–*•·])\s*")
_NO_NAME: Final = re.compile(r"[-+\d\s.,:/()#]*|\S+@\S+\.\S+")
"""A cell with a number, a date, a telephone or an address."""
_HEADING: Final = re.compile(
    r"((first|last|full) )?names?|players?|entrants?|nombres?|jugador(es)?|participantes?",
    re.IGNORECASE,
)
_LAST_OF_ALL: Final = re.compile(r"\s+(?:and|y|e)\s+|^\s*(?:and|y|e)\s+")


def names_in(text: str) -> list[str]:
    """Reads names, one on each line or all on one line. It refuses a name that is there twice."""
    lines = [*enumerate(_INVISIBLE.sub("", text).splitlines(), 1)]
    lines = [(n, line) for n, line in lines if line.strip() and not line.rstrip().endswith(":")]
    if len(lines) == 1:
        lines = [(n, part) for n, line in lines for part in _parts(line)]
    elif lines and any(_HEADING.fullmatch(cell.strip()) for cell in lines[0][1].split("\t")):
        del lines[0]
    found: dict[str, str] = {}
    for n, line in lines:
        if not (name := _name_on(line)):
            continue
        if name.casefold() in found:
            raise BadInput(
                _(
                    "line {n}: {name} is in the list twice. If they are two people, add a "
                    "surname or an initial",
                    n=n,
                    name=name,
                )
            )
        try:
            found[name.casefold()] = person_called(name).name
        except BadInput as error:
            raise BadInput(_("line {line}: {error}", line=n, error=error)) from None
    return [*found.values()]


def _parts(line: str) -> list[str]:
    """What comes before a colon, as in `Players: Ana, Leo`, is a heading."""
    *first, last = re.split(r"[\t,;]", re.sub(r"^[^\t,;]*:\s+", "", line))
    return [*first, *_LAST_OF_ALL.split(last, maxsplit=1)] if first else [last]


def _name_on(line: str) -> str:
    """A row's first name and surname are joined."""
    cells = [cell.strip() for cell in line.split("\t") if cell.strip()]
    words = [cell for cell in cells if len(cells) == 1 or not _NO_NAME.fullmatch(cell)]
    return _BULLET.sub("", " ".join(" ".join(words).split()))
