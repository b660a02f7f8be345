"""Points and ranks, for tournaments, statistics and reports. docs/standings.md has the rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from math import lcm

from msgspec import Struct

from analytics.results import opposition
from analytics.results.batches import Batch, batches
from analytics.results.encounters import cross_table as cross_table
from analytics.results.encounters import direct_encounter
from analytics.results.outcomes import Outcome
from analytics.results.plays import ANONYMOUS, Unplayed
from analytics.results.scoring import Scoring, Tiebreak, exact, game_points
from eventcore.rules.values import is_lower_better

Figures = Mapping[str, Fraction | int]


class Standing(Struct):
    name: str
    rank: int = 0
    points: float = 0
    games: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    nobody: int = 0
    forfeits: int = 0
    byes: int = 0
    buchholz: float = 0
    sonneborn_berger: float = 0
    buchholz_cut_1: float = 0
    direct_encounter: float = 0
    """How many tied players it put behind this one. It is 0 unless it is among the tie-breaks."""
    score: float = 0

    def tiebreak(self, which: Tiebreak) -> float:
        value: float = getattr(self, which.replace("-", "_"))
        return value


def standings(
    outcomes: Sequence[Outcome],
    unplayed: Iterable[Unplayed] = (),
    names: Iterable[str] = (),
    scoring: Scoring = Scoring(),  # noqa: B008 - it is frozen.
) -> list[Standing]:
    """The best first. `names` are listed even with no game."""
    games = batches(outcomes)
    unplayed = [each for each in unplayed if each.name != ANONYMOUS]
    rows, points = _tally(games, unplayed, names, scoring)
    scores = _scores(outcomes, rows)
    if scoring.is_swiss:
        met = opposition.in_a_swiss(games, unplayed, points, scoring)
    else:
        met = opposition.as_played(games, points)
    for name, row in rows.items():
        row.points, row.score = float(points[name]), float(scores[name])
        row.buchholz = float(met[name].buchholz)
        row.buchholz_cut_1 = float(met[name].buchholz_cut_1)
        row.sonneborn_berger = float(met[name].sonneborn_berger)

    # Ties are broken by the exact figures, never by the floats in the rows.
    ties = _break([sorted(rows)], points)
    for tiebreak in scoring.tiebreaks:
        figures: Figures
        if tiebreak == "direct-encounter":
            counted = (each for each in outcomes if not (scoring.is_swiss and each.is_unplayed))
            figures = direct_encounter(ties, counted)
            for name, row in rows.items():
                row.direct_encounter = float(figures[name])
        elif tiebreak == "wins":
            figures = {name: row.wins for name, row in rows.items()}
        elif tiebreak == "score":
            sign = -1 if _lowest_wins(outcomes) else 1
            figures = {name: sign * score for name, score in scores.items()}
        else:
            figures = {name: getattr(met[name], tiebreak.replace("-", "_")) for name in rows}
        ties = _break(ties, figures)

    ranked: list[Standing] = []
    for tie in ties:
        for name in tie:
            rows[name].rank = len(ranked) + 1
        ranked += (rows[name] for name in tie)
    return ranked


def _break(ties: Iterable[list[str]], figures: Figures) -> list[list[str]]:
    key = figures.__getitem__
    return [[*part] for tie in ties for _, part in groupby(sorted(tie, key=key, reverse=True), key)]


def _tally(
    games: Sequence[Batch], unplayed: Sequence[Unplayed], names: Iterable[str], scoring: Scoring
) -> tuple[dict[str, Standing], dict[str, Fraction]]:
    """Everybody's row, with its counts of games, and their points."""
    everybody = {*names, *(each.name for each in unplayed)} - {ANONYMOUS}
    everybody.update(*(players for batch in games for players in batch.names.values()))
    rows = {name: Standing(name) for name in everybody}
    worths = [game_points(scoring, batch.sample) for batch in games]
    unit = lcm(*{share.denominator for shares in worths for share in shares})
    parts = dict.fromkeys(rows, 0)
    for batch, shares in zip(games, worths, strict=True):
        for seat, players in batch.names.items():
            times: dict[str, int] = defaultdict(int)
            for name, count in zip(players, batch.counts, strict=True):
                times[name] += count
            worth = int(shares[seat - 1] * unit)
            for name, count in times.items():
                _count(rows[name], batch.sample, seat, count)
                parts[name] += worth * count
    points = {name: Fraction(each, unit) for name, each in parts.items()}
    for each in unplayed:
        rows[each.name].byes += each.why == "bye"
        rows[each.name].forfeits += each.why == "lost by forfeit"
        points[each.name] += exact(each.points)
    return rows, points


def _count(row: Standing, outcome: Outcome, seat: int, times: int) -> None:
    row.games += times
    row.forfeits += times * outcome.has_forfeited(seat)
    if seat in outcome.winners:
        row.wins += times
    elif outcome.kind == "win":
        row.losses += times
    elif outcome.kind == "draw":
        row.draws += times
    else:
        row.nobody += times


def _scores(outcomes: Iterable[Outcome], names: Iterable[str]) -> Figures:
    whole: dict[str, int] = defaultdict(int)
    rest: dict[str, Fraction] = defaultdict(Fraction)
    for each in outcomes:
        for name, score in zip(each.players, each.scores, strict=False):
            if score and score % 1 == 0 and each.split == 1:
                whole[name] += int(score) * each.count
            elif score:
                rest[name] += exact(score) * each.count / each.split
    return {name: whole[name] + rest[name] for name in names}


def _lowest_wins(outcomes: Iterable[Outcome]) -> bool:
    """Whether most of the games that can tell were won with the lowest score."""
    votes: Counter[bool] = Counter()
    for each in outcomes:
        scores = [score for score in each.scores if score is not None]
        if each.winners and len(scores) == len(each.players) and len(set(scores)) > 1:
            votes[is_lower_better(each.winners, scores)] += each.count
    return votes[True] > votes[False]
