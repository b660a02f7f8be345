"""Which entrant a link is for. A name alone cannot say, since it may pass to somebody else.

A role is `=Max`, or `1=Max` once one player of that name has been taken out, and so on. It follows
from the tournament's state, so it also reflects what was done while no server ran.
"""

from analytics.tournament.state import Tournament


def role_of(tournament: Tournament, name: str) -> str:
    return f"{tournament.taken_out.count(name) or ''}={name}"


def entrant_of(tournament: Tournament, role: str) -> str | None:
    """The entrant's present name. None if they were taken out, or the role is not an entrant's."""
    name = role.partition("=")[2]
    now = tournament.called_now(name)
    return now if role == role_of(tournament, name) and now in tournament.terms.people else None
