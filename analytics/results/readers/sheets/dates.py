"""A column of dates. The whole column decides whether the day or the month comes first."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Final

from analytics.catalogue import _
from analytics.results.plays import Remark
from analytics.results.readers.spelling import bare, quoted, tidy

_MONTHS: Final = {
    name: number
    for year in (
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "ene feb mar abr may jun jul ago set oct nov dic",
    )
    for number, name in enumerate(year.split(), 1)
}
_CLOCK: Final = re.compile(
    r"[ ,T]+(\d\d?):(\d\d)(?::(\d\d))?\S*?(?: ?([ap])\.? ?m\.?)?(?: \S+)?$", re.I
)
_NUMERIC: Final = re.compile(r"(\d{1,4}) ?[-/.] ?(\d\d?) ?[-/.] ?(\d{1,4})\.?")
_SPREADSHEET_EPOCH: Final = datetime(1899, 12, 30)


class Dates:
    """A date in doubt is left empty, with a warning: the game still counts."""

    def __init__(self, column: Iterable[str], order: str | None) -> None:
        self._column = column
        self._given = order
        self._unsettled = self._unread = ""

    def read(self, cell: str) -> datetime | None:
        text = (cell if cell.isascii() and "  " not in cell else tidy(cell)).strip().lstrip("'")
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(text)
            return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
        if bare(text) in ("", "na", "null"):
            return None
        with suppress(ValueError):
            day = self._day(_CLOCK.sub("", text[:80]))
            return day and day + _time(text[:80])
        self._unread = self._unread or text
        return None

    def doubts(self) -> Iterator[Remark]:
        if self._unsettled:
            yield Remark(
                _.later(
                    "dates such as {date} are left empty, as either the day or the month may "
                    "come first; add --columns dates=dmy or --columns dates=mdy",
                    date=quoted(self._unsettled),
                ),
                True,
            )
        if self._unread:
            yield Remark(
                _.later(
                    "dates that cannot be read are left empty: {date}", date=quoted(self._unread)
                ),
                True,
            )

    @cached_property
    def _order(self) -> str | None:
        orders = set()
        for cell in self._column:
            if (found := _NUMERIC.match(tidy(cell).lstrip("'"))) and len(found[1]) < 3:
                first, second = int(found[1]), int(found[2])
                if first > 12 or second > 12:
                    orders.add("ymd" if first > 31 else "dmy" if first > 12 else "mdy")
        return orders.pop() if len(orders) == 1 else None

    def _day(self, text: str) -> datetime | None:
        if found := _NUMERIC.fullmatch(text):
            order = "ymd" if len(found[1]) == 4 else self._given or self._order
            if not order:
                self._unsettled = self._unsettled or text
                return None
            parts = dict(zip(order, map(int, found.groups()), strict=True))
            return datetime(_year(parts["y"]), parts["m"], parts["d"])
        if re.fullmatch(r"[2-6]\d{4}(?:\.\d+)?", text):
            return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86_400))
        if re.fullmatch(r"1\d{9}(?:\d{3})?", text):
            return datetime(1970, 1, 1) + timedelta(seconds=int(text[:10]))
        # The last, since the Spanish Tuesday begins as March does.
        words = [bare(word)[:3] for word in re.findall(r"[^\W\d]{3,}", text)]
        *_earlier, month = (_MONTHS[word] for word in words if word in _MONTHS)
        day, year = sorted(re.findall(r"\d+", text), key=lambda digits: len(digits) == 4)
        return datetime(_year(int(year[:5])), month, int(day[:5]))


def _year(year: int) -> int:
    """Two digits are read as POSIX does."""
    return year if year > 99 else year + (1900 if year > 68 else 2000)


def _time(text: str) -> timedelta:
    if not (clock := _CLOCK.search(text)):
        return timedelta()
    hours = int(clock[1]) % 12 + 12 * (clock[4] in "pP") if clock[4] else int(clock[1])
    return timedelta(hours=hours, minutes=int(clock[2]), seconds=int(clock[3] or 0))
