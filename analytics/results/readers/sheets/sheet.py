"""A sheet whose headings are known, and how its cells become numbers, marks and dates."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import dropwhile, islice, pairwise
from operator import not_
from typing import Final

from analytics.catalogue import _
from analytics.results.readers.sheets.dates import Dates
from analytics.results.readers.sheets.layout import GROUPING, Layout
from analytics.results.readers.words import CACHED, bare, folded, quoted, round_number, tidy
from eventcore.errors import BadInput

Line = tuple[int, list[str]]
About = tuple[str | None, datetime | None, str | None, int | None]
"""A game's title, date, event and round."""

_SAMPLE_ROWS: Final = 1000
_YES: Final = "1 true t yes y x si s verdadero w win won winner v victoria g gana gano ganador"
_NO: Final = "0 false f no n falso l loss lose lost loser derrota p pierde perdio perdedor"
_MARKS: Final = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_NOTHING: Final = ("", "na", "nan", "null", "none")
_TOTAL: Final = re.compile(
    r"(?i)\W*(?:(?:grand |sub-?|suma )?total(?:s|es| general)?|suma)(?: \d+)?\W*"
)


class Sheet:
    def __init__(
        self, rows: Callable[[], Iterator[Line]], layout: Layout, columns: Mapping[str, str]
    ) -> None:
        """`rows` starts afresh at the headings each time, as some questions take a look ahead."""
        self._rows = rows
        self.layout = layout
        self.roles = dict(layout.roles)
        self.columns = columns
        self.totals: dict[int, str] = {}
        """The rows that add up others, by line. `rows` passes them over."""
        self.dates = Dates(lambda: self.column("date"), columns.get("dates"))
        self.number = lru_cache(CACHED)(self._number)
        self._about = lru_cache(CACHED)(self._read_about)

    def rows(self) -> Iterator[Line]:
        """Those with anything in them, filled to the width of the headings and one cell more."""
        headings = self.layout.headings
        width = len(headings) or 3
        roles = self.layout.roles
        key = roles.get("player1", roles.get("player", min(roles.values())))
        heading = folded(headings[key]) if headings else "first"
        # An unquoted comma in a name or a number shifts the scores, and they would still be read.
        is_brittle = bool({"score", "score1", "place", "place1"} & self.roles.keys())
        for line, cells in islice(self._rows(), bool(headings), None):
            if len(cells) != width:
                if is_brittle and "result" not in self.roles and "".join(cells[width:]).strip():
                    raise BadInput(
                        _("line {line}: it has more cells than there are headings", line=line)
                    )
                cells = (cells + [""] * width)[:width]
            if (name := folded(cells[key])) == heading and self._is_headings(cells):
                continue
            if _TOTAL.fullmatch(name) or _TOTAL.fullmatch(cells[0]):
                self.totals[line] = tidy(" ".join(cells))[:80]
            elif name or tidy("".join(cells)):
                cells.append("")
                yield line, cells

    @cached_property
    def once_a_block(self) -> list[str]:
        """The roles whose cell is left empty and hardly ever written again, as if merged."""
        top = [cells for _line, cells in islice(self.rows(), _SAMPLE_ROWS)]

        def is_sparse(column: list[str]) -> bool:
            below = [*dropwhile(not_, column)]
            gaps, repeats = below.count(""), sum(a == b != "" for a, b in pairwise(below))
            return gaps > repeats and 4 * repeats <= len(below) - gaps

        return [r for r in GROUPING if is_sparse([cells[self.at(r)].strip() for cells in top])]

    def filled(self) -> Iterator[tuple[int, Line]]:
        """The rows with those cells filled in, each after the line on which its block began."""
        above = dict.fromkeys(map(self.at, self.once_a_block), "")
        block, gaps = 0, set[int]()
        for row in self.rows():
            line, cells = row
            for at, text in above.items():
                if cells[at].strip():
                    block = line if at in gaps else block
                    above[at] = cells[at]
                    gaps.discard(at)
                else:
                    cells[at] = text
                    gaps.add(at)
            yield block, row

    def at(self, role: str) -> int:
        """The index of a role's cell. That of a missing role is the empty cell that ends a row."""
        return self.roles.get(role, -1)

    def column(self, role: str) -> Iterator[str]:
        if role in self.roles:
            index = self.roles[role]
            yield from (cells[index] for _line, cells in self.rows())

    def sample(self, role: str) -> list[str]:
        return [text for cell in islice(self.column(role), _SAMPLE_ROWS) if (text := tidy(cell))]

    def about(self) -> Callable[[list[str]], About]:
        game, date, event, round = map(self.at, ("game", "date", "event", "round"))
        event = event if event >= 0 else self.at("season")
        read = self._about
        return lambda cells: read(cells[game], cells[date], cells[event], cells[round])

    def _read_about(self, game: str, date: str, event: str, round: str) -> About:
        return tidy(game) or None, self.dates.read(date), tidy(event) or None, round_number(round)

    def _is_headings(self, cells: list[str]) -> bool:
        headings = self.layout.headings or ["first", "second", "result"]
        roles = self.layout.roles.items()
        needed = [at for role, at in roles if role.startswith(("player", "result", "score"))]
        return all(folded(cells[at]) == folded(headings[at]) for at in needed)

    def _number(self, cell: str) -> float | None:
        text = unicodedata.normalize("NFKC", re.sub(r"\s?½", ".5", cell)).replace("−", "-")
        text = re.sub(r"""^['="]+|["\ufeff\u200b]|[\s'’](?=\d{3}\b)""", "", text.strip())
        if bare(text) in _NOTHING:
            return None
        text = re.sub(r"(?i)\s*(?:pts?\.?|points|puntos|vp|pv)$", "", text).replace("1/2", ".5")
        if re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", text):
            if not (decimal := self.columns.get("decimal")):
                raise BadInput(
                    _(
                        "{cell} may have decimals or thousands; add --columns decimal=point or "
                        "--columns decimal=comma",
                        cell=quoted(cell),
                    )
                )
            text = text.replace("," if decimal == "point" else ".", "")
        elif found := re.fullmatch(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:[.,]\d+)?", text):
            text = text.replace(found[1], "")
        if not re.fullmatch(r"[-+]?(?:\d{1,15}[.,]?|\d{0,15}[.,]\d+)(?:[eE][-+]?\d\d?)?", text):
            raise BadInput(_("{cell} is not a number", cell=quoted(cell)))
        return float(text.replace(",", "."))


@lru_cache(CACHED)
def mark(cell: str) -> bool | None:
    """Yes or no, or None if the cell is neither."""
    text = tidy(cell)
    if text[:1] in ("✓", "✔", "✅", "☑", "🏆", "*"):
        return True
    return _MARKS.get(bare(re.sub(r"[.,]0+$", "", text))) if not text.startswith("-") else None


@lru_cache(CACHED)
def place(cell: str) -> int | None:
    """2 for `2`, `2nd`, `2º` or `=2`. Nothing for one who has no place, such as `DNF`."""
    word = bare(re.sub(r"[.,]0+$", "", cell.strip()))
    if word in (*_NOTHING, "dnf", "dq", "dsq", "ret", "n"):
        return None
    found = re.fullmatch(r"t?(\d{1,4})(?:st|nd|rd|th|o|a|er|ro|do)?", word)
    if not found or re.search(r"\d\D+[1-9]", cell):
        raise BadInput(_("{cell} is not a place such as 1 or 2nd", cell=quoted(cell)))
    return int(found[1]) or None
