"""Where a tournament stands after a run."""

from typing import Literal

from msgspec import Struct

from analytics.results.standings import Standing


class Outstanding(Struct, frozen=True):
    log: str
    round: int
    players: list[str]
    has_crashed: bool


class Forfeit(Struct, frozen=True):
    log: str
    name: str
    reason: str


class Duel(Struct):
    """Two bots' match, from the first one's side. `pairs` counts scores of 0, ½, 1, 1½ and 2."""

    pairs: list[int]
    elo: float | None = None
    margin: float | None = None
    llr: float | None = None
    bounds: tuple[float, float] | None = None
    accepted: Literal["H0", "H1"] | None = None


class Report(Struct):
    standings: list[Standing] = []
    round: int = 0
    rounds: int = 0
    played_now: int = 0
    outstanding: list[Outstanding] = []
    forfeits: list[Forfeit] = []
    withdrawn: list[str] = []
    duel: Duel | None = None
