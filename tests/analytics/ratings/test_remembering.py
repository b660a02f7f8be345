import json
from pathlib import Path

import pytest

from analytics import Store
from analytics.ratings import all_at_once

GAMES = "first,second,result\nAna,Leo,1-0\nLeo,Ana,1-0\nAna,Eva,1-0\nEva,Leo,1-0\nAna,Leo,1-0\n"


@pytest.fixture
def fits(monkeypatch):
    made, rate = [], all_at_once.rate
    monkeypatch.setattr(all_at_once, "rate", lambda *a, **k: made.append(1) or rate(*a, **k))
    Path("club.csv").write_text(GAMES)
    return made


def test_the_same_question_is_not_fitted_twice(run, fits):
    assert run("ratings", "club.csv", "--json").out == run("ratings", "club.csv", "--json").out
    assert len(fits) == 1


@pytest.mark.parametrize("flags", [["-p", "Leo"], ["--same", "Eva=Bea"], ["--first-seat"]])
def test_another_question_is(run, fits, flags):
    assert run("ratings", "club.csv").out != run("ratings", "club.csv", *flags).out
    assert len(fits) == 2


@pytest.mark.parametrize("row", ["Eva,Leo,0-1", "Leo,Eva,1-0", "Eva,Ana,1-0"])
def test_so_is_a_corrected_game(run, fits, row):
    before = json.loads(run("ratings", "club.csv", "--json").out)
    Path("club.csv").write_text(GAMES.replace("Eva,Leo,1-0", row))
    assert json.loads(run("ratings", "club.csv", "--json").out) != before


def test_a_torn_answer_is_worked_out_again(run, fits):
    before = run("ratings", "club.csv").out
    with Store("club.csv") as store:
        kept = store.cache_folder / "ratings.msgpack"
    kept.write_bytes(kept.read_bytes()[:-9])
    assert (run("ratings", "club.csv").out, len(fits)) == (before, 2)
