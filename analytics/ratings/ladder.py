"""Ratings that move game by game, from everybody's first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from math import hypot
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from analytics.catalogue import _
from analytics.ratings.prediction import Forecasts, PlainElo, Prediction
from analytics.ratings.ranking import Anchor, Ranking
from analytics.ratings.sides import Side, meetings_of, weight_of
from analytics.ratings.skills import Skills
from analytics.ratings.stored import query, select_rated
from analytics.results.intervals import Z95
from analytics.results.outcomes import ANONYMOUS
from analytics.store import Store
from analytics.store.selection import Filter

START: Final = 1500
MODEL: Final = _.later(
    "Weng–Lin's Bradley–Terry updates (openskill), game by game from {start}."
    " 400 points are odds of 10 to 1",
    start=START,
)


class RatedGame(Struct, frozen=True, gc=False):
    """All that the ladder needs of a game: when it was, and how each side placed."""

    id: str
    date: datetime | None
    sides: Sequence[Side]


class Point(Struct, frozen=True, gc=False):
    """A rating just after a game."""

    date: datetime | None
    game_id: str
    rating: float
    low: float
    high: float


class Rung(Struct, frozen=True):
    name: str
    games: int
    rating: float
    low: float
    high: float
    history: list[Point]
    is_provisional: bool


class Ladder(Struct):
    """The best first, and then the provisional. `undated` of the `games` went by their files."""

    players: list[Rung]
    games: int
    undated: int
    prediction: Prediction | None
    min_games: int
    anchor: Anchor | None
    titles: list[str] = []
    left_out: dict[str, int] = {}

    @property
    def ranked(self) -> list[Rung]:
        return [player for player in self.players if not player.is_provisional]

    @property
    def provisional(self) -> list[Rung]:
        return [player for player in self.players if player.is_provisional]


def ladder_in(store: Store, wanted: Filter, ranking: Ranking = Ranking()) -> Ladder:  # noqa: B008
    """One ladder for all the games that pass the filter, whatever their titles."""
    selection = select_rated(store, wanted, pool=False)
    variants = store.rows("SELECT DISTINCT variant FROM rated")
    ladder = climb(_games_in(store), ranking)
    ladder.titles = sorted({selection.variants[row["variant"]].game for row in variants})
    unopposed = store.rows("SELECT count(*) AS n FROM rated")[0]["n"] - ladder.games
    ladder.left_out = dict(sorted((selection.left_out + Counter({"unopposed": unopposed})).items()))
    return ladder


def climb(games: Iterable[RatedGame], ranking: Ranking = Ranking()) -> Ladder:  # noqa: B008
    skills, elo, ours, elos = Skills(), PlainElo(), Forecasts(), Forecasts()
    histories: dict[str, list[Point]] = {}
    undated = 0
    for game in games:
        if not (meetings := meetings_of(game.sides)):
            continue
        undated += game.date is None
        ours.mark(meetings, [*map(skills.chance, meetings)])
        elos.mark(meetings, [*map(elo.chance, meetings)])
        skills.learn(meetings, weight_of(meetings, game.sides))
        elo.learn(meetings, len(game.sides))
        for name in {name for side in game.sides for name in side.names} - {ANONYMOUS}:
            mean, deviation = skills.of(name)
            rating, margin = START + mean, Z95 * deviation
            point = Point(game.date, game.id, rating, rating - margin, rating + margin)
            histories.setdefault(name, []).append(point)
    anchor = _measure_from(ranking.anchor, histories) if ranking.anchor and histories else None
    minimum = ranking.minimum(max(map(len, histories.values()), default=1))
    players = [
        Rung(name, len(own), own[-1].rating, own[-1].low, own[-1].high, own, len(own) < minimum)
        for name, own in histories.items()
    ]
    players.sort(key=lambda player: (player.is_provisional, -player.rating, player.name))
    prediction = Prediction(ours.games, ours.accuracy(), elos.accuracy()) if players else None
    return Ladder(players, ours.games, undated, prediction, minimum, anchor)


def _measure_from(anchor: Anchor, histories: dict[str, list[Point]]) -> Anchor:
    """Moves everybody, so that the anchor ends at their rating, and hands on the anchor's doubt."""
    if (name := anchor.among(histories)) is None:
        raise anchor.missing_from(histories)
    fixed = histories[name][-1]

    def moved(point: Point) -> Point:
        rating = anchor.rating + (point.rating - fixed.rating)
        margin = 0 if point is fixed else hypot(point.high - point.low, fixed.high - fixed.low) / 2
        return replace(point, rating=rating, low=rating - margin, high=rating + margin)

    for points in histories.values():
        points[:] = map(moved, points)
    return replace(anchor, name=name)


def _games_in(store: Store) -> Iterator[RatedGame]:
    answer = store.connection.execute(query("in_order"))
    while rows := answer.fetchmany(10_000):
        for game_id, date, names, teams, places in rows:
            sides: dict[int, Side] = {}
            # A team has the place of its best member.
            for place, team, name in sorted(zip(places, teams, names, strict=True)):
                sides.setdefault(team, Side([], place)).names.append(name)
            yield RatedGame(game_id, date and date.replace(tzinfo=UTC), [*sides.values()])
