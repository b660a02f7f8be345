import json
from math import isnan

import pytest
from msgspec.structs import replace

from analytics.results.plays import LeftOut, Play, Plays, Remark
from analytics.results.readers import OwnReading, kind_of, parse_columns, read


def one_by_one(plays):
    end = 0
    for row, (line, size) in enumerate(zip(plays.lines.tolist(), plays.sizes, strict=True)):
        seats = range(end, end := end + size)
        scores = [None if isnan(score) else score for score in plays.scores[seats].tolist()]
        outcome = replace(
            plays.ending.at(row),
            players=tuple(map(plays.players.at, seats)),
            scores=tuple(scores) if {*scores} != {None} else (),
            round=plays.round.at(row),
        )
        about = (each.at(row) or None for each in (plays.game, plays.date, plays.event, plays.id))
        texts = plays.extra.at(row), *map(plays.seat_extras.at, seats)
        extra, *own = (json.loads(text or "{}") for text in texts)
        is_seated = bool(plays.in_seat_order[row])
        yield Play(line, outcome, is_seated, *about, None, extra, tuple(own) if any(own) else ())


class Reading:
    def __init__(self, rows):
        rows = [each for row in rows for each in (one_by_one(row) if type(row) is Plays else [row])]
        self.plays = [row for row in rows if isinstance(row, Play)]
        self.left_out = [row for row in rows if isinstance(row, LeftOut)]
        remarks = [row for row in rows if isinstance(row, Remark)]
        self.said = "\n".join(remark.text for remark in remarks if not remark.is_warning)
        self.warned = "\n".join(remark.text for remark in remarks if remark.is_warning)
        self.games = [
            (" ".join(play.outcome.players), play.outcome.kind, play.outcome.winners)
            for play in self.plays
        ]
        self.reasons = [row.reason for row in self.left_out]
        self.due = [(due.name, due.points, due.why) for r in self.left_out for due in r.unplayed]


@pytest.fixture
def reading(tmp_path):
    def reading(content, columns="", name="club.csv", sql=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        chosen = parse_columns([columns] if columns else [])
        return Reading(list(read(path, kind_of(path), chosen, sql and OwnReading("odd.sql", sql))))

    return reading
