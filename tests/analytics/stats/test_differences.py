import json
from math import sqrt
from statistics import mean, variance

import msgspec
import pytest
from scipy.stats import t, ttest_ind

from analytics.store.box_names import LONGEST, box_names, stored_name
from eventcore import load_game
from replays import read_logs
from tests.analytics.stats.coverage import CASES, coverage

SEEDS = 30


def simulate(run, *flags, games=SEEDS, seed=1):
    run("simulate", "gardens", "sims", "--seed", seed, "--games", games, "--jobs", 1, *flags)


def stats(run, *flags):
    found = json.loads(run("stats", "sims", "--json", "--jobs", 1, *flags).out)
    labels = [league["variant"]["label"].removeprefix("2 players, ") for league in found["leagues"]]
    return found, labels, {(d["name"], labels[d["variant"]]): d for d in found["differences"]}


def played(clouds):
    games = [each for each in read_logs("sims") if each.game.components.clouds == clouds]
    return sorted(games, key=lambda each: each.header.seed)


def test_paired_differences_are_those_worked_out_from_the_logs(run):
    simulate(run, "--vary", "clouds=6,8")
    _found, labels, differences = stats(run)
    assert labels == ["clouds=8", "clouds=6"]
    pairs = [*zip(played(6), played(8), strict=True)]

    changes = [(a.result.kind == "nobody") - (b.result.kind == "nobody") for a, b in pairs]
    up, down = ((changes.count(way) + 1) / (SEEDS + 2) for way in (1, -1))
    margin = 1.959964 * sqrt((up + down - (up - down) ** 2) / (SEEDS + 2))
    winter = differences["winter", "clouds=6"]
    assert (winter["against"], winter["is_paired"]) == (0, True)
    assert [winter["value"], winter["low"], winter["high"]] == pytest.approx(
        [mean(changes), up - down - margin, up - down + margin]
    )

    changes = [len(a.moves) - len(b.moves) for a, b in pairs]
    made_up = sum(variance(len(each.moves) for each in played(n)) for n in (6, 8)) / SEEDS
    margin = t.ppf(0.975, SEEDS - 1) * sqrt((variance(changes) + made_up) / SEEDS)
    length = differences["length", "clouds=6"]
    assert length["value"] == pytest.approx(mean(changes))
    assert length["high"] - length["value"] == pytest.approx(margin, rel=1e-4)
    assert "Paired difference" in run("stats", "sims").out


def test_set_ups_on_other_seeds_or_only_some_are_unpaired(run):
    simulate(run, "--vary", "clouds=7,8", games=12)
    simulate(run, "--set", "clouds=5", games=12, seed=2)
    simulate(run, "--set", "clouds=6", games=8)
    _found, _labels, differences = stats(run)
    paired = [differences["length", f"clouds={n}"]["is_paired"] for n in (5, 6, 7)]
    assert paired == [False, False, True]
    lengths = ([len(each.moves) for each in played(n)] for n in (5, 8))
    low, high = ttest_ind(*lengths, equal_var=False).confidence_interval()
    length = differences["length", "clouds=5"]
    assert length["high"] - length["low"] == pytest.approx(high - low, rel=0.01)
    assert ") unpaired" in run("stats", "sims").out


def test_set_ups_are_in_order_of_their_values_and_box_takes_a_code(run):
    simulate(run, "--vary", "drops=100,9,20,10", games=1)
    found, labels, differences = stats(run)
    assert labels == ["drops=20", "drops=9", "drops=10", "drops=100"]
    assert differences["length", "drops=9"]["low"] is None
    for league, label in zip(found["leagues"][1:], labels[1:], strict=True):
        alone, only, none = stats(run, "--box", league["variant"]["box"])
        assert (only, none, alone["leagues"]) == ([label], {}, [league])


@pytest.mark.parametrize("seeds", [10, 30, 300])
@pytest.mark.parametrize("case", CASES)
def test_intervals_hold_the_truth_about_as_often_as_they_say(case, seeds):
    held = coverage(case, seeds, 1000)
    assert held >= 0.925
    assert seeds < 300 or held <= 0.985


def names(*changes, game="gardens"):
    def box(change):
        return msgspec.json.decode(msgspec.json.encode(load_game(game, 2, {}, change).components))

    found = box_names(box({}), {str(n): box(each) for n, each in enumerate(changes)})
    return [*map(stored_name, found.values())]


def test_boxes_are_named_by_what_differs():
    assert names({}) == [""]
    assert names({"clouds": 6}, {"pond": {"space": 2}}, {}) == [
        "clouds=8, pond.space=1",
        "clouds=6, pond.space=1",
        "clouds=8, pond.space=2",
    ]
    assert names({"plants": {"rose": False}}, game="ed-and-wolf") == ["no plants.rose"]


def test_long_differences_are_shortened_and_stay_distinct():
    usual = [*load_game("gardens").components.spinner]
    spinners = [usual, [*usual, "cloud", "cloud"], usual[::-1], sorted(usual), usual[1:]]
    assert sorted(names(*({"spinner": each} for each in spinners))) == [
        "spinner +2 cloud",
        "spinner -footprints red",
        "spinner reordered (1)",
        "spinner reordered (2)",
        "standard spinner",
    ]
    cards = dict.fromkeys(["bertha", "ditch", "mess", "darkness"], 3)
    decks = [{"time_cards": cards | {"thief-6": n}} for n in (2, 3)]
    found = names(*decks, game="ed-and-wolf")
    assert found == [f"time_cards.thief-6={n} and 4 more" for n in (2, 3)]
    assert max(map(len, found)) <= LONGEST
    assert names({}, *decks, game="ed-and-wolf")[0] == "standard box"
