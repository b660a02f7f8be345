"""How an event turns results into standings."""

from collections.abc import Iterable
from datetime import date
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from analytics.catalogue import _
from analytics.results.outcomes import Outcome
from analytics.results.plays import Unplayed
from eventcore import BadInput, Settings

Tiebreak = Literal[
    "buchholz",
    "buchholz-cut-1",
    "sonneborn-berger",
    "direct-encounter",
    "wins",
    "score",
    "opponents-win-rate",
    "score-share",
    "score-difference",
]

USUAL_TIEBREAKS: Final[tuple[Tiebreak, ...]] = ("buchholz", "sonneborn-berger", "wins")

Edition = Literal[2023, 2026]
"""The year of an edition of FIDE's rules for tie-breaks."""

MOST_POINTS: Final = 1_000
Worth = Annotated[float, Meta(ge=0, le=MOST_POINTS)]


@lru_cache(maxsize=4096)
def exact(value: float) -> Fraction:
    """The tenth or the third that a float stands for, so that equal sums are equal."""
    return Fraction(value).limit_denominator(1_000_000)


class Points(Settings, frozen=True, omit_defaults=True):
    """What a result is worth: by `win`, `draw` and `loss`, or by `places`.

    By default a win is 1, a loss is 0, a draw shares the table's points, and a bye is a win.
    """

    win: Worth | None = None
    draw: Worth | None = None
    loss: Worth | None = None
    places: tuple[Worth, ...] = ()
    bye: Worth | None = None

    def __post_init__(self) -> None:
        if self.places and (self.win, self.draw, self.loss) != (None, None, None):
            raise ValueError(_("give either places, or win, draw and loss, but not both"))
        if self.for_loss > self.for_win:
            raise ValueError(_("a loss cannot be worth more than a win"))
        if self.draw is not None and self.for_loss > exact(self.draw):
            raise ValueError(_("a loss cannot be worth more than a draw"))
        if self.draw is not None and exact(self.draw) > self.for_win:
            raise ValueError(_("a draw cannot be worth more than a win"))

    @property
    def for_win(self) -> Fraction:
        """The points for a win that is not shared."""
        return exact(self.places[0] if self.places else 1 if self.win is None else self.win)

    @property
    def for_loss(self) -> Fraction:
        return exact(self.loss or 0)

    @property
    def for_bye(self) -> Fraction:
        return self.for_win if self.bye is None else exact(self.bye)

    def for_draw(self, rivals: int) -> Fraction:
        """The points for a draw among so many players, or so many teams."""
        if self.places:
            return self.for_tie(0, rivals)
        if self.draw is None:
            return (self.for_win + (rivals - 1) * self.for_loss) / rivals
        return exact(self.draw)

    def for_tie(self, ahead: int, tied: int) -> Fraction:
        """The points for each of the players who tie, when `ahead` others finished before them."""
        return sum(map(exact, self.places[ahead : ahead + tied]), Fraction()) / tied


class HeadToHead(Struct, frozen=True):
    """What a player scores against one opponent, in parts of which `unit` make a point."""

    loss: int = 0
    draw: int = 1
    win: int = 2
    unit: int = 2


class Scoring(Struct, frozen=True):
    points: Points = Points()
    tiebreaks: tuple[Tiebreak, ...] = USUAL_TIEBREAKS
    is_swiss: bool = False
    """In a Swiss, rounds without a game count in the tie-breaks."""
    tiebreak_rules: Edition = 2026
    stages: Literal["groups", "knockout", "play-off"] | None = None
    """What a tournament ranks by before points. Its format does that, and a table only says so."""

    @property
    def counts_scores(self) -> bool:
        return any(each.startswith("score") for each in self.tiebreaks)

    @property
    def head_to_head(self) -> HeadToHead:
        """Points by place are won from a whole table, so against one opponent a win is 1."""
        if self.points.places:
            return HeadToHead()
        worths = self.points.for_loss, self.points.for_draw(2), self.points.for_win
        unit = lcm(*(each.denominator for each in worths))
        loss, draw, win = (int(each * unit) for each in worths)
        return HeadToHead(loss, draw, win, unit)

    def for_json(self) -> dict[str, object]:
        """`win`, `draw`, `loss` and `bye` are null unless the event gave them."""
        said = self.points
        return {
            "points": said.places,
            "tiebreaks": self.tiebreaks,
            "is_swiss": self.is_swiss,
            "win": said.win,
            "draw": said.draw,
            "loss": said.loss,
            "bye": said.bye,
            "tiebreak_rules": self.tiebreak_rules,
        }


def edition_on(day: date | None) -> Edition:
    """The edition for an event that began on that day. Without a day it is the newest."""
    return 2023 if day and (day.year, day.month) < (2026, 3) else 2026


def usual_tiebreaks(edition: Edition, *, is_round_robin: bool) -> tuple[Tiebreak, ...]:
    """The edition of 2026 rules out Buchholz in a round robin (article 8)."""
    return USUAL_TIEBREAKS[1:] if is_round_robin and edition >= 2026 else USUAL_TIEBREAKS


def game_points(scoring: Scoring, outcome: Outcome) -> list[Fraction]:
    """What each seat gets for one of these games. Whoever forfeits comes last, and gets none."""
    points, seats = scoring.points, range(1, len(outcome.players) + 1)
    stayed = [seat for seat in seats if not outcome.has_forfeited(seat)]
    if outcome.kind == "nobody":
        due = {}
    elif points.places:
        places = outcome.places
        if outcome.kind == "draw" or not places:
            places = tuple(1 if seat in outcome.winners else 2 for seat in seats)
        own = {seat: places[seat - 1] for seat in stayed}
        order = sorted(own.values())
        due = {seat: points.for_tie(order.index(n), order.count(n)) for seat, n in own.items()}
    elif outcome.kind == "draw":
        due = dict.fromkeys(stayed, points.for_draw(len({*outcome.teams} or seats)))
    else:
        due = {n: points.for_win if n in outcome.winners else points.for_loss for n in stayed}
    return [due.get(seat, Fraction()) / outcome.split for seat in seats]


def rescored(unplayed: Iterable[Unplayed], scoring: Scoring, seats: int) -> list[Unplayed]:
    """Converts unplayed rounds' points from wins, as a results file has them, to `scoring`."""
    points = scoring.points

    def worth(round: Unplayed) -> Fraction:
        wins = exact(round.points)
        if wins == Fraction(round.games, 2) and (seats == 2 or points.draw is not None):
            return points.for_draw(seats) * round.games
        return wins * (points.for_bye if round.why == "bye" else points.for_win)

    return [replace(each, points=float(worth(each))) for each in unplayed]


def parse_points(text: str) -> Points:
    """From `3,2,1,0` or `win=3,draw=1,loss=0`. Either may end with `bye=2`."""
    places: list[float] = []
    named: dict[str, float] = {}
    for part in text.lower().split(","):
        key, is_named, value = (each.strip() for each in part.rpartition("="))
        if is_named and key not in ("win", "draw", "loss", "bye"):
            raise _bad_points(_("{word!r} is not win, draw, loss or bye", word=key))
        if key in named:
            raise _bad_points(_("{word} is given twice", word=key))
        if is_named:
            named[key] = _worth(value)
        else:
            places.append(_worth(value))
    if places != sorted(places, reverse=True):
        raise _bad_points(_("a later place cannot be worth more than an earlier one"))
    try:
        return Points(places=tuple(places), **named)
    except ValueError as error:
        raise _bad_points(str(error)) from None


def _worth(text: str) -> float:
    try:
        return float(msgspec.convert(float(text), Worth))
    except (ValueError, msgspec.ValidationError):
        why = _("{text!r} is not a number from 0 to {most:,}", text=text, most=MOST_POINTS)
        raise _bad_points(why) from None


def _bad_points(why: str) -> BadInput:
    return BadInput(_("--points: {why}. Write it like 3,2,1,0 or win=3,draw=1,loss=0", why=why))


def check_points(points: Points, seats: int) -> None:
    """Refuses points by place that do not fit a largest table of `seats`."""
    places = [*points.places]
    if len(places) > seats:
        raise BadInput(
            _(
                "points: {places} places are given, but the largest table has {seats}. For a win, "
                "a draw and a loss, write {form} in a tournament file, or {flag}",
                places=len(places),
                seats=seats,
                form="points = { win = 3, draw = 1, loss = 0 }",
                flag="--points win=3,draw=1,loss=0",
            )
        )
    if places and (len(places) < seats or places != sorted(places, reverse=True)):
        raise BadInput(
            _(
                "points: give a number for each of the {seats} places, starting with first place",
                seats=seats,
            )
        )
