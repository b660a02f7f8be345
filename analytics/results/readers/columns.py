"""`--columns`: which heading has which role, and what else a sheet leaves open."""

import re
from collections.abc import Iterable
from typing import Final

from analytics.catalogue import _
from eventcore.errors import BadInput
from eventcore.text import did_you_mean

ORDINALS: Final = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
ROLES: Final = (
    *("result", "winner", "loser", "draw", "players", "scores", "partner1", "partner2"),
    *("player", "score", "place", "won", "team", "seat", "cooperative"),
    *("game", "match", "table", "date", "round", "event", "season", "group", "note"),
)
NUMBERED: Final = re.compile(r"(player|score|place)([1-9]\d?)")
SETTINGS: Final[dict[str, tuple[str, ...]]] = {
    "sheet": (),
    "dates": ("dmy", "mdy", "ymd"),
    "decimal": ("point", "comma"),
    "wins": ("highest", "lowest", "first"),
    "shared": ("cooperative", "draw"),
}
"""Each with its choices, if they are fixed."""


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
            if columns.setdefault(role, value) != value:
                raise BadInput(_("--columns gives {word} twice", word=word))
    return columns


def spoken(role: str) -> str:
    """A role as the manual names it."""
    return {"player1": "first", "player2": "second"}.get(role, role)


def _role(word: str) -> str:
    if word in ORDINALS:
        return f"player{ORDINALS.index(word) + 1}"
    if word in ROLES or word in SETTINGS or NUMBERED.fullmatch(word):
        return word
    known = ["first", "second", "player3", "score1", "score2", "place1", *ROLES, *SETTINGS]
    raise BadInput(
        _("--columns: there is no role {word!r}; {hint}", word=word, hint=did_you_mean(word, known))
    )
