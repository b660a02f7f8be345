"""The lines about players: 001 with their rounds, 240 with their byes, and their teams'."""

import re
from typing import Final

from msgspec import Struct

from analytics.catalogue import _
from analytics.results.readers.spelling import quoted, tidy
from eventcore.errors import BadInput

ROUNDS_START: Final = 91
_ROUND: Final = re.compile(r"([ \d]{4}) ([WB\- ]) ([-+WDL10=HFUZ?* ])  ")
_COLUMNS: Final = {"title": (10, 13), "elo": (48, 52), "federation": (53, 56), "fideid": (57, 68)}
_TITLES: Final = {"g": "GM", "m": "IM", "f": "FM", "wg": "WGM", "wm": "WIM", "wf": "WFM"}
_TEAMS: Final = {"013": (4, 36, 36), "310": (8, 40, 73)}
"""Where a team's name starts and ends, and where its players start."""
_BYES: Final = {"F": "FU+1W", "H": "H=D", "Z": "Z-0L"}
"""What line 001 may have for each bye of line 240."""


class Round(Struct, frozen=True):
    opponent: int = 0
    colour: str = " "
    result: str = " "


class Player(Struct, frozen=True):
    line: int
    name: str
    points: float | None
    rounds: dict[int, Round]
    extra: dict[str, str]


def read_players(lines: list[str]) -> dict[int, Player]:
    players = _players(lines)
    for line in lines:
        if line[:3] in _TEAMS:
            start, end, members = _TEAMS[line[:3]]
            for number in {*map(int, re.findall(r"\d{1,4}", line[members:]))} & players.keys():
                players[number].extra["team"] = tidy(line[start:end])
    for at, line in own_lines(lines, "240"):
        _give_byes(players, at, line)
    return players


def has_teams(lines: list[str]) -> bool:
    return any(line[:3] in _TEAMS for line in lines)


def own_lines(lines: list[str], code: str) -> list[tuple[int, str]]:
    """The lines with this code, by number. A team event has none, as there they are about teams."""
    found = [(at, line.upper()) for at, line in enumerate(lines, 1) if line.startswith(code)]
    return [] if has_teams(lines) else found


def numbered(players: dict[int, Player], at: int, text: str) -> list[int]:
    numbers = [number for word in text.split() if (number := int(word))]
    for number in numbers:
        if number not in players:
            raise BadInput(
                _("line {line}: no player has the number {number}", line=at, number=number)
            )
    return numbers


def misplaced(at: int) -> BadInput:
    return BadInput(
        _("line {line}: it is cut short, or its columns are not where TRF has them", line=at)
    )


def _players(lines: list[str]) -> dict[int, Player]:
    players: dict[int, Player] = {}
    for at, line in enumerate(lines, 1):
        if not line.startswith("001"):
            continue
        number, points = line[4:8].strip(), line[80:84].strip().replace(",", ".")
        if not number.isdecimal() or not re.fullmatch(r"(\d*\.?\d+)?", points) or len(line) < 80:
            raise misplaced(at)
        if int(number) in players:
            raise BadInput(
                _("line {line}: two players have the number {number}", line=at, number=number)
            )
        rounds = {}
        for round, start in enumerate(range(ROUNDS_START, len(line.rstrip()), 10), 1):
            text = line[start : start + 10].upper().ljust(10)
            if not (found := _ROUND.fullmatch(text)) or " " in found[1].strip():
                raise BadInput(
                    _(
                        "line {line}: round {round} is {text}, not like '  12 w 1'",
                        line=at,
                        round=round,
                        text=quoted(text),
                    )
                )
            if text.strip():
                rounds[round] = Round(int(found[1].strip() or 0), found[2], found[3])
        name = tidy(line[14:47]) or f"Player {number}"
        total = float(points) if points else None
        players[int(number)] = Player(at, name, total, rounds, _extra(line))
    if not players:
        raise BadInput(_("no line begins with 001, as a player's does in TRF"))
    return players


def _extra(line: str) -> dict[str, str]:
    said = {key: line[start:end].strip() for key, (start, end) in _COLUMNS.items()}
    said["title"] = _TITLES.get(said["title"], said["title"])
    return {key: text for key, text in said.items() if text.strip("0")}


def _give_byes(players: dict[int, Player], at: int, line: str) -> None:
    if not (found := re.fullmatch(r"240 ([FHZ ]) +(\d{1,3})((?:\s+\d{1,4})*)\s*", line)):
        raise misplaced(at)
    bye, round = found[1].replace(" ", "Z"), int(found[2])
    for number in numbered(players, at, found[3]):
        player = players[number]
        own = player.rounds.get(round, Round())
        if own.opponent or own.result not in _BYES[bye] + " ":
            raise BadInput(
                _(
                    "line {line}: it gives {name} a bye in round {round}, but line {other} has "
                    "another result",
                    line=at,
                    name=player.name,
                    round=round,
                    other=player.line,
                )
            )
        if own.result == " ":
            player.rounds[round] = Round(result=bye)


def opposite(players: dict[int, Player], number: int, round: int) -> Round:
    """The same game, on the opponent's line."""
    player = players[number]
    own = player.rounds[round]
    where = _(
        "line {line}: in round {round}, {name} meets number {opponent}",
        line=player.line,
        round=round,
        name=player.name,
        opponent=own.opponent,
    )
    if own.opponent not in players or own.opponent == number:
        raise BadInput(_("{where}, who is not another player of this file", where=where))
    opponent = players[own.opponent]
    other = opponent.rounds.get(round, Round())
    if other.opponent != number:
        raise BadInput(
            _("{where}, but line {other} does not say so", where=where, other=opponent.line)
        )
    if own.result + other.result in ("11", "1=", "=1"):
        raise BadInput(
            _("{where}, but line {other} has another result", where=where, other=opponent.line)
        )
    return other
