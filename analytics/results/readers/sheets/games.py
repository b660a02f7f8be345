"""The games of a checked reading: those that were played, as columns, and those left out."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from analytics.catalogue import _
from analytics.results.coded import Coded, repeated
from analytics.results.outcomes import Outcome
from analytics.results.plays import LeftOut, Plays, Unplayed
from analytics.results.readers.sheets.dates import Dates
from analytics.results.readers.sheets.endings import Endings, NoGame
from analytics.results.readers.sheets.reading import Reading
from analytics.results.readers.spelling import round_number, tidy
from eventcore.safe_text import printable
from eventcore.translation import Phrase, all_of


def games_of(
    reading: Reading, endings: Endings, dates: Dates, sheet: str | None
) -> Iterator[Plays | LeftOut]:
    """`sheet` is the workbook's sheet, if several are read."""
    about, seats, played = reading.about, reading.seats, endings.played
    games = Plays(
        lines=reading.lines,
        sizes=reading.sizes,
        # The games that have no outcome are taken out below.
        ending=cast(Coded[Outcome], Coded(endings.distinct, endings.which)),
        in_seat_order=reading.in_seat_order,
        game=about.game.converted(tidy),
        date=about.date.converted(dates.read),
        event=about.event.converted(lambda cell: tidy(cell) or sheet or ""),
        round=about.round.converted(round_number),
        id=about.id,
        is_swiss=repeated(None, len(played)),
        extra=about.extra,
        players=seats.player,
        scores=seats.score,
        seat_extras=seats.extra,
    )
    yield games.where(played)
    if not played.all():
        yield from _left_out(games.where(~played), sheet)


def first_game(reading: Reading, endings: Endings) -> Phrase | None:
    """The first game that somebody won, so that the user can see that it is the right way round."""
    outcomes = [each if isinstance(each, Outcome) else None for each in endings.distinct]
    is_won = endings.games([bool(each and each.winners) for each in outcomes])
    if not is_won.any():
        return None
    game = int(is_won.argmax())
    start, line = int(reading.sizes[:game].sum()), reading.lines[game]
    outcome = cast(Outcome, outcomes[endings.which[game]])
    count = reading.sizes[game]
    teams = outcome.teams or ([1] * count if outcome.cooperative else range(count))
    winners: dict[int, list[str]] = {}
    losers: dict[int, list[str]] = {}
    for n, team in enumerate(teams):
        sides = winners if n + 1 in outcome.winners else losers
        sides.setdefault(team, []).append(reading.seats.player.at(start + n)[:40] or "?")
    if not losers:
        return _.later("on line {line}, a win for {winners}", line=line, winners=_listed(winners))
    return _.later(
        "on line {line}, a win for {winners} against {losers}",
        line=line,
        winners=_listed(winners),
        losers=_listed(losers),
    )


def _listed(teams: dict[int, list[str]]) -> Phrase:
    """Only partners are joined by `&`."""
    sides = _cut([printable(" & ".join(_cut(names))) for names in teams.values()])
    return Phrase(lambda: all_of(sides))


def _cut(names: list[str]) -> list[str]:
    return names[:6] + ["…"] * (len(names) > 6)


def _left_out(games: Plays, sheet: str | None) -> Iterator[LeftOut]:
    tables = np.split(games.players.each(str, object), games.sizes.cumsum()[:-1])
    for row, (line, table) in enumerate(zip(games.lines.tolist(), tables, strict=True)):
        ending, names = cast(NoGame, games.ending.at(row)), (*table,)
        yield LeftOut(
            line,
            ending.reason,
            (" against " if len(names) == 2 else ", ").join(names),
            _due(ending, names, games.round.at(row)),
            games.game.at(row) or None,
            games.date.at(row),
            games.event.at(row) or None,
            sheet,
        )


def _due(ending: NoGame, names: tuple[str, ...], round: int | None) -> tuple[Unplayed, ...]:
    due = [(name, points) for name, points in zip(names, ending.points, strict=False) if name]
    if ending.reason != "no-show":
        return tuple(Unplayed(name, round, n, "bye" if n == 1 else "absent") for name, n in due)
    opponents = dict(zip(names, names[::-1], strict=True)) if len(names) == 2 else {}
    return tuple(
        Unplayed(
            name,
            round,
            points,
            "won by forfeit" if points else "lost by forfeit",
            opponent=opponents.get(name) or None,
        )
        for name, points in due
    )
