"""A knockout or a play-off, arranged as the page draws it."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from analytics.report import numbers
from analytics.results.outcomes import Outcome
from analytics.tournament.formats.bracket import Stage, Tie
from analytics.tournament.report import Report

MOST_STAGES: Final = 6
"""As many as fit across a sheet of paper: the last 64 players."""


class Line(Struct, frozen=True):
    """One player of a tie. There is no name until the tie before it is settled."""

    name: str | None
    figure: str = ""


class Box(Struct, frozen=True):
    round: int
    tie: Tie
    lines: list[Line]


class Drawing(Struct, frozen=True):
    columns: list[tuple[Stage, list[Box]]]
    third_place: Box | None


def drawn(tournament: Report) -> Drawing:
    columns: list[tuple[Stage, list[Box]]] = []
    third_place = None
    for stage in tournament.bracket:
        before, boxes = [box.tie for box in columns[-1][1]] if columns else [], list[Box]()
        for n, tie in enumerate(stage.ties):
            feeders = before if tie.is_for_third else before[2 * n : 2 * n + 2]
            games = _games(tournament, stage.round, tie)
            lines = [Line(name, _figure(name, games)) for name in _in_order(tie, feeders)]
            if tie.is_for_third:
                third_place = Box(stage.round, tie, lines)
            else:
                boxes.append(Box(stage.round, tie, lines))
        columns.append((stage, boxes))
    return Drawing(columns[-MOST_STAGES:], third_place)


def tie_at(tournament: Report, round: int, table: int) -> Tie | None:
    ties = (tie for stage in tournament.bracket if stage.round == round for tie in stage.ties)
    return next((tie for tie in ties if tie.table == table), None)


def _in_order(tie: Tie, feeders: Sequence[Tie]) -> Sequence[str | None]:
    """Whoever came from the upper tie has the upper line."""
    came = [next((name for name in tie.players if name in each.players), None) for each in feeders]
    return came if came and {*came} >= {*tie.players} else tie.players


def _games(tournament: Report, round: int, tie: Tie) -> list[Outcome]:
    if tie.table is None:
        return []
    games = tournament.pairings[round - 1].games
    return [game.outcome for game in games if game.table == tie.table and game.outcome]


def _figure(name: str | None, games: Sequence[Outcome]) -> str:
    """The score of a single game that has one, and otherwise the wins, with half for a draw."""
    if not (name and games):
        return ""
    if len(games) == 1 and games[0].scores:
        return numbers.scores([games[0].scores[games[0].players.index(name)]])
    wins = sum(game.players.index(name) + 1 in game.winners for game in games)
    return numbers.halves(wins + sum(game.kind == "draw" for game in games) / 2)
