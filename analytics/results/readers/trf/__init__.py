"""FIDE's Tournament Report File: a line for each player, with ten columns for each round."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import accumulate
from pathlib import Path
from typing import Final, Literal

from analytics.catalogue import _
from analytics.results.outcomes import Outcome
from analytics.results.plays import LeftOut, Play, Remark, Row, Unplayed
from analytics.results.readers.spelling import namesakes, tidy, told_apart
from analytics.results.readers.trf.players import (
    ROUNDS_START,
    Player,
    Round,
    has_teams,
    opposite,
    read_players,
)
from analytics.results.readers.trf.points import Adjustment, adjustments, in_wins, points_by_result
from eventcore.translation import Phrase
from replays.files.decoding import read_text

_PLAYED: Final = {("1", "0"): (1,), ("0", "1"): (2,), ("=", "="): ()}
_UNRATED: Final = str.maketrans("WDL", "1=0")
"""These games were played, and only left out of FIDE's ratings."""


def read(path: Path) -> Iterator[Row]:
    lines = re.split(r"\r\n?|\n", read_text(path))
    players = read_players(lines)
    about = {line[:3]: line for line in lines}
    event = tidy(about.get("012", "")[4:]) or None
    dates = _dates(about)
    names = told_apart({number: player.name for number, player in players.items()})
    points = points_by_result(lines, players)
    adjusted = list(adjustments(lines, players, points))
    worth = {code: in_wins(value, points) for code, value in points.items()}
    is_swiss = _is_swiss(about)
    last = max((round for player in players.values() for round in player.rounds), default=0)
    paired = (n for player in players.values() for n, own in player.rounds.items() if own.opponent)
    # A blank is an absence. In the latest round, standings would take it for a game under way.
    blanks = {max(paired, default=0): Round(result="Z")}

    yield Remark(Phrase(lambda: _summary(len(players), last, has_teams(lines))))
    yield from _doubts(players, names, points, adjusted)
    for round in range(1, last + 1):
        date = dates.get(round, dates.get(0))
        for number, player in players.items():
            if not (own := player.rounds.get(round, blanks.get(round))):
                continue
            name = names[number]
            if not own.opponent:
                unplayed = _alone(name, round, own.result, worth)
                reason = {"won by forfeit": "no-show"}.get(unplayed.why, unplayed.why)
                detail = f"{name}, round {round}"
                yield LeftOut(player.line, reason, detail, (unplayed,), None, date, event)
                continue
            other = opposite(players, number, round)
            if (other.colour == "W", -own.opponent) > (own.colour == "W", -number):
                continue
            pair = name, names[own.opponent]
            codes = own.result.translate(_UNRATED), other.result.translate(_UNRATED)
            if (winners := _PLAYED.get(codes)) is not None:
                yield Play(
                    player.line,
                    Outcome(pair, "win" if winners else "draw", winners, round=round),
                    in_seat_order=own.colour == "W",
                    date=date,
                    event=event,
                    is_swiss=is_swiss,
                    seat_extras=(player.extra, players[own.opponent].extra),
                )
            else:
                reason, due = _not_played(pair, codes, round, worth)
                detail = f"{pair[0]} against {pair[1]}, round {round}"
                yield LeftOut(player.line, reason, detail, due, None, date, event)
    for each in adjusted:
        name = names[each.player]
        gain = Unplayed(name, None, in_wins(each.points, points), "adjustment")
        yield LeftOut(
            each.line, "adjustment", f"{name}, {each.points:+g}", (gain,), None, dates.get(0), event
        )


def _summary(players: int, rounds: int, is_of_teams: bool) -> str:
    counts = {
        "players": _.plural("{n} player", "{n} players", players),
        "rounds": _.plural("{n} round", "{n} rounds", rounds),
    }
    if is_of_teams:
        return _("read as TRF, board by board: {players}, {rounds}", **counts)
    return _("read as TRF: {players}, {rounds}", **counts)


def _alone(name: str, round: int, code: str, worth: dict[str, float]) -> Unplayed:
    if code == "+":
        return Unplayed(name, round, worth[code], "won by forfeit")
    # Before 2016 a bye was written as a win or a draw against nobody.
    return Unplayed(name, round, worth.get(code, 0.0), "bye" if code in "UF1W" else "absent")


def _not_played(
    names: tuple[str, str], codes: tuple[str, str], round: int, worth: dict[str, float]
) -> tuple[str, tuple[Unplayed, ...]]:
    # Lichess writes Z for a game that is still going on.
    if set(codes) <= set(" *Z"):
        return "unfinished", ()
    if "?" in codes:
        return "no result", tuple(
            Unplayed(name, round, worth.get(code, 0.0), "unknown", opponent=opponent)
            for name, opponent, code in zip(names, names[::-1], codes, strict=True)
        )
    is_forfeit = not set(codes) & set("=H")
    due = []
    for name, opponent, code in zip(names, names[::-1], codes, strict=True):
        why: Literal["absent", "won by forfeit", "lost by forfeit"] = (
            "won by forfeit" if code in "+1" else "absent" if code in "=H" else "lost by forfeit"
        )
        points = worth.get(code, 0.0)
        due.append(Unplayed(name, round, points, why, opponent=opponent if is_forfeit else None))
    return "no-show" if set(codes) & set("+-") else "not played", tuple(due)


def _is_swiss(about: dict[str, str]) -> bool | None:
    """Line 192 has the type of the event as a code, and the older line 092 in any words."""
    for line in (about.get("192", ""), about.get("092", "")):
        if re.search(r"(?i)robin|berger|schiller|scheveningen|\bliga\b|\bd?rr\b", line):
            return False
        if re.search(r"(?i)swiss|suizo|suisse|schweizer|dutch|dubov|burstein", line):
            return True
    return None


def _doubts(
    players: dict[int, Player],
    names: dict[int, str],
    points: dict[str, float],
    adjusted: list[Adjustment],
) -> Iterator[Remark]:
    system = [points.get(code, 0.0) for code in "1=0"]
    if system != [1, 0.5, 0]:
        told = "/".join(f"{value:g}" for value in system)
        yield Remark(
            _.later(
                "it scores a win, a draw and a loss {points}; for the same in the standings, "
                "use --points {flag}",
                points=told,
                flag="win={:g},draw={:g},loss={:g}".format(*system),
            ),
            True,
        )
    yield from namesakes({number: player.name for number, player in players.items()}, names)
    if unknown := [
        p.line for p in players.values() for own in p.rounds.values() if own.result == "?"
    ]:
        yield Remark(
            _.later(
                "a game whose result is ?, as on line {line}, is not rated; in the standings it is "
                "worth {points:g} to each player",
                line=unknown[0],
                points=in_wins(points["?"], points),
            ),
            True,
        )
    gains = defaultdict[int, float](float)
    for each in adjusted:
        gains[each.player] += each.points
    off = {}
    for number, player in players.items():
        # Byes that were asked for in the rounds to come may not be counted yet.
        last = max((round for round, own in player.rounds.items() if own.opponent), default=0)
        due = {round: points.get(own.result, 0.0) for round, own in sorted(player.rounds.items())}
        played = sum(value for round, value in due.items() if round <= last)
        sums = [*accumulate((due[round] for round in due if round > last), initial=played)]
        sums += [each + gains[number] for each in sums]
        if player.points is not None and all(abs(player.points - s) > 0.051 for s in sums):
            off[number] = player.line
    if off:
        number, line = next(iter(off.items()))
        yield Remark(
            _.later(
                "the points of {count} of its players are not the sum of their results, "
                "which are what counts here; the first is {name} on line {line}",
                count=len(off),
                name=names[number],
                line=line,
            ),
            True,
        )


def _dates(about: dict[str, str]) -> dict[int, datetime]:
    """Each round's date, and under 0 the event's first day. Ambiguous dates are left out."""
    dates = {}
    start = tidy(about.get("042", "")[4:])
    forms = ("%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%b %d, %Y", "%d %b %Y")
    if len(days := _readings(start, forms)) == 1:
        (dates[0],) = days
    line = about.get("132", "")
    for round, at in enumerate(range(ROUNDS_START, len(line), 10), 1):
        # The format asks for the year first, but programs differ. The first day settles it.
        text = line[at : at + 10].strip()
        days = _readings(text, ("%y/%m/%d", "%Y/%m/%d"))
        if first := dates.get(0):
            days |= _readings(text, ("%d/%m/%y",))
            days = {day for day in days if 0 <= (day - first).days < 366}
        if days:
            dates[round] = min(days)
    return dates


def _readings(text: str, forms: tuple[str, ...]) -> set[datetime]:
    days = set()
    for form in forms:
        with suppress(ValueError):
            days.add(datetime.strptime(re.sub(r"[-.] ?", "/", text), form))
    return days
