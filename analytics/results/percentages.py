"""Card players' tie-breaks, after appendix C of the tournament rules of Magic: The Gathering."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Final

from analytics.results.batches import Batch
from analytics.results.outcomes import Outcome
from analytics.results.plays import Unplayed
from analytics.results.scoring import Scoring, exact

FLOOR: Final = Fraction(33, 100)
"""At tables of two, a lower rate than this is raised to it."""

CLEAN_WIN: Final = 2
"""A bye, or any other win without scores, counts as a match won 2–0."""


def opponents_win_rate(
    games: Sequence[Batch],
    unplayed: Iterable[Unplayed],
    points: Mapping[str, Fraction],
    scoring: Scoring,
) -> dict[str, Fraction]:
    """The mean, over a player's games, of their opponents' share of the points to be had.

    `games` includes the forfeits whose opponent is known.
    """
    earned, played = dict(points), dict.fromkeys(points, Fraction())
    for batch in games:
        for names in batch.names.values():
            for name, count in zip(names, batch.counts, strict=True):
                played[name] += Fraction(count, batch.sample.split)
    for each in unplayed:
        if each.why == "absent":
            earned[each.name] -= exact(each.points)
        elif not each.opponent:
            played[each.name] += each.games
    floor = _floor(batch.sample for batch in games)
    most = {name: count * scoring.points.for_win for name, count in played.items()}
    rates = {name: max(floor, earned[name] / most[name]) if most[name] else floor for name in most}

    total, met = dict.fromkeys(points, Fraction()), dict.fromkeys(points, Fraction())
    for batch in games:
        for seat, rivals in batch.rivals(scoring.head_to_head).items():
            for name, game in zip(batch.names[seat], batch.outcomes, strict=True):
                weight = Fraction(game.count, game.split)
                table = sum(rates[game.players[other - 1]] for other in rivals)
                total[name] += weight * table / len(rivals)
                met[name] += weight
    return {name: total[name] / met[name] if met[name] else Fraction() for name in points}


def score_share(
    outcomes: Sequence[Outcome],
    unplayed: Iterable[Unplayed],
    names: Iterable[str],
    lowest_wins: bool,
) -> dict[str, Fraction]:
    """Each player's part of all that was scored at their tables."""
    own: dict[str, Fraction] = defaultdict(Fraction)
    whole: dict[str, Fraction] = defaultdict(Fraction)
    for game in outcomes:
        scores, weight = _scores(game, lowest_wins), Fraction(game.count, game.split)
        # Two who both stay away each lose 0–2.
        at_stake = CLEAN_WIN if game.is_unplayed and not game.winners else sum(scores)
        for name, score in zip(game.players, scores, strict=True):
            own[name] += weight * score
            whole[name] += weight * at_stake
    for each in unplayed:
        if each.why != "absent":
            own[each.name] += CLEAN_WIN * each.games * (each.why != "lost by forfeit")
            whole[each.name] += CLEAN_WIN * each.games
    floor = _floor(outcomes)
    return {name: max(floor, own[name] / whole[name]) if whole[name] else floor for name in names}


def _scores(game: Outcome, lowest_wins: bool) -> list[Fraction]:
    """A score for each seat, of which more is better and none is negative."""
    seats = len(game.players)
    scores = [exact(score) for score in game.scores if score is not None]
    if len(scores) < seats:
        if game.kind == "draw":
            return [Fraction(CLEAN_WIN, seats)] * seats
        return [Fraction(CLEAN_WIN * (seat in game.winners)) for seat in range(1, seats + 1)]
    if lowest_wins and seats > 1:
        scores = [(sum(scores) - score) / (seats - 1) for score in scores]
    return [score - min([Fraction(), *scores]) for score in scores]


def _floor(games: Iterable[Outcome]) -> Fraction:
    """An even share is smaller at a larger table, and the floor sinks with it."""
    return FLOOR * 2 / max([2, *(len(game.players) for game in games)])
