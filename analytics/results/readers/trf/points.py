"""What each result is worth, and the points that the arbiter gave or took away on line 299."""

import re
from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from analytics.results.readers.trf.players import Player, misplaced, numbered, own_lines

_POINTS: Final = {**dict.fromkeys("1W+FU", 1.0), **dict.fromkeys("=DH?", 0.5)}

# The results that each word of a scoring system stands for: in TRF26, JaVaFo and bbpPairings.
_SYSTEMS: Final = {
    "162": {"W": "1W+FU", "D": "=DH?", "L": "0L", "A": "Z-", "Z": "Z-", "P": "U", "X": "?"},
    "XXS": {"W": "1W+F", "D": "=DH?", "WW": "1W", "WD": "=D", "WL": "0L", "ZPB": "Z", "HPB": "H"}
    | {"FPB": "F", "PAB": "U", "FW": "+", "FL": "-"},
}
_BBP: Final = {"BBW": "1W+FU", "BBD": "=DH?", "BBL": "0L", "BBZ": "Z", "BBF": "-", "BBU": "U"}
_RESULTS: Final = {"W": "1W", "D": "=D", "L": "0L"}


class Adjustment(Struct, frozen=True):
    line: int
    player: int
    points: float


class _Assignment(Struct, frozen=True):
    line: int
    results: str
    """The results that are worth `points`. With none, the points are a bonus or a penalty."""
    points: float
    round: int
    players: list[int]

    @property
    def is_general(self) -> bool:
        return not (self.round or self.players)


def points_by_result(lines: list[str], players: dict[int, Player]) -> dict[str, float]:
    points = dict(_POINTS)
    for line in lines:
        code, rest = line[:3], line[3:].upper()
        if code in _SYSTEMS:
            given = dict(re.findall(r"([A-Z]{1,3})[ =]*(\d{0,9}\.?\d{1,9})", rest))
            # A word for one result overrides a word for several.
            for word, results in _SYSTEMS[code].items():
                if word in given:
                    points |= dict.fromkeys(results, float(given[word]))
        elif code in _BBP and (found := re.search(r"\d*\.?\d+", rest)):
            points |= dict.fromkeys(_BBP[code], float(found[0]))
    for each in _assignments(lines, players):
        if each.is_general:
            points |= dict.fromkeys(each.results, each.points)
    return points


def adjustments(
    lines: list[str], players: dict[int, Player], points: dict[str, float]
) -> Iterator[Adjustment]:
    """What players have over and above the usual worth of their results."""
    for each in _assignments(lines, players):
        for number in () if each.is_general else each.players or players:
            gains = [
                each.points - points.get(own.result, 0.0)
                for round, own in players[number].rounds.items()
                if each.round in (0, round)
                and (own.result in each.results or (each.round and each.players))
            ]
            if gain := sum(gains) if each.results else each.points:
                yield Adjustment(each.line, number, gain)


def _assignments(lines: list[str], players: dict[int, Player]) -> Iterator[_Assignment]:
    for at, line in own_lines(lines, "299"):
        form = r"299 ([-+WDLFHZU ]).{8} *([-+]?\d*\.?\d+) *"
        head = re.fullmatch(form, line[:19])
        if (
            not head
            or not re.fullmatch(r" *\d* *", line[19:23])
            or re.search(r"[^\d\s]|\d{5}", line[23:])
        ):
            raise misplaced(at)
        results, round = _RESULTS.get(head[1], head[1].strip()), int(line[19:23].strip() or 0)
        yield _Assignment(at, results, float(head[2]), round, numbered(players, at, line[23:]))


def in_wins(value: float, points: dict[str, float]) -> float:
    """Standings give 1 for a win and a half for a draw, whatever the file's own system gives."""
    return 0.5 if 0 < value == points["="] < points["1"] else value / (points["1"] or 1)
