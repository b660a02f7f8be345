import shlex
from collections import defaultdict
from pathlib import Path

import pytest

from replays import read_logs

SIMULATE = shlex.split("simulate gardens sims -p bot:random -p bot:random --seed 1 --jobs 1")


def test_a_grid_plays_every_set_up_on_the_same_seeds(run):
    lists = 'spinner=[drop,cloud], ["sun blue", "cloud"]'
    flags = ["--vary", lists, "--vary", "COOP=false,true", "--set", "clouds=2", "--games", 3]
    out = run(*SIMULATE, *flags).out
    seeds = defaultdict(list)
    for history in read_logs("sims"):
        box = history.game.components
        seeds[box.clouds, box.spinner, history.game.options.coop].append(history.header.seed)
    assert set(seeds) == {
        (2, (first, "cloud"), coop) for first in ("drop", "sun blue") for coop in (False, True)
    }
    assert [len(set(each)) for each in {tuple(each) for each in seeds.values()}] == [3]
    assert "Played 12 games" in out
    assert "spinner=[drop,cloud], coop=true" in out


def test_a_sweep_plays_only_what_the_folder_lacks(run):
    run(*SIMULATE, "--games", 2)
    run(*SIMULATE, "--games", 3, "--set", "clouds=1")
    out = run(*SIMULATE, "--games", 3, "--vary", "clouds=1,2,8").out
    assert "Played 4 games into sims. 5 were there already." in out
    assert [line.split()[:2] for line in out.splitlines()[3:]] == [
        ["clouds=1", "0"],
        ["clouds=2", "3"],
        ["clouds=8", "1"],
    ]
    assert len({history.header.id for history in read_logs("sims")}) == 9


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--vary clouds=7,8,9", "--vary clouds=9: components: clouds: there must be 1 to 8"),
        ("--vary coop=true,perhaps", "--vary coop=perhaps: options: coop: expected true or false"),
        ("--vary cluods=6,7", "not a component or an option; did you mean clouds?"),
        ("--vary clouds=6,,7", "a value is missing"),
        ("--vary clouds=6,+6", "clouds=6 and clouds=+6 are the same set-up"),
        ("--vary spinner=drop,cloud", "expected a list"),
        ("--vary spinner=[drop,cloud", "is no TOML value"),
        ("--vary clouds=6,7 --set clouds=5", "both varied and given one value"),
        ("--vary clouds=6,7 --vary clouds=5", "given twice"),
        (
            "--vary clouds=1,2,3,4,5,6 --vary drops=4,5,6,7,8,9 --vary pond.space=1,2,3",
            "108 set-ups, and the limit is 100",
        ),
    ],
)
def test_every_value_is_checked_before_any_game(run, flags, message):
    assert message in run(*SIMULATE, *flags.split(), status=2).err
    assert not Path("sims").exists()
