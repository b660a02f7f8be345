"""scripts/random_play.py must notice a bug, or its million clean games would say nothing."""

import runpy
from pathlib import Path

import pytest

from eventcore import load_game
from tests import planted

SCRIPT = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "random_play.py"))


def test_it_tries_each_seat_count_with_each_switch_that_is_not_given():
    assert SCRIPT["every_set_up"](load_game("gardens"), None, {"coop": False}) == [
        (seats, {"coop": False, "even_deal": even}) for seats in (2, 3, 4) for even in (False, True)
    ]


@pytest.mark.parametrize(
    ("name", "error"),
    [("spent-object", "BrokenInvariant: each object in one place"), ("full-sky", "Refusal: ")],
)
def test_it_names_the_seeds_that_meet_a_planted_bug(install, name, error):
    install("games", **planted.ENTRY_POINTS)
    failures = SCRIPT["play_all"](name, (2, {}), range(10)).failures
    seed, said = min(failures.items())
    assert said.startswith(error)
    assert SCRIPT["play_all"](name, (2, {}), range(seed, seed + 1)).failures == {seed: said}
