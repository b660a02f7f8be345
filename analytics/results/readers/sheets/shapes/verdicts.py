"""What the result and the winner in a game's row say of each side."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import Struct

from analytics.catalogue import _
from analytics.results.readers.results import CHESS, Written, parse_result
from analytics.results.readers.sheets.reading import Unsettled
from analytics.results.readers.sheets.shapes.body import Body
from analytics.results.readers.sheets.shapes.codes import (
    NIL_REASONS,
    code,
    codes_in_doubt,
    explained,
    given_codes,
    nil_in_doubt,
    read_codes,
)
from analytics.results.readers.sheets.shapes.headings import (
    letters_apart,
    roles_of,
    side_in,
    side_of,
    words_of,
)
from analytics.results.readers.sheets.values import mark
from analytics.results.readers.spelling import bare, quoted, tidy
from eventcore.errors import BadInput
from eventcore.translation import Phrase

_DATE: Final = re.compile(r"\d+[-/.]\d+[-/.]\d+.*|[^\W\d]+\.?-\d+|\d+-[^\W\d]+\.?(-\d+)?|\d{5}")
_SIDE: Final = re.compile(
    r"(?:gana[n]?|victoria)?(?:player|jugador|team|equipo|p|j)?(.+?)(?:player|team)?(?:wins?|won)?"
)
_MATCH: Final = re.compile(r"\D*\d\D+\d\D+\d\D*")
"""Games won, lost and drawn. With more digits, as in 2-1-05, it is a date."""
_ALL: Final = ("all", "everyone", "everybody", "players", "team", "todos", "jugadores", "equipo")
_NONE: Final = ("nobody", "noone", "game", "thegame", "nadie", "ninguno", "juego", "eljuego")
_LEVEL: Final = ("d", "t", "x", "e")
_LETTERED: Final = ("colour", "venue", "letter")
_BITS: Final = ({"0"}, {"1"}, {"0", "1"}, {"0", "1", "-1"})
_GOALS: Final = ("score", "ft", "marcador", "goals", "goles")

Values = Sequence[float | None]


class Verdict(Struct):
    """`won` and `scores` have a value for each side that is there, or none."""

    won: Values = ()
    scores: Values = ()
    reason: str = ""
    is_cooperative: bool = False


def written_order(body: Body, sides: Sequence[str]) -> list[int]:
    """The columns of these roles, in the order that a score such as 3-1 has them."""
    columns = [body.roles[role] for role in sides]
    return columns if body.layout.family in ("", "fate", "opponent") else sorted(columns)


class Verdicts:
    """The whole column decides what a cell means: `D`, `1-0` and `0-0` each have two meanings."""

    def __init__(
        self, body: Body, sides: Sequence[str], results: set[str], winners: set[str]
    ) -> None:
        """`sides` are the players' roles in seat order. The sets hold cells that name nobody."""
        layout = body.layout
        self._family, self._columns = layout.family, body.columns
        self._headings = [layout.headings[body.roles[role]] for role in sides]
        self._sides = [*map(side_in, self._headings)]
        self._at = [body.roles[role] for role in sides]
        self._written = written_order(body, sides)
        usual = layout.numbered("player")
        self._is_reversed = written_order(body, usual) != [body.roles[role] for role in usual]
        heading = layout.headings[body.roles["result"]] if "result" in body.roles else ""
        self._codes = given_codes(body.columns)
        self._initials = [] if self._codes else self._initials_in(results | winners)
        if not (self._codes or self._initials or self._family == "fate"):
            self._codes = read_codes(results)
        # 1 may say that the first player won, or be the number of the second, counting from 0.
        self.has_bits = {*self._codes} in _BITS and "codes" not in body.columns
        is_own = self._family == "opponent" or roles_of(heading) & {"result", "score"}
        if self.has_bits and not is_own:
            raise codes_in_doubt(self._codes)
        written = [*filter(None, map(parse_result, results))]
        self._nil = body.columns.get("nil") or self._usual_nil(written, heading)
        self._has_scores = "set1" in body.roles or any(map(self._is_a_score, written))
        self._has_winner, self._winners = "winner" in body.roles, winners - {""}
        self._has_named = "" in winners and {*map(code, self._winners)} <= {"0", "-1"}
        self._has_matches = len(sides) == 2 and any(len(each.scores) == 3 for each in written)

    def _initials_in(self, cells: set[str]) -> list[str]:
        """Each side's letter, such as W for White, if that is what the column's letters are."""
        letters = {code(cell) for cell in cells if len(code(cell)) == 1} - {*"-*?="}
        initials = [side[2][0] for side in self._sides if side and side[0] in _LETTERED]
        initials = initials or letters_apart(self._headings)
        is_lettered = len(initials) == len(self._sides) and letters <= {*initials, *_LEVEL}
        # Beside V, which may be victoria as well as visitante, D is derrota and no draw.
        return initials if letters and is_lettered and not {"v", "d"} <= letters else []

    def _usual_nil(self, written: list[Written], heading: str) -> str:
        """What 0-0 is: a no-show among chess results, and a draw among goals."""
        if self._family == "venue":
            return "draw"
        if self._family == "colour" or any(
            each.meaning in ("draw", "no-show") or each.scores == (0.5, 0.5) for each in written
        ):
            return "no-show"
        return "draw" if bare(heading) in _GOALS else ""

    def _is_a_score(self, written: Written) -> bool:
        """1-0 is one goal to none only where some other result is surely a score."""
        if written.scores == (0, 0) and not written.winners:
            return self._nil == "draw"
        is_plain = written.scores in (*CHESS, (0.5,)) and self._family != "venue"
        return bool(written.scores and (written.winners or not is_plain))

    def assumptions(self) -> Iterator[Phrase]:
        if self._codes:
            yield _.later("for the first player, {codes}", codes=explained(self._codes))
        if self._has_matches:
            yield _.later("a result such as 2-1-0 is the games won, lost and drawn")

    def of(
        self, seats: Sequence[int], named: Sequence[bool], result: str, winner: str, is_joint: bool
    ) -> Verdict:
        """`seats` are the sides that are there, and `named` says which of them a cell names."""
        if self._family == "fate":
            named = [seat == 0 for seat in seats]
        verdict = Verdict([*map(float, named)] if any(named) else (), is_cooperative=is_joint)
        for text, is_result in (winner, False), (result, True):
            if tidy(text) and not verdict.reason:
                self._hear(verdict, text, is_result, seats)
        return verdict

    def bye_points(self, seat: int, result: str) -> float:
        """A whole point, unless the row gives a half or none."""
        if code(result) in ("0", "0.5"):
            return float(code(result))
        scores = found.scores if (found := parse_result(result)) else ()
        if len(scores) == 2 and not self._has_scores:
            return scores[self._written.index(self._at[seat])]
        return 0.5 if scores in ((0.5, 0), (0.5,)) else 1.0

    def _hear(self, verdict: Verdict, text: str, is_result: bool, seats: Sequence[int]) -> None:
        written, count = parse_result(text), len(seats)
        if self._initials and code(text) in (*self._initials, *_LEVEL):
            won = [float(self._initials[seat] == code(text)) for seat in seats]
            verdict.won = verdict.won or (won if any(won) else [0.5] * count)
        elif is_result and code(text) in self._codes and count == 2:
            points = self._codes[code(text)]
            is_sided = {"x", "2", "h", "a"} & self._codes.keys() or "codes" in self._columns
            if points != 0.5 and not verdict.won and not is_sided:
                self._refuse_if_reversed(text)
            verdict.won = verdict.won or [points, 1 - points]
        elif not written:
            if not (verdict.won and is_result):
                self._hear_words(verdict, text, seats)
        elif written.meaning == "scores":
            self._hear_scores(verdict, text, written.scores, seats)
            if written.winners:
                verdict.won = verdict.won or self._by_position(written.winners, seats)
        elif written.meaning == "draw":
            verdict.won = [0.5] * count
        elif written.meaning == "no-show":
            verdict.reason = "no-show"
            if written.winners is not None:
                verdict.won = verdict.won or self._by_position(written.winners, seats)
        elif (written.meaning != "no result" or bare(text)) and not verdict.won:
            verdict.reason = written.meaning

    def _by_position(self, winners: tuple[int, ...], seats: Sequence[int]) -> list[float]:
        return [float(n + 1 in winners) for n in self._positions(seats)]

    def _positions(self, seats: Sequence[int]) -> list[int]:
        """Where each side comes in a score, which follows the order of the columns."""
        written = [at for at in self._written if at in [self._at[seat] for seat in seats]]
        return [written.index(self._at[seat]) for seat in seats]

    def _hear_scores(
        self, verdict: Verdict, text: str, written: tuple[float, ...], seats: Sequence[int]
    ) -> None:
        count, is_no_game = len(seats), self._columns.get("nil") in NIL_REASONS
        if written == (0, 0) and (is_no_game or not self._has_scores) and not verdict.won:
            if not self._nil:
                raise nil_in_doubt()
            verdict.reason, verdict.won = NIL_REASONS[self._nil], [0.0] * count
            return
        if len(written) == len(self._at) > count:
            scores = [written[self._written.index(self._at[seat])] for seat in seats]
        elif len(written) == count or (self._has_matches and _MATCH.fullmatch(tidy(text))):
            scores = [written[n] for n in self._positions(seats)]
        elif verdict.won:
            return
        elif count == 2:
            raise BadInput(_why_no_result(text, self._has_winner))
        else:
            raise BadInput(
                _(
                    "the result {result} is for {given} players, but the row has {count}; name "
                    "the winner, or give a score for each",
                    result=quoted(text),
                    given=len(written),
                    count=count,
                )
            )
        may_be_places = count > 2 and sorted(scores) == [*range(1, count + 1)]
        if may_be_places and not verdict.won and "wins" not in self._columns:
            raise BadInput(
                _(
                    "the result {result} may be scores or places; add --columns wins=highest "
                    "or --columns wins=lowest",
                    result=quoted(text),
                )
            )
        if self._family == "fate":
            # Beside a winner and a loser, people write the score either way round.
            scores.sort(reverse=self._columns.get("wins") != "lowest")
        if scores == [0.5, 0.5]:
            verdict.won = scores
        if self._has_scores:
            verdict.scores = scores
        elif len(set(scores)) > 1:
            won = [float(score == max(scores)) for score in scores]
            if not verdict.won:
                self._refuse_if_reversed(text)
            elif verdict.won != won and not self._is_reversed and "wins" not in self._columns:
                raise BadInput(
                    _(
                        "the winner and the result {result} disagree; correct the row, or add "
                        "--columns wins=named",
                        result=quoted(text),
                    )
                )
            verdict.won = verdict.won or won

    def _refuse_if_reversed(self, text: str) -> None:
        if self._is_reversed and len(self._at) == 2:
            left, right = (self._headings[self._at.index(at)] for at in self._written)
            raise BadInput(
                _(
                    "the result {result} may be told from the side of {left} or of {right}; add "
                    '--columns "first={left},second={right}" or --columns '
                    '"first={right},second={left}"',
                    result=quoted(text),
                    left=left,
                    right=right,
                )
            )

    def _hear_words(self, verdict: Verdict, text: str, seats: Sequence[int]) -> None:
        """Such as `White`, `B+R`, `everybody` or `lost`."""
        word, count = bare(text), len(seats)
        has_won = mark(text) if (len(word) > 2 or count != 2) and not word.isdigit() else None
        if word in _ALL or word in _NONE:
            verdict.won, verdict.is_cooperative = [float(word in _ALL)] * count, True
        elif has_won is not None and (count != 2 or verdict.is_cooperative):
            verdict.won, verdict.is_cooperative = [float(has_won)] * count, True
        elif has_won is not None:
            self._refuse_if_reversed(text)
            verdict.won = [float(has_won), float(not has_won)]
        elif (side := self._side_named(code(text))) in seats:
            verdict.won = [float(seat == side) for seat in seats]
        elif word == "x":
            verdict.won = [0.5] * count
        elif self._has_winner and self._has_named and code(text) in ("0", "-1"):
            self._hear_nobody(verdict, text, count)
        elif self._has_winner and count == 2 and code(text) in ("0", "-1"):
            raise codes_in_doubt(self._winners)
        else:
            raise BadInput(_why_no_result(text, self._has_winner))

    def _hear_nobody(self, verdict: Verdict, text: str, count: int) -> None:
        """Where the winner is a player's number, programs write 0 or -1 for none."""
        if not (nil := self._columns.get("nil")):
            raise Unsettled(
                _(
                    "the winner {winner} is no player of this game. If it stands for a draw, add "
                    "--columns nil=draw; if the game is not played yet, add --columns nil=unplayed",
                    winner=quoted(text),
                ),
                "nil",
            )
        verdict.reason = NIL_REASONS.get(nil, "")
        verdict.won = [0.0 if verdict.reason else 0.5] * count

    def _side_named(self, text: str) -> int | None:
        if bare(text) and (headings := [*map(bare, self._headings)]).count(bare(text)) == 1:
            return headings.index(bare(text))
        sides = [side and side[:2] for side in self._sides]
        if ("colour", 1) in sides and (stone := re.match(r"(?i)([wb])\+", tidy(text))):
            text = "white" if stone[1] in "wW" else "black"
        found = _SIDE.fullmatch(bare(text))
        side = side_of(found[1]) if found and not re.search(r"\d\W+\d", text) else None
        if not side or side[0] == "fate":
            own = [n for n, heading in enumerate(self._headings) if bare(text) in words_of(heading)]
            return own[0] if len(own) == 1 else None
        if side in sides:
            return sides.index(side)
        self._refuse_if_reversed(text)
        return None if side[0] == "letter" or self._is_reversed else side[1] - 1


def _why_no_result(cell: str, has_winner: bool) -> str:
    reason = _(
        "the result {result} is none of 1-0, 0-1 and 1/2-1/2, nor a score such as "
        "3-2, nor a player of this game",
        result=quoted(tidy(cell)),
    )
    if _DATE.fullmatch(tidy(cell)):
        return _(
            "{reason}; the spreadsheet made a date of it, so format the column as text "
            "and retype it",
            reason=reason,
        )
    if tidy(cell).isdecimal() and not has_winner:
        return _(
            "{reason}; if the winner is always written first, add --columns wins=first,result=",
            reason=reason,
        )
    return reason
