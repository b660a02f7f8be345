"""Partners, who win and lose together. A game without any has no teams at all."""

from collections.abc import Iterable, Sequence

Teams = Sequence[Sequence[int]]
"""The seats of each team, as in `((1, 3), (2, 4))`."""


def are_teams(teams: object, seats: range) -> bool:
    """Whether these are two teams or more, with every seat in exactly one."""
    if not isinstance(teams, Sequence) or len(teams) < 2:
        return False
    if not all(isinstance(team, Sequence) and team for team in teams):
        return False
    members = [seat for team in teams for seat in team]
    return all(type(seat) is int for seat in members) and sorted(members) == [*seats]


def with_partners(teams: Teams, seats: Iterable[int]) -> tuple[int, ...]:
    """These seats and all their partners, in order."""
    named = {*seats}
    return tuple(sorted(named.union(*(team for team in teams if named.intersection(team)))))


def team_numbers(teams: Teams) -> tuple[int, ...]:
    """The number of each seat's team, counting from 1, as in `(1, 2, 1, 2)`."""
    numbers = {seat: number for number, team in enumerate(teams, 1) for seat in team}
    return tuple(numbers[seat] for seat in sorted(numbers))


def team_places(teams: Teams, places: Sequence[int]) -> tuple[int, ...]:
    """Counts the teams that came before each seat, not the players: 1, 3, 1, 3 is 1, 2, 1, 2."""
    rivals = dict(zip(team_numbers(teams), places, strict=False)).values() if teams else places
    return tuple(1 + sum(other < place for other in rivals) for place in places)


def parts_partners(teams: Teams, winners: Sequence[int], scores: Sequence[int]) -> bool:
    """Whether a result gives two partners different fates or different scores."""
    return any(len({(n in winners, *scores[n - 1 : n]) for n in team}) > 1 for team in teams)
