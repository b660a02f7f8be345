"""Who won, from whatever a file knows: marks, places, scores and teams."""

from collections.abc import Hashable, Sequence

from analytics.results.outcomes import ANONYMOUS, Outcome
from eventcore.rules.values import is_lower_better


def decide(
    count: int,
    *,
    won: Sequence[bool] = (),
    places: Sequence[float | None] = (),
    scores: Sequence[float | None] = (),
    teams: Sequence[str] = (),
    lowest_wins: bool = False,
    cooperative: bool = False,
) -> Outcome | None:
    """Marks count before places, and places before scores. None if nothing decides.

    A game with winners and losers was not cooperative, whatever its title. The caller names
    the players, so that rows which differ only in their names can share one answer.
    """
    kept = tuple(scores) if any(score is not None for score in scores) else ()
    everybody, players = tuple(range(1, count + 1)), (ANONYMOUS,) * count
    if count == 1 or (cooperative and len(set(won)) < 2):
        if not (won or kept):
            return None
        if any(won):
            return Outcome(players, "win", everybody, scores=kept, cooperative=True)
        return Outcome(players, "nobody", (), scores=kept, cooperative=True)

    marked = tuple(seat for seat, has_won in enumerate(won, 1) if has_won)
    sides = _sides(teams, won if marked else places)
    merits: Sequence[float] = ()
    if any(places):
        # Often only the first few places are written down.
        merits = [-place if place else float("-inf") for place in places]
    elif known := _by_side(kept, sides):
        is_low = lowest_wins or is_lower_better(marked, known)
        merits = [-score for score in known] if is_low else known
    winners = marked or tuple(n for n, merit in enumerate(merits, 1) if merit == max(merits))
    if not winners:
        return None
    if winners == everybody:
        return Outcome(players, "draw", (), scores=kept, teams=sides)
    order: tuple[int, ...] = ()
    if merits and (len(set(sides)) or count) > 2:
        ranks = [(True, 0.0) if n in winners else (False, m) for n, m in enumerate(merits, 1)]
        rivals = dict(zip(sides or everybody, ranks, strict=True)).values()
        order = tuple(1 + sum(other > rank for other in rivals) for rank in ranks)
    return Outcome(players, "win", winners, scores=kept, places=order, teams=sides)


def _sides(teams: Sequence[str], fates: Sequence[Hashable]) -> tuple[int, ...]:
    """Numbers the teams. If teammates ended differently, the labels name clubs and not teams."""
    if not any(teams):
        return ()
    numbers: dict[str | int, int] = {}
    sides = [numbers.setdefault(team or n, len(numbers) + 1) for n, team in enumerate(teams)]
    is_split = len(set(zip(sides, fates, strict=False))) > len(numbers)
    return tuple(sides) if 1 < len(numbers) < len(sides) and not is_split else ()


def _by_side(scores: Sequence[float | None], sides: Sequence[int]) -> list[float]:
    """Each player's score, or their team's; nothing if one is missing."""
    if not sides:
        known = [score for score in scores if score is not None]
        return known if len(known) == len(scores) else []
    given: dict[int, list[float]] = {}
    for side, score in zip(sides, scores, strict=False):
        if score is not None:
            given.setdefault(side, []).append(score)
    if given.keys() != set(sides):
        return []
    # Either each member has the team's score, or each has their own part of it.
    is_repeated = all(len(set(parts)) == 1 for parts in given.values())
    return [given[side][0] if is_repeated else sum(given[side]) for side in sides]
