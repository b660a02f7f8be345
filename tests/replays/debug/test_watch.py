"""`replay --watch`, in the command and in the viewer."""

import json
from itertools import pairwise

import pytest

from eventcore import BadInput
from eventcore.games.gardens import Gardens
from replays import read_log
from replays.debug.watch import Watch
from tests.logs import GOLDEN

GARDENS, ED_AND_WOLF = GOLDEN / "gardens.jsonl", GOLDEN / "ed-and-wolf.jsonl"


def test_it_tells_where_a_crystal_went(run):
    said = run("replay", ED_AND_WOLF, "--watch", "players.crystals.blue").out
    assert [line.strip() for line in said.splitlines()[6:9]] == [
        "23 Ana: buy magnifier blue blue",
        "Ana buys the magnifier (use a discard again, once) for 2 blue crystals.",
        "players[0].crystals.blue: 2 -> 0",
    ]


def test_it_lists_every_move_that_changed_the_field_and_only_the_events_that_did(run):
    history = read_log(GARDENS)
    ponds = [history.state_at(n).pond for n in range(len(history.moves) + 1)]
    said = run("replay", GARDENS, "--watch", "pond", "--json").out
    lines = {line["n"]: line for line in map(json.loads, said.splitlines())}
    assert {n for n, (old, new) in enumerate(pairwise(ponds), 1) if old != new} <= {*lines}
    assert len(lines) < len(history.moves) / 3
    assert [event["_type"] for event in lines[25]["changed_by"]] == ["drop-gained"] * 2
    assert (lines[25]["before"], lines[25]["after"]) == ({"pond": 18}, {"pond": 16})


@pytest.mark.parametrize("field", ["players[1].store.drops", "players.1.store.drops"])
def test_an_index_picks_one_item(field):
    assert Watch(read_log(GARDENS), field).at(0) == {"players[1].store.drops": 1}


@pytest.mark.parametrize(
    ("field", "advice"),
    [
        ("", "; choose from phase, turn"),
        ("pnod", "; choose from phase, turn, sun, pond"),
        ("pond.drops", "; choose from phase"),
        ("players.store.dorps", "after 'players.store', choose from seed, sapling, tree, drops"),
        ("players[7].store", "after 'players', choose from seat, garden, space, store, 0, 1, 2"),
    ],
)
def test_a_wrong_field_gets_the_choices(field, advice):
    with pytest.raises(BadInput, match=advice):
        Watch(read_log(GARDENS), field)


def test_a_field_may_come_into_being_later():
    watch = Watch(read_log(ED_AND_WOLF), "tiles[3].name")
    assert watch.at(0) == {}
    assert len(watch.changes) == 1


def test_a_game_need_not_have_a_view_in_the_middle_of_a_move(monkeypatch):
    history = read_log(GARDENS)
    whole = [history.state_at(n) for n in range(len(history.moves) + 1)]
    monkeypatch.setattr(Gardens, "view", lambda _game, at: {"pond": whole[whole.index(at)].pond})
    [change] = Watch(history, "pond").changes[25]
    assert change.events == history.moves[24].events


def test_a_side_watches_only_what_it_saw(run, examples):
    run("new", "kuhn-poker", "a.jsonl", "-p", "Ana", "-p", "Leo", "--chance", "manual")
    run("move", "a.jsonl", "deal J", "deal K")
    for flags, seen in [([], ""), (["--seat", 1], "J"), (["--seat", 2], "K"), (["--all"], "JK")]:
        for form in ([], ["--json"]):
            said = run("replay", "a.jsonl", "--watch", "cards", *flags, *form).out
            assert {*said} & {*"JK"} == {*seen}
