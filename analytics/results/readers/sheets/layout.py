"""Finds the row of headings, the role of each column, and so the shape of the sheet."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count, takewhile
from typing import Final, Literal

from msgspec import Struct

from analytics.catalogue import _
from analytics.results.readers.columns import NUMBERED, SETTINGS, spoken
from analytics.results.readers.results import parse_result
from analytics.results.readers.sheets.headings import FAMILIES, meanings
from analytics.results.readers.words import bare, folded, quoted, tidy
from eventcore.errors import BadInput

MAX_TITLE_ROWS: Final = 50
_SITTING: Final = ("match", "table", "date", "round", "game", "event")
GROUPING: Final = (*_SITTING, "group", "season")
"""The last two tell games apart, but a sheet with no more than them is a table of standings."""
GROUPING_WORDS: Final = {
    "match": _.later("match"),
    "table": _.later("table"),
    "date": _.later("date"),
    "round": _.later("round"),
    "game": _.later("game"),
    "event": _.later("event"),
    "group": _.later("group"),
    "season": _.later("season"),
}

_ABOUT: Final = ("game", "date", "round", "event", "season", "cooperative", "note")
_PARTNERS: Final = ("partner1", "partner2")
_ACROSS: Final = ("result", "winner", "draw", "players", *_PARTNERS, *_ABOUT)
_DOWN: Final = ("player", "score", "place", "won", "result", "winner", "team", "seat")
_PART: Final = re.compile(
    r"(?:set|game|leg|frame|round|half|period|juego|manga|partida|ronda)\d+"
    r"|\d+\D{0,2}(?:set|game|leg|half|juego|manga)"
)

Roles = dict[str, int]
_Fits = dict[str, list[tuple[int, int]]]
"""For each role, the rank and the index of every column that fits it."""


class Layout(Struct, frozen=True):
    shape: Literal["across", "down"]
    """A row for each game, or a row for each player of each game."""
    headings: list[str]
    """Empty if the sheet has none."""
    roles: Roles
    family: str = ""
    """How the headings tell the sides apart; `names` if they are the players' own names."""

    def numbered(self, role: str) -> list[int]:
        return [self.roles[name] for name in _run(self.roles, role)]


def find_layout(line: int, cells: list[str], columns: Mapping[str, str]) -> Layout | None:
    """None unless these cells are headings that say who played and how it ended."""
    headings = [tidy(cell) for cell in cells]
    given = _given(headings, columns)
    if given is not None and (layout := _by_headings(line, headings, given, columns)):
        return layout
    if line == 1 and len(cells) == 3 and (result := parse_result(cells[2])) and result.scores:
        return Layout("across", [], {"player1": 0, "player2": 1, "result": 2})
    return None


def why_no_layout(rows: Iterable[tuple[int, list[str]]], columns: Mapping[str, str]) -> str:
    def promise(row: tuple[int, list[str]]) -> tuple[bool, int]:
        filled = [cell for cell in row[1] if cell.strip()]
        is_known = any(any(meanings(cell)) or cell in columns.values() for cell in filled)
        return len(filled) > 1 and is_known, len(filled)

    line, cells = max(rows, key=promise, default=(1, []))
    headings = [tidy(cell) for cell in cells]
    if not any(headings):
        return _(
            "no row names the columns: it is empty, or not parted by commas, semicolons or tabs"
        )
    shown = _(
        "Line {line} has {headings}",
        line=line,
        headings=", ".join(quoted(heading) for heading in headings[:40] if heading),
    )
    for role, heading in _wanted(columns):
        if _index(headings, heading) is None:
            return _(
                "no column is called {heading}, for {role}. {shown}",
                heading=quoted(heading),
                role=spoken(role),
                shown=shown,
            )
    known = {role: h for h in reversed(headings) for _family, role, _rank in meanings(h)}
    if "player3" in known and not {"result", "winner", "score1", "place1"} & known.keys():
        return _(
            "no column says who won. {shown}. If the players are in finishing order, "
            "add --columns wins=first; or else name a column as result, winner, score1 "
            "or place1",
            shown=shown,
        )
    parts = [h for h in headings if _PART.fullmatch(bare(h))]
    if len(parts) > 1 and not {"result", "winner", "score1"} & known.keys():
        return _(
            "no column says who won, and {heading} is only a part of a match. {shown}. "
            "Add a column Winner, or a column Result with all of it, such as 6-3 2-6 "
            "6-1",
            heading=quoted(parts[0]),
            shown=shown,
        )
    spare = (h for h in headings if h and not any(meanings(h)) and h not in parts)
    example = ",".join(
        f"{spoken(role)}={known.get(role) or next(spare, _('HEADING'))}"
        for role in ("player1", "player2", "result")
    )
    return _(
        "no row names the columns of the players and the result. {shown}. Say "
        'which is which, in the manner of --columns "{example}". Other shapes are '
        "first,second,score1,score2; first,second,winner; winner,loser; "
        "match,player,score for a row for each player; and scores=Ana+Leo for a "
        "column for each player",
        shown=shown,
        example=example,
    )


def _wanted(columns: Mapping[str, str]) -> list[tuple[str, str]]:
    pairs = [(role, text) for role, text in columns.items() if text and role not in SETTINGS]
    if names := columns.get("scores"):
        pairs.remove(("scores", names))
        pairs += [(f"score{n}", name.strip()) for n, name in enumerate(names.split("+"), 1)]
    return pairs


def _given(headings: list[str], columns: Mapping[str, str]) -> Roles | None:
    found = {role: _index(headings, heading) for role, heading in _wanted(columns)}
    given = {role: index for role, index in found.items() if index is not None}
    return given if len(given) == len(found) else None


def _index(headings: list[str], wanted: str) -> int | None:
    """A column by its heading, or as `#3` by its place."""
    for spelling in (tidy, folded, bare):
        found = [at for at, heading in enumerate(headings) if spelling(heading) == spelling(wanted)]
        if wanted[:1] == "#" and wanted[1:].isdecimal() and not (found and spelling is tidy):
            at = int(wanted[1:9]) - 1
            return at if 0 <= at < len(headings) and sum(map(bool, headings)) > 1 else None
        if len(found) > 1 and spelling(wanted):
            raise BadInput(
                _(
                    "two columns are called {heading}; name one by place, as #{column}",
                    heading=wanted,
                    column=found[0] + 1,
                )
            )
        if found and spelling(wanted):
            return found[0]
    return None


def _by_headings(
    line: int, headings: list[str], given: Roles, columns: Mapping[str, str]
) -> Layout | None:
    families: dict[str, _Fits] = defaultdict(lambda: defaultdict(list))
    for index, heading in enumerate(headings):
        if index not in given.values():
            for family, role, rank in meanings(heading):
                if role not in columns:
                    families[family][role].append((rank, index))
    fits = families[""]
    _number_repeats(fits, families["number"])
    if families["opponent"]["player2"]:
        own = {f"{role}1": fits[role] for role in ("player", "score") if fits[role]}
        families["opponent"] |= {"player1": fits["team"]} | own
    for role, index in given.items():
        fits[role] = [(-2, index)]

    def layout(shape: Literal["across", "down"], roles: _Fits, family: str = "") -> Layout:
        chosen = {
            role: _best(line, role, found, headings) for role, found in roles.items() if found
        }
        return Layout(shape, headings, chosen, family)

    about = {role: fits[role] for role in _ACROSS}
    named = {role: fits[role] for role in given if NUMBERED.fullmatch(role)}
    if "scores" in columns:
        return layout("across", named | about | {"players": []}, "names")
    is_fate = "loser" in given and "player1" not in given
    for family in () if "player" in given or is_fate else FAMILIES:
        sides = {role: found for role, found in families[family].items() if found} | named
        if family == "fate" or len(seats := _run(sides, "player")) < 2:
            continue
        if len(seats) < sum(role.startswith("player") for role in sides):
            raise BadInput(
                _(
                    "line {line}: no column is player {n}, but a later one is",
                    line=line,
                    n=len(seats) + 1,
                )
            )
        for other in FAMILIES.keys() - {"fate", "opponent"}:
            if "score1" not in sides and "player1" not in families[other]:
                sides = {r: f for r, f in families[other].items() if r[0] == "s"} | sides
        if family == "number" and not named and "player0" in map(bare, headings):
            raise BadInput(
                _("line {line}: players count from 0; name them with --columns first=…", line=line)
            )
        roles = {role: sides[role] for role in seats}
        about |= _partners(fits, sides) if len(seats) == 2 else {role: [] for role in _PARTNERS}
        for role in ("score", "place"):
            # Beside a result for two, a rank is one in some list, and not in this game.
            is_rating = role == "place" and len(seats) == 2 and "place1" not in given
            if is_rating and (fits["result"] or fits["winner"] or "score1" in roles):
                continue
            if len(run := _run(sides, role)) == len(seats):
                roles |= {name: sides[name] for name in run}
        if not fits["result"] and "score1" not in roles and "score1" not in sides:
            about["result"] = fits["score"]
        is_ordered = family == "podium" or columns.get("wins") == "first"
        if about["result"] or about["winner"] or len(roles) > len(seats):
            return layout("across", roles | about | {"players": []}, "" if named else family)
        if is_ordered:
            return layout("across", roles | about | {"players": []}, "order")
        about["result"] = fits["result"]
    pairs = families["fates"]
    if pairs["player1"] and pairs["player2"] and not fits["loser"]:
        fits["winner"], fits["loser"] = pairs["player1"], pairs["player2"]
        about |= _partners(fits, pairs)
    if fits["winner"] and fits["loser"]:
        scores = {role: named.get(role) or families["fate"][role] for role in ("score1", "score2")}
        roles = {"player1": fits["winner"], "player2": fits["loser"]}
        roles |= scores if all(scores.values()) else {"result": fits["result"] or fits["score"]}
        return layout("across", about | roles | {"winner": [], "players": []}, "fate")
    if not fits["player"] and not fits["players"]:
        fits["player"], fits["team"] = fits["team"], []
    ends = any(fits[role] for role in ("score", "place", "won", "result", "winner"))
    if fits["player"] and ends and any(fits[role] for role in _SITTING):
        return layout("down", {role: fits[role] for role in (*_DOWN, *GROUPING, "cooperative")})
    if fits["players"] and (fits["winner"] or columns.get("wins") == "first"):
        return layout("across", about, "list" if fits["winner"] else "order")
    return None


def _partners(given: _Fits, found: _Fits) -> _Fits:
    return {role: given[role] or found.get(role, []) for role in _PARTNERS}


def _number_repeats(fits: _Fits, numbered: _Fits) -> None:
    """`Player,Score,Player,Score` is read as if it said 1 and 2."""
    for role in ("player", "score", "place"):
        same = [(rank, index) for rank, index in fits[role] if rank == min(fits[role])[0]]
        # Pairing lists have each player's points so far on either side of the result.
        if len(same) > 1 and (role == "player" or not fits["result"]):
            for number, fit in enumerate(same, 1):
                numbered.setdefault(f"{role}{number}", [fit])
            fits[role] = []


def _run(roles: Mapping[str, object], role: str) -> list[str]:
    """Such as `score1` and `score2`, for as long as they go on."""
    return list(takewhile(roles.__contains__, (f"{role}{number}" for number in count(1))))


def _best(line: int, role: str, fits: list[tuple[int, int]], headings: list[str]) -> int:
    (rank, index), *others = sorted(fits)
    if others and others[0][0] == rank and role not in _ABOUT:
        raise BadInput(
            _(
                "line {line}: two columns are called {heading}, or much the same; choose "
                'by place, as in --columns "{role}=#{column}"',
                line=line,
                heading=headings[index].lower(),
                role=spoken(role),
                column=index + 1,
            )
        )
    return index
