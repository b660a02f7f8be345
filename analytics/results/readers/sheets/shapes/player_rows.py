"""Reads a sheet that has a row for each player of each game."""

import re
from functools import partial
from typing import Final

import numpy as np

from analytics.catalogue import _
from analytics.results.coded import Bools, Floats, Ints, distinct
from analytics.results.outcomes import ANONYMOUS
from analytics.results.readers.columns import label
from analytics.results.readers.results import parse_result
from analytics.results.readers.sheets import values
from analytics.results.readers.sheets.cells.column import Column
from analytics.results.readers.sheets.reading import Reading, RolesInDoubt, Seats, Unused, tables
from analytics.results.readers.sheets.shapes.body import Body
from analytics.results.readers.sheets.shapes.codes import (
    code,
    explained,
    given_codes,
    holds_codes,
    read_codes,
)
from analytics.results.readers.sheets.shapes.naming import whom
from analytics.results.readers.sheets.shapes.roles import GROUPING, MARKS
from analytics.results.readers.spelling import as_name, bare, folded, is_bye, quoted, tidy
from eventcore.errors import BadInput
from eventcore.translation import Phrase, all_of

_UUID: Final = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_GUESTS: Final = ("anonymous", "anonymous player", "anónimo", "jugador anónimo", "?")
_TIME: Final = re.compile(r"[ T]\d\d?:\d\d.*")
_NUMBER_THEM: Final = _.later(
    "To tell the games apart, number them in a column and add --columns match=HEADING"
)


class PlayerRows:
    def __init__(self, body: Body) -> None:
        self._body = body
        self._grouping = [role for role in GROUPING if role in body.roles]
        if not self._grouping:
            raise RolesInDoubt(_("nothing says which rows are one game"), str(_NUMBER_THEM))
        self._mark = next((role for role in MARKS if role in body.roles), "")
        self._said: list[Phrase] = []
        self._warnings: list[Phrase] = []
        match, about = self._matches(), body.about(Column.all("", body.lines))
        is_named = body["player"].mapped(tidy).each(bool)
        body.leave_out(~is_named, "no players")
        self._firsts, self._match = distinct(match[is_named])
        self._about = about[is_named][self._firsts]
        self._sizes = np.bincount(self._match)
        self._rows, self._is_seated = self._in_order()
        """The rows of the first game, then those of the second, and so on."""

    def reading(self) -> Reading:
        body, rows = self._body, self._rows
        player = body["player"][rows].mapped(_name)
        self._refuse_twice(player)
        self._refuse_tables_of_one()
        cells = [body[role][rows] for role in (self._mark, "place", "score")]
        meanings = [each.mapped(values.meaning) for each in cells]
        says = {
            why: np.any([each.each(why.__eq__) for each in meanings], 0)
            for why in ("unfinished", "no-show", "bye")
        }
        if "finished" in body.roles:
            # One player who did not finish has still played.
            says["unfinished"] |= ~self._any(~body.unfinished()[rows]).repeat(self._sizes)
        byes = player.each(is_bye)
        says["bye"] = says["bye"] & (self._sizes == 1).repeat(self._sizes) | byes
        reason = Column.all("", body.lines[self._firsts])
        for why, seats in says.items():
            reason = reason.where(self._any(seats), why)
        is_out = reason.each(bool).repeat(self._sizes)
        marks, places, scores = (each.where(is_out, "") for each in cells)
        extra, seat_extra = self._extras()
        seats = Seats(
            player,
            np.where(is_out, ~says["no-show"], self._won(marks, player)),
            scores.each(partial(values.number, decimal=body.columns.get("decimal")), float),
            places.each(values.place, float),
            body["team"][rows].mapped(folded),
            seat_extra,
        )
        self._about.extra = extra
        self._about.id = body["match"][self._firsts].mapped(_uuid)
        cooperative = self._any(body["cooperative"][rows].each(values.mark))
        if len(self._sizes) > 1 and self._sizes.max() == 1:
            self._warnings.append(
                _.later("every game has one player; if not, add --columns match=HEADING")
            )
        elif (
            0 < (is_alone := self._sizes == 1).sum() <= max(1, len(is_alone) // 10) < len(is_alone)
        ):
            self._warnings.append(
                _.later(
                    "line {line} is read as a game of one player; if it is not, correct its "
                    "{roles}",
                    line=body.lines[self._firsts][is_alone.argmax()],
                    roles=Phrase(self._shared),
                )
            )
        unused = []
        for heading, at in body.suspects().items():
            sample = body.sample(at)
            firsts = sample[self._firsts[self._firsts < len(sample)]]
            unused.append(Unused(heading, label(body.layout.headings, at), firsts))
        return Reading(
            seats[~byes],
            self._about,
            self._sizes - np.bincount(self._match[rows], byes).astype(int),
            reason,
            cooperative if "cooperative" in body.roles else None,
            self._is_seated,
            [
                _.later("read with a row for each player: {roles}", roles=body.layout.described()),
                _.later(
                    "rows belong to the same game if they agree in {roles}",
                    roles=Phrase(self._shared),
                ),
                *self._said,
                *body.how_filled(),
            ],
            self._warnings,
            unused,
        )

    def _shared(self) -> str:
        return all_of(self._body.headings_of(self._grouping))

    def _any(self, seats: Bools) -> Bools:
        """For each game, whether this holds for any of its seats."""
        games = np.zeros(len(self._sizes), bool)
        games[self._match[self._rows[seats]]] = True
        return games

    def _matches(self) -> Ints:
        """The game that each row belongs to. A game's date or title may be in its first row only.

        In such a sheet each new date or title starts another game, unless games are numbered.
        """
        body, is_numbered = self._body, "match" in self._grouping
        spellings = {"game": _title, "date": _day if is_numbered else _key}
        keys: list[Ints] = []
        for role in self._grouping:
            column = body[role].mapped(spellings.get(role, _key))
            keys.append((column.filled_down() if body.layout.line else column).codes)
            if role in body.once_a_block and not is_numbered:
                written = column.each(bool)
                keys.append(np.cumsum(written & ~np.roll(written, 1)))
        return distinct(*keys)[1]

    def _in_order(self) -> tuple[Ints, Bools]:
        """Sorts the rows by game, and by `seat` where a game's rows all differ in it."""
        is_seated = np.zeros(len(self._sizes), bool)
        if "seat" not in self._body.roles:
            return np.argsort(self._match, kind="stable"), is_seated
        seat = (
            self._body["seat"]
            .mapped(as_name)
            .each(lambda c: int(c[:9]) + 1 if c.isdecimal() else 0, int)
        )
        once = distinct(self._match, seat)[0]
        is_seated = np.bincount(self._match[once], seat[once] > 0) == self._sizes
        return np.lexsort([seat * is_seated[self._match], self._match]), is_seated

    def _refuse_twice(self, player: Column) -> None:
        firsts, which = distinct(self._match[self._rows], player.mapped(folded).codes)
        is_again = (firsts[which] != np.arange(len(which))) & player.each(
            lambda c: c and not is_bye(c)
        )
        if is_again.any():
            row = int(is_again.argmax())
            raise RolesInDoubt(
                _(
                    "line {line}: {name} is on line {first} too, with the same {roles}",
                    line=player.lines[row],
                    name=player.at(row),
                    first=player.lines[firsts[which[row]]],
                    roles=self._shared(),
                ),
                str(_NUMBER_THEM),
            )

    def _refuse_tables_of_one(self) -> None:
        """`Board` may be where a game was played, but in many games each player has their own."""
        body = self._body
        is_guessed = "table" in body.roles and "table" not in body.columns
        if is_guessed and len(self._sizes) == len(self._rows) > 1 and any(body["table"].used()):
            raise BadInput(
                _(
                    "no two players share a game and its {heading}. If that column is about "
                    'players, add --columns "table=" to drop its role; if everybody played alone, '
                    'add --columns "table={key}"',
                    heading=quoted(body.layout.headings[body.roles["table"]]),
                    key=label(body.layout.headings, body.roles["table"]),
                )
            )

    def _won(self, marks: Column, player: Column) -> Floats:
        """The column says yes or no for each player, or else names the winners."""
        said = {*marks.used()}
        players = {*map(folded, player.used())} - {ANONYMOUS}
        # A column of only 1 and 0 means yes and no, even if players have those ids.
        is_plain = self._mark == "won" or {*map(code, said)} <= {"", "0", "1"}
        strangers = said if is_plain else {c for c in said if folded(as_name(c)) not in players}
        codes = given_codes(self._body.columns)
        has_marks = bool(codes) or is_plain or holds_codes(strangers)
        has_marks = has_marks or any(values.mark(cell) is not None for cell in strangers)
        if not codes and self._mark == "result":
            codes = read_codes(said if has_marks else strangers)
        if codes:
            self._said.append(explained(codes))
        named, is_heard = np.zeros((2, len(marks)), bool)
        if self._mark != "won":
            names = marks.mapped(
                lambda c: "" if has_marks and _points(codes, c, False) is not None else c
            )
            for _games, chairs in tables(self._sizes) if any(names.used()) else ():
                first = chairs[names.each(bool)[chairs].argmax(0), np.arange(chairs.shape[1])]
                named[chairs] = whom(names[first], [player[seats] for seats in chairs])
                is_heard[chairs] = names.codes[chairs] == names.codes[first]
            is_own = whom(names, [player])[0] & self._any(named).repeat(self._sizes)
            named, is_heard = named | is_own, is_heard | is_own
        is_by_name = self._any(named).repeat(self._sizes)
        points = marks.where(is_by_name & is_heard, "").each(partial(_points, codes), float)
        return np.where(is_by_name, named, points)

    def _extras(self) -> tuple[Column, Column]:
        """A column that ever differs within a game is about players, and any other about games."""
        body, match = self._body, self._match
        game: dict[str, int] = {}
        seat: dict[str, int] = {}
        for key, at in body.unused(but=["table", "group", "team"]).items():
            column = body.at(at)
            is_other = column.codes != column.codes[self._firsts][match]
            is_written_once = (
                not (is_other & column.each(bool)).any() and column[self._firsts].each(bool).all()
            )
            if not is_other.any() or (is_written_once and body.once_a_block):
                game[key] = at
            else:
                seat[key] = at
                self._look_for_parts(column, at)
        return body.as_json(game)[self._firsts], body.as_json(seat)[self._rows]

    def _look_for_parts(self, column: Column, at: int) -> None:
        """Warns of a column that splits a game's rows into groups, as each may be a table."""
        if at in self._body.roles.values() or not self._body.layout.line:
            return
        column = column.filled_down() if column[self._firsts].each(bool).all() else column
        firsts, which = distinct(self._match, column.codes)
        is_parted = (np.bincount(self._match[firsts]) > 1)[self._match]
        is_apart = (np.bincount(which) == 1)[which] | ~column.each(bool)
        if is_parted.any() and not (is_parted & is_apart).any():
            self._warnings.append(
                _.later(
                    "the column {heading} divides the rows from line {line}, which are read as "
                    'one game; if they are several, add --columns "{role}=#{column}"',
                    heading=quoted(self._body.layout.headings[at]),
                    line=column.lines[is_parted.argmax()],
                    role="match" if "group" in self._body.roles else "group",
                    column=at + 1,
                )
            )


def _name(cell: str) -> str:
    return ANONYMOUS if folded(cell) in _GUESTS else as_name(cell)


def _key(cell: str) -> str:
    return cell.lower().strip() if cell.isascii() else folded(cell)


def _title(cell: str) -> str:
    """A stray full stop or accent in one row must not cut its game in two."""
    return bare(cell) or _key(cell)


def _day(cell: str) -> str:
    return _key(_TIME.sub("", cell))


def _uuid(cell: str) -> str:
    return cell.lower() if len(cell) == 36 and _UUID.fullmatch(cell.lower()) else ""


def _points(codes: dict[str, float], cell: str, is_needed: bool = True) -> float | None:
    if code(cell) in codes:
        return codes[code(cell)]
    written = parse_result(cell)
    if code(cell) == "0.5" or (written and written.meaning == "draw"):
        return 0.5
    if (has_won := values.mark(cell)) is not None:
        return float(has_won)
    if not is_needed or (written and written.meaning == "no result"):
        return None
    raise BadInput(_("{cell} is not yes, no, a draw, or a player of this game", cell=quoted(cell)))
