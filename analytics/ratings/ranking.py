"""Who is ranked, and whose rating is fixed. The fit and the ladder follow the same rules."""

import unicodedata
from collections.abc import Iterable
from math import ceil, nan
from typing import Final, Self

from msgspec import Struct

from analytics.catalogue import _
from eventcore import BadInput
from eventcore.safe_text import did_you_mean

USUAL_MINIMUM: Final = 5
HIGHEST_ANCHOR: Final = 100_000
MOST_SUGGESTED: Final = 20


class Anchor(Struct, frozen=True):
    """A player whose rating is given, so that the others are measured from theirs."""

    name: str
    rating: float

    @classmethod
    def parse(cls, text: str) -> Self:
        name, _equals, number = text.rpartition("=")
        try:
            rating = float(number)
        except ValueError:
            rating = nan
        if not name.strip() or not abs(rating) <= HIGHEST_ANCHOR:
            raise BadInput(
                _(
                    "--anchor takes a name and a rating, like Ana=1800, not '{text}'",
                    text=text,
                )
            )
        return cls(name.strip(), rating)

    def among(self, names: Iterable[str]) -> str | None:
        """The player's name as the games spell it."""
        found = [name for name in names if folded(name) == folded(self.name)]
        return self.name if self.name in found else next(iter(found), None)

    def missing_from(self, names: Iterable[str]) -> BadInput:
        known = sorted({*names})
        if name := self.among(known):
            return BadInput(
                _(
                    "--anchor: the results of {name} are too one-sided to give a rating; "
                    "choose another player, or add --ladder",
                    name=name,
                )
            )
        advice = did_you_mean(self.name, known)
        if known[MOST_SUGGESTED:] and known[0] in advice and known[-1] in advice:
            return BadInput(_("--anchor: no rated game has '{name}'", name=self.name))
        return BadInput(
            _("--anchor: no rated game has '{name}'; {advice}", name=self.name, advice=advice)
        )


class Ranking(Struct, frozen=True):
    min_games: int | None = None
    anchor: Anchor | None = None

    @classmethod
    def parse(cls, min_games: int | None, anchor: str | None) -> Self:
        if min_games is not None and min_games < 0:
            raise BadInput(_("min_games must be 0 or more, not {number}", number=min_games))
        return cls(min_games, None if anchor is None else Anchor.parse(anchor))

    def minimum(self, most_games: int) -> int:
        """By default it is lower where even the busiest player has few, so that some are ranked."""
        if self.min_games is not None:
            return self.min_games
        return min(USUAL_MINIMUM, ceil(most_games / 2))


def folded(name: str) -> str:
    """As `--player` compares names."""
    return unicodedata.normalize("NFC", name).lower()
