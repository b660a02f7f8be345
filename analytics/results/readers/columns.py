"""What the user says about a sheet, with `--columns` and `--reading`."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Final, Self

from msgspec import Struct

from analytics.catalogue import _
from analytics.results.readers.spelling import bare
from eventcore.errors import BadInput, reason_of
from eventcore.safe_text import did_you_mean
from replays.files.decoding import read_text

ORDINALS: Final = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
ROLES: Final = (
    *("result", "winner", "loser", "draw", "players", "scores", "sets", "partner1", "partner2"),
    *("player", "score", "place", "won", "team", "seat", "cooperative", "finished"),
    *("game", "match", "table", "date", "round", "event", "season", "group", "note"),
)
NUMBERED: Final = re.compile(r"(player|score|place)([1-9]\d?)")
SETTINGS: Final[dict[str, tuple[str, ...]]] = {
    "sheet": (),
    "dates": ("dmy", "mdy", "ymd"),
    "decimal": ("point", "comma"),
    "wins": ("highest", "lowest", "first", "named"),
    "lowest": (),
    "codes": (),
    "shared": ("cooperative", "draw"),
    "nil": ("draw", "no-show", "unplayed"),
    "zero": ("first", "unplaced"),
    "names": ("any",),
    "listed": ("once", "twice"),
    "pairs": ("split", "whole"),
    "extra": (),
}
"""Each setting's choices. A setting with none takes any text."""


class OwnReading(Struct, frozen=True):
    """A SELECT over a sheet's cells, and the name of the file that holds it."""

    name: str
    query: str

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls(path.name.encode(errors="replace").decode(), read_text(path))
        except OSError as error:
            raise BadInput(f"--reading {path}: {reason_of(error)}") from None
        except BadInput as error:
            raise BadInput(f"--reading {path}: {error}") from None


def parse_columns(texts: Iterable[str]) -> dict[str, str]:
    """Reads each `ROLE=HEADING,…`. `first` becomes `player1`. No heading means no such column."""
    columns: dict[str, str] = {}
    for text in texts:
        # A heading may hold a comma.
        for pair in re.split(r",(?=\s*\w+\s*=)", text.strip(", ")):
            word, equals, value = (part.strip() for part in pair.partition("="))
            if not equals:
                raise BadInput(
                    _("--columns takes ROLE=HEADING, such as first=Home, not {pair!r}", pair=pair)
                )
            role = _role(word.lower())
            if choices := SETTINGS.get(role):
                value = value.lower()
                if value not in choices:
                    raise BadInput(
                        _(
                            "--columns: {role} is {choices}, not {value!r}",
                            role=role,
                            choices=_(" or ").join(choices),
                            value=value,
                        )
                    )
            if role == "codes" and not 2 <= len({*several(value)}) == len(several(value)) <= 3:
                raise BadInput(
                    _(
                        "--columns: codes takes the first player's win, loss and perhaps draw, "
                        "such as codes=1+2+0"
                    )
                )
            if role == "extra" and role in columns:
                columns[role] += f"+{value}"
            elif columns.setdefault(role, value) != value:
                raise BadInput(_("--columns gives {word} twice", word=word))
    return columns


def several(text: str) -> list[str]:
    """The parts of a value such as `Hearts+Golf`."""
    return [part.strip() for part in text.split("+") if part.strip()]


def set_aside(columns: Mapping[str, str], heading: str, at: int) -> bool:
    """Whether `extra` names this column, by its heading or by its place."""
    names = {*map(bare, several(columns.get("extra", "")))} - {""}
    return bare(heading) in names or str(at + 1) in names


def spoken(role: str) -> str:
    """A role as the manual names it."""
    return {"player1": "first", "player2": "second"}.get(role, role)


def label(headings: list[str], at: int) -> str:
    """A column as `--columns` would name it: by its place, if a shell could mangle its heading."""
    heading = headings[at]
    is_plain = re.fullmatch(r"\w[\w .-]*", heading) and headings.count(heading) == 1
    return heading if is_plain else f"#{at + 1}"


def _role(word: str) -> str:
    if word in ORDINALS:
        return f"player{ORDINALS.index(word) + 1}"
    if word in ROLES or word in SETTINGS or NUMBERED.fullmatch(word):
        return word
    known = ["first", "second", "player3", "score1", "score2", "place1", *ROLES, *SETTINGS]
    raise BadInput(
        _("--columns: there is no role {word!r}; {hint}", word=word, hint=did_you_mean(word, known))
    )
