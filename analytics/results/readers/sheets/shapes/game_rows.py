"""Reads a sheet that has a row for each game, with the players side by side."""

import re
from functools import partial
from typing import Final

import numpy as np

from analytics.catalogue import _
from analytics.results.coded import Bools, Floats, distinct
from analytics.results.readers.results import CHESS, parse_result
from analytics.results.readers.sheets import values
from analytics.results.readers.sheets.cells.column import Column, on_line
from analytics.results.readers.sheets.reading import Reading, Seats
from analytics.results.readers.sheets.shapes import other_columns, sets
from analytics.results.readers.sheets.shapes.body import Body
from analytics.results.readers.sheets.shapes.codes import holds_codes
from analytics.results.readers.sheets.shapes.naming import whom
from analytics.results.readers.sheets.shapes.pairs import Split, find_pairs, parted
from analytics.results.readers.sheets.shapes.verdicts import Verdict, Verdicts, written_order
from analytics.results.readers.spelling import bare, folded, is_bye
from eventcore.errors import BadInput
from eventcore.translation import Phrase

_UNSEATED: Final = ("fate", "order", "names", "list", "opponent")
_STARTER: Final = re.compile(r"starter|start(?:ing)?player|started|whostarted|empieza|empezo")


class GameRows:
    """A side has one chair, or two in doubles. Arrays have a row for each side or chair."""

    def __init__(self, body: Body) -> None:
        self._body, self._family = body, body.layout.family
        self._said: list[Phrase] = []
        self._doubts: list[Phrase] = []
        self._has_bits = False
        self._roles = body.layout.numbered("score" if self._family == "names" else "player")
        if self._family == "colour":
            # Black begins in Go and Othello, and such sheets put it first.
            self._roles.sort(key=body.roles.__getitem__)
        sides = self._names()
        body.leave_out(~np.any([each.each(_is_player) for each in sides], 0), "no players")
        self._sides = self._names()
        self._present = np.stack([each.each(_is_player) for each in self._sides])
        self._sizes = self._present.sum(0, np.int16)
        self._split = self._find_pairs()
        self._chairs = [
            (side, member) for side in range(len(self._sides)) for member in self._members(side)
        ]

    def reading(self) -> Reading:
        body, lines = self._body, self._body.lines
        won, scores, reason, cooperative = self._verdicts()
        scores, reason = self._scores(won, scores, reason)
        self._refuse_contrary_bits(won, scores)
        notes = body["note"].each(lambda cell: values.meaning(cell) == "no-show")
        reason = reason.where(notes & (self._sizes > 1), "no-show")
        if len(self._roles) == 2 and self._family != "fate":
            turn = -1 if written_order(body, self._roles)[0] != body.roles[self._roles[0]] else 1
            sets.refuse_missed(body)
            sets.refuse_contrary(body, won[::turn], scores[::turn], reason)
        sides = [side for side, _member in self._chairs]
        players = Column.across([member for _side, member in self._chairs])
        taken = players.each(_is_player).reshape(-1, len(sides))
        team = Column.all("", players.lines)
        if len(sides) > len(self._sides):
            team = Column.across([Column.all(str(side), lines) for side in sides])
        extras, side_extras = other_columns.extras(body, self._roles, len(self._sides))
        chairs = sides if len(sides) > len(self._sides) else slice(None)
        won, scores, places = (each[chairs].T.reshape(-1) for each in (won, scores, self._places()))
        seats = Seats(
            players,
            won,
            scores,
            places,
            team,
            Column.across([body.as_json(side_extras[side]) for side in sides]),
        )
        is_seated = self._family not in _UNSEATED and not any(
            _STARTER.fullmatch(bare(key)) for key in extras
        )
        return Reading(
            seats if taken.all() else seats[taken.ravel()],
            body.about(body.as_json(extras)),
            sum(taken.T, np.zeros(len(lines), int)),  # NumPy is slow to add up short rows.
            reason,
            cooperative,
            np.full(len(lines), is_seated),
            [self._described(), *self._said, *body.how_filled()],
            [*self._doubts, *self._warnings()],
            other_columns.unused(body, side_extras),
            is_from_either_side=self._family == "opponent",
            may_be_sorted=is_seated and self._family not in ("colour", "venue", "wind"),
        )

    def _names(self) -> list[Column]:
        body = self._body
        if self._family == "names":
            names = [body.layout.headings[body.roles[role]] for role in self._roles]
            return [
                Column.all(name, body.lines).where(~body[role].mapped(values.name).each(bool), "")
                for role, name in zip(self._roles, names, strict=True)
            ]
        if self._roles:
            return [body[role].mapped(values.name) for role in self._roles]
        return parted(body["players"], values.listed)

    def _members(self, side: int) -> list[Column]:
        first = self._sides[side]
        role = self._roles[side].replace("player", "partner") if self._roles else ""
        if role.startswith("partner") and role in self._body.roles:
            both = Column.across([first, partner := self._body[role].mapped(values.name)])
            keys = both.mapped(folded).codes
            # Singles are often written among doubles with each name twice.
            return [first, partner.where(keys[::2] == keys[1::2], "")]
        return parted(first, self._split) if self._split else [first]

    def _find_pairs(self) -> Split | None:
        body = self._body
        if not self._roles or self._family == "names":
            return None
        sides = {cell for side in self._sides for cell in side.used() if _is_player(cell)}
        heading = body.layout.headings[body.roles[self._roles[0]]]
        split, doubts = find_pairs(sides, heading, body.columns.get("pairs"))
        self._doubts += doubts
        if split:
            self._said.append(_.later("each name in a pair is a player (or --columns pairs=whole)"))
        return split

    def _named(self, said: Column) -> Bools:
        """The sides that each cell names, as a whole or by their players."""
        named = np.zeros(self._present.shape, bool)
        if any(said.used()):
            named = whom(said, self._sides)
            if len(self._chairs) > len(self._sides):
                chairs = whom(said, [member for _side, member in self._chairs])
                for (side, _member), is_named in zip(self._chairs, chairs, strict=True):
                    named[side] |= is_named
        return named

    def _verdicts(self) -> tuple[Floats, Floats, Column, Bools]:
        """Who won, the scores in the result, why it is no game, and whether it is cooperative."""
        body, present = self._body, self._present
        by_set = [body[role] for role in body.layout.numbered("set")]
        result, winner = sets.as_result(by_set) if by_set else body["result"], body["winner"]
        has_codes = "codes" in body.columns
        if has_codes and "result" not in body.roles:
            result, winner = winner, result
        named, by_result = self._named(winner), self._named(result)
        winner = winner.where(named.max(0), "")
        by_result &= not (has_codes or holds_codes(result[~by_result.max(0)].used()))
        result = result.where(by_result.max(0), "")
        named |= by_result & ~named.any(0)
        verdicts = Verdicts(
            body, self._roles or ["players"] * len(present), {*result.used()}, {*winner.used()}
        )
        self._said += verdicts.assumptions()
        self._has_bits = verdicts.has_bits
        joint, level = (body[role].each(values.mark) for role in ("cooperative", "draw"))
        byes = np.max([each.each(_bye, np.int8) for each in (*self._sides, result, winner)], 0)

        def verdict_of(row: int) -> Verdict:
            seats = np.flatnonzero(present[:, row]).tolist()
            if len(seats) == 1 and byes[row]:
                points = 0.5 if byes[row] > 1 else verdicts.bye_points(seats[0], result.at(row))
                return Verdict([points], reason="bye")
            if len(seats) == 1 and len(present) == 2 and self._family != "list":
                return Verdict(reason="no opponent")
            texts = result.at(row), winner.at(row)
            verdict = verdicts.of(seats, named[seats, row].tolist(), *texts, bool(joint[row]))
            if level[row] and not verdict.reason:
                verdict.won = [0.5] * len(seats)
            return verdict

        rows, which = distinct(result.codes, winner.codes, joint, level, byes, *present, *named)
        won, scores = np.full((2, len(present), len(rows)), np.nan)
        found = []
        for n, row in enumerate(rows.tolist()):
            try:
                found.append(verdict := verdict_of(row))
            except BadInput as error:
                raise on_line(body.lines[row], error) from None
            won[present[:, row], n] = verdict.won or np.nan
            scores[present[:, row], n] = verdict.scores or np.nan
        reasons = Column.of((verdict.reason for verdict in found), body.lines)
        reason = Column(reasons.values, reasons.codes[which], body.lines)
        cooperative = np.array([verdict.is_cooperative for verdict in found], bool)[which]
        # In memory they go game by game, as `Seats` will have them, which saves a copy.
        won = won.T.take(which, 0).T
        scores = self._unknown() if np.isnan(scores).all() else scores.T.take(which, 0).T
        cooperative |= self._won_together(named, won)
        return won, scores, reason, cooperative

    def _won_together(self, named: Bools, won: Floats) -> Bools:
        """If all are named as winners it was a draw, unless nobody ever loses to another."""
        body = self._body
        together: Bools = (named == self._present).all(0) & (self._sizes > 1)
        if "cooperative" in body.roles or body.columns.get("shared") == "draw":
            return np.zeros_like(together)
        if together.any() and "shared" not in body.columns:
            titles = body.filled("game").mapped(bare).codes
            together &= body.filled("game").each(bool) | (self._family == "list")
            together &= ~np.isin(titles, titles[(won == 0).any(0) & (won == 1).any(0)])
        if together.any() and "shared" not in body.columns:
            self._doubts.append(
                _.later("a game that everybody won is cooperative (or --columns shared=draw)")
            )
        return together

    def _scores(self, won: Floats, written: Floats, reason: Column) -> tuple[Floats, Column]:
        """Columns of scores override a score in the result. A word in one may mark a no-show."""
        roles = [role.replace("player", "score") for role in self._roles]
        if not (roles := [role for role in roles if role in self._body.roles]):
            return written, reason
        is_open = ~reason.each(bool)
        cells = [
            self._body[role].where(~(is_open & self._present[n]), "")
            for n, role in enumerate(roles)
        ]
        scores, absent = np.full(written.shape, np.nan), np.zeros(written.shape, bool)
        decimal, is_needed = self._body.columns.get("decimal"), np.isnan(won).all(0)
        for n, each in enumerate(cells):
            absent[n] = each.each(_is_no_show)
            # A word in place of a score does no harm if the winner is known, or there is none yet.
            is_word = each.each(lambda cell: not any(map(str.isnumeric, cell)))
            is_harmless = is_word & ~is_needed | each.each(_is_no_score)
            scores[n] = each.where(is_harmless, "").each(
                partial(values.number, decimal=decimal), float
            )
        is_plain = is_needed & (absent.sum(0) == 1) & (self._sizes == 2)
        won[:, is_plain] = ~absent[:, is_plain]
        return np.where(np.isnan(scores).all(0), written, scores), reason.where(
            absent.max(0), "no-show"
        )

    def _refuse_contrary_bits(self, won: Floats, scores: Floats) -> None:
        """Winners who all have the lower score pass the checks, but so would reversed results."""
        is_open = self._has_bits and not {"wins", "lowest"} & self._body.columns.keys()
        if is_open and np.nansum((won[0] - won[1]) * np.sign(scores[0] - scores[1])) < 0:
            raise BadInput(
                _(
                    "if the result 1 is the first player's win, most winners have the lower "
                    "score. If it is a loss, add --columns codes=0+1; if the lowest score wins, "
                    "add --columns wins=lowest"
                )
            )

    def _places(self) -> Floats:
        if self._family == "order":
            self._said.append(_.later("the players are in finishing order"))
            return self._present.cumsum(0).astype(float)
        if not any(role.startswith("place") for role in self._body.roles):
            return self._unknown()
        places = np.full(self._present.shape, np.nan, order="F")
        for n, role in enumerate(role.replace("player", "place") for role in self._roles):
            if role.startswith("place") and role in self._body.roles:
                places[n] = self._body[role].where(~self._present[n], "").each(values.place, float)
        return places

    def _unknown(self) -> Floats:
        """No figure for any seat, in an array that takes no memory."""
        return np.broadcast_to(np.nan, self._present.shape)

    def _described(self) -> Phrase:
        names = (
            dict(zip(self._roles, ("first", "second"), strict=False))
            if self._family == "colour"
            else {}
        )
        if self._family == "fate":
            names = dict.fromkeys(self._roles, "loser") | {"player1": "winner"}
        return _.later(
            "read with a row for each game: {roles}", roles=self._body.layout.described(names)
        )

    def _warnings(self) -> list[Phrase]:
        is_coloured = {"color", "colour"} & {*map(bare, self._body.layout.headings)}
        results = map(parse_result, self._body["result"].used() if is_coloured else ())
        if self._family == "opponent" and any(
            each and each.scores in CHESS[:2] for each in results
        ):
            return [_.later("1-0 is read as the player's win, whoever had White; or write W and L")]
        return []


def _is_player(name: str) -> bool:
    return bool(name) and not is_bye(name)


def _bye(cell: str) -> int:
    """1 for a bye, and 2 for one that is worth half a point."""
    return is_bye(cell) and 1 + bool(re.match(r"(?i)half|½|1/2", cell))


def _is_no_show(cell: str) -> bool:
    written = None if cell.isdigit() else parse_result(cell)
    return bool(written and written.meaning == "no-show" and bare(cell))


def _is_no_score(cell: str) -> bool:
    written = None if cell.isdigit() else parse_result(cell)
    return bool(written and written.meaning != "scores" and bare(cell))
