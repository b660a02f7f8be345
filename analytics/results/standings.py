"""Points and ranks, for tournaments, statistics and reports. docs/standings.md has the rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from math import lcm
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from analytics.results import opposition, percentages
from analytics.results.batches import Batch, batches
from analytics.results.encounters import cross_table as cross_table
from analytics.results.encounters import direct_encounter
from analytics.results.outcomes import ANONYMOUS, Outcome
from analytics.results.plays import Unplayed
from analytics.results.scoring import Scoring, Tiebreak, exact, game_points
from eventcore.rules.values import is_lower_better

Figures = Mapping[str, Fraction | int]

_ONLY_IF_ASKED: Final = (
    "direct-encounter",
    "opponents-win-rate",
    "score-share",
    "score-difference",
)
"""These tie-breaks are slow over a million games, so they are worked out only when used."""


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
    """How many tied players this one finished above by direct encounter, if that is a tie-break."""
    score: float = 0
    opponents_win_rate: float | None = None
    """From 0 to 1, as is `score_share`. These last three are None unless among the tie-breaks."""
    score_share: float | None = None
    score_difference: float | None = None

    def tiebreak(self, which: Tiebreak) -> float | None:
        value: float | None = getattr(self, field_of(which))
        return value


def field_of(tiebreak: Tiebreak) -> str:
    """The field of a `Standing` that holds a tie-break."""
    return tiebreak.replace("-", "_")


def standings(
    outcomes: Sequence[Outcome],
    unplayed: Iterable[Unplayed] = (),
    names: Iterable[str] = (),
    scoring: Scoring = Scoring(),  # noqa: B008 - it is frozen.
) -> list[Standing]:
    """Ranks the players, the best first. Those in `names` are listed even if they have no game."""
    games = batches(outcomes)
    unplayed = [each for each in unplayed if each.name != ANONYMOUS]
    rows, points = _tally(games, unplayed, names, scoring)
    # A bonus or a penalty is no part of anybody's tie-breaks, where an unknown result is a draw.
    earned = dict(points)
    for each in unplayed:
        if each.why == "adjustment":
            earned[each.name] -= exact(each.points)
    unknown = [
        Outcome((each.name, each.opponent), "draw", (), round=each.round)
        for each in unplayed
        if each.why == "unknown" and each.opponent and each.name < each.opponent
    ]
    games, outcomes = [*games, *batches(unknown)], [*outcomes, *unknown]
    unplayed = [each for each in unplayed if each.why not in ("adjustment", "unknown")]
    scores = _scores(outcomes, rows)
    forfeits = _forfeits(unplayed)
    if scoring.is_swiss:
        met = opposition.in_a_swiss(games, unplayed, earned, scoring)
        encounters = [each for each in outcomes if not each.is_unplayed]
    else:
        met = opposition.as_played([*games, *batches(forfeits)], earned, scoring.head_to_head)
        encounters = [*outcomes, *forfeits]
    for name, row in rows.items():
        row.points, row.score = float(points[name]), float(scores[name])
        row.buchholz = float(met[name].buchholz)
        row.buchholz_cut_1 = float(met[name].buchholz_cut_1)
        row.sonneborn_berger = float(met[name].sonneborn_berger)

    # Ties are broken by the exact figures, never by the floats in the rows.
    ties = _break([sorted(rows)], points)
    for tiebreak in scoring.tiebreaks:
        figures: Figures
        field = field_of(tiebreak)
        match tiebreak:
            case "buchholz" | "buchholz-cut-1" | "sonneborn-berger":
                figures = {name: getattr(met[name], field) for name in rows}
            case "wins":
                figures = {name: row.wins for name, row in rows.items()}
            case "score":
                sign = -1 if _lowest_wins(outcomes) else 1
                figures = {name: sign * score for name, score in scores.items()}
            case "direct-encounter":
                figures = direct_encounter(ties, encounters, scoring.head_to_head)
            case "opponents-win-rate":
                meetings = [*games, *batches(forfeits)]
                figures = percentages.opponents_win_rate(meetings, unplayed, points, scoring)
            case "score-share":
                figures = percentages.score_share(outcomes, unplayed, rows, _lowest_wins(outcomes))
            case "score-difference":
                figures = _leads(outcomes, rows)
        if tiebreak in _ONLY_IF_ASKED:
            for name, row in rows.items():
                setattr(row, field, float(figures[name]))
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


def _forfeits(unplayed: Iterable[Unplayed]) -> list[Outcome]:
    """The forfeits of a results file as games, for the tie-breaks that need the opponent."""
    sides = Counter(each for each in unplayed if each.opponent)
    won = {(each.name, each.opponent, each.round) for each in sides if each.why == "won by forfeit"}
    games = []
    for each, count in sides.items():
        name, other = each.name, each.opponent or ANONYMOUS
        has_won = each.why == "won by forfeit"
        # Each forfeit has two sides. Take the winner's, or if both stayed away, the first name's.
        if has_won or (name < other and (other, name, each.round) not in won):
            game = Outcome((name, other), "win" if has_won else "nobody", (1,) * has_won)
            games.append(
                replace(game, is_forfeit=True, is_unplayed=True, round=each.round, count=count)
            )
    return games


def _tally(
    games: Sequence[Batch], unplayed: Sequence[Unplayed], names: Iterable[str], scoring: Scoring
) -> tuple[dict[str, Standing], dict[str, Fraction]]:
    """Everybody's row, with its counts of games, and their points."""
    everybody = {
        *names,
        *(name for each in unplayed for name in (each.name, each.opponent) if name),
    }
    everybody.discard(ANONYMOUS)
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


def _leads(outcomes: Sequence[Outcome], names: Iterable[str]) -> Figures:
    """By how much each player's scores were better than the mean of their rivals'."""
    leads, sign = defaultdict[str, Fraction](Fraction), -1 if _lowest_wins(outcomes) else 1
    for each in outcomes:
        scores = {
            seat: exact(score)
            for seat, score in enumerate(each.scores, 1)
            if score is not None and not each.has_forfeited(seat)
        }
        sides = each.teams or range(len(each.players))
        for seat, score in scores.items():
            if rivals := [other for n, other in scores.items() if sides[n - 1] != sides[seat - 1]]:
                lead = score - sum(rivals, Fraction()) / len(rivals)
                leads[each.players[seat - 1]] += sign * lead * each.count / each.split
    return {name: leads[name] for name in names}


def _lowest_wins(outcomes: Iterable[Outcome]) -> bool:
    """Whether most of the games that can tell were won with the lowest score."""
    votes: Counter[bool] = Counter()
    for each in outcomes:
        scores = [score for score in each.scores if score is not None]
        if each.winners and len(scores) == len(each.players) and len(set(scores)) > 1:
            votes[is_lower_better(each.winners, scores)] += each.count
    return votes[True] > votes[False]
