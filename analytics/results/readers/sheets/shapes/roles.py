"""Gives each column a role by its heading, and tells from the roles which shape the sheet has."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import count, takewhile
from typing import Final, Literal

from msgspec import Struct

from analytics.catalogue import _
from analytics.results.readers.columns import NUMBERED, set_aside, spoken
from analytics.results.readers.sheets.shapes.headings import FAMILIES, meanings
from analytics.results.readers.spelling import bare
from eventcore.errors import BadInput
from eventcore.safe_text import printable

_SITTING: Final = ("match", "table", "date", "round", "game", "event")
GROUPING: Final = (*_SITTING, "group", "season")
"""The last two tell games apart, but a sheet with no more than them is a table of standings."""

_LAST: Final = ("last", "lastplace", "ultimo", "ultima")
_ABOUT: Final = ("game", "date", "round", "event", "season", "cooperative", "finished", "note")
MARKS: Final = ("won", "winner", "result")
"""With a row for each player, the first of these that the sheet has says who won."""
_ENDINGS: Final = ("score", "place", *MARKS)
_PARTNERS: Final = ("partner1", "partner2")
_WINNERS: Final = {("podium", "player1"), ("", "winner")}

Roles = dict[str, int]
Shape = Literal["game rows", "player rows"]
_Fits = dict[str, list[tuple[int, int]]]
"""For each role, the rank and the index of every column that fits it. The lowest rank is best."""


class Layout(Struct, frozen=True):
    shape: Shape
    """A row for each game, or a row for each player of each game."""
    line: int
    """That of the headings, or 0 if there are none."""
    headings: list[str]
    roles: Roles
    family: str = ""
    """How the headings tell the sides apart: one of `FAMILIES`, or else

    - `names`, if they are the players' own names;
    - `order`, if the players are in finishing order;
    - `list`, if one cell names them all;
    - nothing, if the user named the sides.
    """
    idle: str = ""
    """The roles that the user gave to no effect, though no result depends on them."""

    def numbered(self, role: str) -> list[str]:
        return _run(self.roles, role)

    def described(self, names: Mapping[str, str] = {}) -> str:
        """The roles as --columns would give them."""
        return ", ".join(
            f"{names.get(role) or spoken(role)}=" + (printable(self.headings[at]) or f"#{at + 1}")
            for role, at in sorted(self.roles.items(), key=lambda pair: pair[1])
        )


class HeadingRow:
    """A row that may be the headings. `given` are the roles that the user named in it."""

    def __init__(
        self, line: int, headings: list[str], given: Roles, columns: Mapping[str, str]
    ) -> None:
        self._line, self._headings, self._given, self._columns = line, headings, given, columns
        self._families: dict[str, _Fits] = defaultdict(lambda: defaultdict(list))
        for at, heading in enumerate(headings):
            if at not in given.values() and not set_aside(columns, heading, at):
                for family, role, rank in meanings(heading):
                    if role not in columns:
                        self._families[family][role].append((rank, at))
        self._plain = self._families[""]
        """The roles that belong to no side."""
        self._number_repeats()
        self._face_the_opponent()
        self._plain.update({role: [(-2, at)] for role, at in given.items()})
        self._complete_the_podium()
        self._named = {role: self._plain[role] for role in given if NUMBERED.fullmatch(role)}

    def layout(self) -> Layout | None:
        """The first shape in which the headings say who played and how it ended."""
        if "scores" in self._columns:
            scores = {role: fit for role, fit in self._named.items() if role.startswith("score")}
            return self._game_rows(scores, "names")
        is_fate = "loser" in self._given and "player1" not in self._given
        for family in () if "player" in self._given or is_fate else FAMILIES:
            if family != "fate" and (layout := self._sides(family)):
                return layout
        return self._winner_and_loser() or self._player_rows() or self._list_of_players()

    def _number_repeats(self) -> None:
        """`Player,Score,Player,Score` is read as if it said 1 and 2."""
        plain = self._plain
        for role in ("player", "score", "place"):
            same = [(rank, at) for rank, at in plain[role] if rank == min(plain[role])[0]]
            # Pairing lists have each player's points so far on either side of the result.
            if len(same) > 1 and (role == "player" or not plain["result"]):
                for number, fit in enumerate(same, 1):
                    self._families["number"].setdefault(f"{role}{number}", [fit])
                plain[role] = []

    def _face_the_opponent(self) -> None:
        """Beside `Opponent`, the columns `Player` or `Team` and `Score` are the first side's."""
        plain, sides = self._plain, self._families["opponent"]
        if sides["player2"]:
            sides["player1"] = plain["player"] or plain["team"]
            sides["score1"] = plain["score"] or sides["score1"]

    def _complete_the_podium(self) -> None:
        """Beside `2nd`, `Winner` is first and `Last` follows the others."""
        podium = self._families["podium"]
        if podium["player2"]:
            podium["player1"] = podium["player1"] or self._plain.pop("winner", [])
            last = [(0, at) for at, each in enumerate(self._headings) if bare(each) in _LAST]
            podium[f"player{len(_run(_found(podium), 'player')) + 1}"] = last

    def _sides(self, family: str) -> Layout | None:
        """A column for each side, as in `White,Black` or `Player 1,Player 2,Player 3`."""
        plain, sides = self._plain, _found(self._families[family]) | self._named
        if len(seats := _run(sides, "player")) < 2:
            return None
        self._refuse_missing_seat(family, sides, len(seats))
        # The scores may be headed in another way than the players: `Home,Away,Score 1,Score 2`.
        for name in FAMILIES:
            other = self._families[name]
            is_spare = name not in ("fate", "opponent") and not other.get("player1")
            if is_spare and "score1" not in sides:
                sides = {r: f for r, f in _found(other).items() if r.startswith("score")} | sides
        figures = self._figures(sides, len(seats))
        roles = {role: sides[role] for role in seats} | figures
        for role in _PARTNERS:
            roles[role] = (plain[role] or sides.get(role, [])) if len(seats) == 2 else []
        is_score_spare = "score1" not in sides and "result" not in self._columns
        result = plain["result"] or (plain["score"] if is_score_spare else [])
        # Sides that the user has named are in the user's order.
        sided = "" if {"player1", "player2"} & self._named.keys() else family
        sets = self._sets()
        is_by_sets = "sets" in self._columns or (len(sets) > 1 and not result and not figures)
        if len(seats) == 2 and is_by_sets:
            return self._game_rows(roles | sets | {"result": []}, sided)
        is_in_order = self._columns.get("wins") == "first"
        if result or plain["winner"] or (figures and not is_in_order):
            return self._game_rows(roles | {"result": result}, sided)
        if is_in_order or (family == "podium" and self._is_a_podium(sides)):
            return self._game_rows(
                roles | {f"place{n + 1}": [] for n in range(len(seats))}, "order"
            )
        return None

    def _is_a_podium(self, sides: _Fits) -> bool:
        """Only headings say so. The roles `first` and `second` are no finishing order."""
        first, second = (
            {found[:2] for found in meanings(self._headings[min(sides[role])[1]])}
            for role in ("player1", "player2")
        )
        return ("podium", "player2") in second and bool(first & _WINNERS)

    def _sets(self) -> _Fits:
        return {role: self._plain[role] for role in _run(_found(self._plain), "set")}

    def _refuse_missing_seat(self, family: str, sides: _Fits, seats: int) -> None:
        if seats < sum(role.startswith("player") for role in sides):
            raise BadInput(
                _(
                    "line {line}: no column is player {n}, but a later one is",
                    line=self._line,
                    n=seats + 1,
                )
            )
        if family == "number" and not self._named and "player0" in map(bare, self._headings):
            raise BadInput(
                _(
                    "line {line}: players count from 0; name them with --columns first=…",
                    line=self._line,
                )
            )

    def _figures(self, sides: _Fits, seats: int) -> _Fits:
        """The columns of scores and of places, if every side has one."""
        scores, places = (
            run if len(run := _run(sides, role)) == seats else [] for role in ("score", "place")
        )
        # Beside a result for two, a rank is one in some list, and not in this game.
        is_decided = self._plain["result"] or self._plain["winner"] or scores
        if seats == 2 and is_decided and "place1" not in self._given:
            places = []
        return {role: sides[role] for role in (*scores, *places)}

    def _winner_and_loser(self) -> Layout | None:
        """One winner may have several losers. Two winners are a pair."""
        plain, numbered = self._plain, self._families["fates"]
        winners, losers = (
            [*filter(None, [plain[role], *(numbered[f"{role}{n}"] for n in range(1, 100))])]
            for role in ("winner", "loser")
        )
        if not (winners and losers):
            return None
        if len(winners) > 1:
            roles = dict(zip(("player1", "partner1"), winners, strict=False))
            roles |= dict(zip(("player2", "partner2"), losers, strict=False))
        else:
            roles = {f"player{n}": each for n, each in enumerate([*winners, *losers], 1)}
        figures = _found(self._families["fate"]) | self._named
        scores = {role: figures.get(role, []) for role in ("score1", "score2")}
        roles |= scores if all(scores.values()) else {"result": plain["result"] or plain["score"]}
        if "sets" in self._columns and "player3" not in roles:
            roles |= self._sets() | {"result": []}
        partners = {role: plain[role] for role in _PARTNERS}
        return self._game_rows(partners | roles | {"winner": []}, "fate")

    def _player_rows(self) -> Layout | None:
        fits = {
            role: self._plain[role]
            for role in ("player", *_ENDINGS, "team", "seat", *GROUPING, "cooperative", "finished")
        }
        if given := [role for role in MARKS if role in self._given]:
            fits |= {role: [] for role in MARKS if role != given[0]}
        if not fits["player"] and not self._plain["players"]:
            fits["player"], fits["team"] = fits["team"], []
        if fits["player"] and any(map(fits.get, _ENDINGS)) and any(map(fits.get, _SITTING)):
            return self._layout("player rows", fits, "")
        return None

    def _list_of_players(self) -> Layout | None:
        players, winner = self._plain["players"], self._plain["winner"]
        if players and (winner or self._columns.get("wins") == "first"):
            return self._game_rows({"players": players}, "list" if winner else "order")
        return None

    def _game_rows(self, fits: _Fits, family: str) -> Layout:
        usual = ("result", "winner", "draw", *_ABOUT)
        return self._layout("game rows", {role: self._plain[role] for role in usual} | fits, family)

    def _layout(self, shape: Shape, fits: _Fits, family: str) -> Layout:
        roles = {role: self._best(role, found) for role, found in _found(fits).items()}
        return Layout(shape, self._line, self._headings, roles, family)

    def _best(self, role: str, fits: list[tuple[int, int]]) -> int:
        (rank, at), *others = sorted(fits)
        if others and others[0][0] == rank and role not in _ABOUT:
            raise BadInput(
                _(
                    "line {line}: two columns are called {heading}, or much the same; choose "
                    'by place, as in --columns "{role}=#{column}"',
                    line=self._line,
                    heading=self._headings[at].lower(),
                    role=spoken(role),
                    column=at + 1,
                )
            )
        return at


def _found(fits: _Fits) -> _Fits:
    return {role: found for role, found in fits.items() if found}


def _run(roles: Mapping[str, object], role: str) -> list[str]:
    """Such as `score1` and `score2`, for as long as they go on."""
    return list(takewhile(roles.__contains__, (f"{role}{number}" for number in count(1))))
