"""A fault in a game's code stops the move, and is recorded without saying whose machine it was."""

import pytest

from eventcore import Crashed, Match
from eventcore.games.gardens import Gardens
from tests import planted
from tests.logs import texts

SUNNY_SEED = ["spin", "arrow sun blue", "end"] * 2 + ["sow", "spin", "arrow drop"]


def start(game="gardens"):
    return Match.start(game, ["Ana", "Leo"], chance="manual")


def recorded(error):
    match = start()
    with pytest.raises(Crashed), match.watching("drawing"):
        raise error
    return match.history.records[-1]


def test_a_move_that_breaks_an_invariant_is_recorded_as_a_crash_and_does_not_count(install):
    install("games", **planted.ENTRY_POINTS)
    match = start("lost-sapling")
    for move in [*SUNNY_SEED, "grow seed", "end", "spin", "arrow drop"]:
        match.play(move)
    before = match.state, texts(match.history)
    with pytest.raises(Crashed):
        match.play("grow sapling")
    crash = match.history.records[-1]
    assert (crash.stage, crash.move) == ("invariant", "grow sapling")
    assert "four of each piece" in crash.message
    assert (match.state, texts(match.history)) == before


def test_an_unfinished_game_with_no_legal_move_breaks_an_invariant(monkeypatch):
    match, legal = start(), Gardens.legal
    monkeypatch.setattr(
        Gardens,
        "legal",
        lambda game, table: () if table.phase == "spinning" else legal(game, table),
    )
    with pytest.raises(Crashed):
        match.play("spin")
    assert match.history.records[-1].stage == "invariant"


@pytest.mark.parametrize(
    ("method", "stage"),
    [("decide", "rules"), ("evolve", "reducer"), ("broken_invariants", "invariant")],
)
def test_a_crash_names_the_part_of_the_game_that_raised(monkeypatch, method, stage):
    match = start()
    match.play("spin")
    monkeypatch.setattr(Gardens, method, lambda *_arguments: 1 / 0)
    with pytest.raises(Crashed):
        match.play("arrow drop")
    crash = match.history.records[-1]
    assert (crash.stage, crash.move, crash.error) == (stage, "arrow drop", "ZeroDivisionError")
    assert crash.frames[-1].line > 0


def test_a_deep_crash_keeps_its_innermost_frames():
    def innermost():
        raise ValueError

    def descend(depth):
        return descend(depth - 1) if depth else innermost()

    match = start()
    with pytest.raises(Crashed), match.watching("drawing"):
        descend(50)
    frames = match.history.records[-1].frames
    assert [frame.function for frame in frames] == ["descend"] * 29 + ["innermost"]


def test_a_home_in_an_unusual_place_is_hidden_too(monkeypatch):
    monkeypatch.setenv("HOME", "/srv/ana/")
    assert recorded(OSError("/srv/ana/a, /srv/anabel/b")).message == "~/a, /srv/anabel/b"


def test_a_crash_outside_a_move_names_no_move():
    assert recorded(ValueError()).move is None
