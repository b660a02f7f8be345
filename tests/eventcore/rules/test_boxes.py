"""Partial boxes, and --set."""

import shlex
from pathlib import Path

import msgspec
import pytest

from eventcore import BadInput, Match, Settings, load_game
from eventcore.play.setup import game_of
from eventcore.rules.settings import boxes
from replays import read_log


def plain(game):
    return msgspec.json.decode(msgspec.json.encode(game.components))


def standard(game):
    return plain(load_game(game))


def box_after(run, game, *flags):
    run("new", game, "a.jsonl", *flags)
    return read_log("a.jsonl").header.components


def sets(*changes):
    return [word for change in changes for word in ("--set", change)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("clouds=6", {"clouds": 6}),
        (" Clouds = 6 ", {"clouds": 6}),
        ("pond.garden=NW", {"pond": {"garden": "nw", "space": 1}}),
        ('pond.garden="nw"', {"pond": {"garden": "nw", "space": 1}}),
        ("pond={space=2}", {"pond": {"garden": "se", "space": 2}}),
        ("pond={garden = ne, space = 2}", {"pond": {"garden": "ne", "space": 2}}),
        ("""spinner=["sun blue", 'cloud']""", {"spinner": ["sun blue", "cloud"]}),
        ("spinner=[sun  blue, cloud,]", {"spinner": ["sun blue", "cloud"]}),
        ("spinner=sun blue,cloud", {"spinner": ["sun blue", "cloud"]}),
        ("spinner=cloud", {"spinner": ["cloud"]}),
    ],
)
def test_a_value_is_toml_or_bare_words(run, typed, expected):
    assert box_after(run, "gardens", *sets(typed)) == standard("gardens") | expected


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        ("gardens", "--set cluods=6", "unknown key 'cluods'; did you mean clouds?"),
        ("gardens", "--set clouds=9", "--set: clouds: there must be 1 to 8, not 9"),
        ("gardens", "--set clouds=six", "clouds: expected a whole number, got text"),
        ("gardens", "--set clouds=false", "clouds: expected a whole number, got true or false"),
        ("gardens", "--set clouds.a=1", "clouds: expected a whole number, got a table"),
        ("gardens", "--set clouds", "write it as KEY=VALUE"),
        ("gardens", "--set clouds=", "it has no value"),
        ("gardens", "--set clouds=6 --set CLOUDS=7", "is given twice"),
        ("gardens", "--set 'clouds=6\ndrops=5'", "is no TOML value"),
        ("gardens", "--set spinner=[cloud", "is no TOML value"),
        ("gardens", "--set spinner=" + "[" * 2000, "is no TOML value"),
        ("gardens", "--set spinner=\udcff", "UTF-8"),
        ("gardens", "--set coop=true", "use --option coop=true"),
        ("gardens", "--option clouds=6", "use --set clouds=6"),
        ("ed-and-wolf", "--set plants.rsoe=false", "no 'rsoe' to remove; did you mean rose?"),
        ("ed-and-wolf", "--set tiles.well=false", "the key 'well' is missing"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_wrong_change_is_refused_with_the_reason(run, game, flags, message):
    assert message in run("new", game, "a.jsonl", *shlex.split(flags), status=2).err
    assert not Path("a.jsonl").exists()


def test_a_partial_box_changes_adds_and_removes_and_set_comes_after_it(run):
    Path("box.toml").write_text(
        'tiles.well.bench = "green"\n[time_cards]\nhurry = 3\nthief-2 = 1\n[plants]\nrose = false\n'
    )
    expected = standard("ed-and-wolf")
    expected["tiles"]["well"]["bench"] = "green"
    expected["time_cards"] |= {"hurry": 2, "thief-2": 1}
    del expected["plants"]["rose"]
    flags = ["--components", "box.toml", *sets("time-cards.hurry=2")]
    assert box_after(run, "ed-and-wolf", *flags) == expected


def test_a_whole_box_gets_nothing_from_the_standard_one(run):
    text = run("components", "ed-and-wolf").out.replace("hurry = 1", "").partition("fern ")[0]
    Path("box.toml").write_text(text)
    box = box_after(run, "ed-and-wolf", "--components", "box.toml")
    assert [*box["plants"]] == ["sunflower"]
    assert "hurry" not in box["time_cards"]
    assert plain(load_game("ed-and-wolf", components=box)) == box


def test_a_box_that_is_whole_by_accident_is_told_so(run):
    lines = ["crystals_per_colour = 5", "tiles = {}", "time_cards.hurry = 2", "plants = {}"]
    Path("box.toml").write_text("\n".join(lines))
    refused = run("new", "ed-and-wolf", "a.jsonl", "--components", "box.toml", status=2)
    assert "stands alone" in refused.err


def test_an_empty_file_is_not_taken_for_the_standard_box(run):
    Path("box.toml").touch()
    refused = run("new", "gardens", "a.jsonl", "--components", "box.toml", status=2)
    assert "box.toml: it is empty" in refused.err


def test_keys_with_defaults_are_not_needed_for_a_box_to_be_whole():
    class Box(Settings, frozen=True):
        cards: dict[str, bool]
        dice: int = 2

    assert boxes.is_whole({"cards": {}}, Box)
    assert not boxes.is_whole({"dice": 3}, Box)
    change = {"cards": {"ace": False}}
    assert boxes.merged({"cards": {"ace": True}}, change, msgspec.inspect.type_info(Box)) == change


def test_programs_and_tournaments_take_a_partial_box(run):
    Path("box.toml").write_text("clouds = 3")
    Path("cup.toml").write_text(
        'game = "gardens"\ncomponents = "box.toml"\nentrants = ["bot:greedy", "bot:random"]'
    )
    run("tournament", "cup.toml", "cup", "--jobs", 1)
    games = [
        load_game("gardens", components={"clouds": 3}),
        Match.start("gardens", ["Ana", "Leo"], components="box.toml").game,
        Match.start("gardens", ["Ana", "Leo"], components={"clouds": 3}).game,
        read_log(next(Path("cup").rglob("*.jsonl"))).game,
    ]
    assert [*map(plain, games)] == [standard("gardens") | {"clouds": 3}] * 4


def test_a_header_is_never_completed():
    header = Match.start("gardens", ["Ana", "Leo"]).history.header
    with pytest.raises(BadInput, match="the key 'drops' is missing"):
        game_of(msgspec.structs.replace(header, components={"clouds": 3}))


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("gardens", ["clouds=2", "spinner=sun blue,cloud", "pond.space=2"]),
        (
            "ed-and-wolf",
            [
                "plants.rose=false",
                "plants.ed's-rosé=green,keys",
                "plants.7=[blue]",
                "tiles.maze=false",
                "tiles.shed={kind=house,bench=blue,edges=[open,open,door,wall]}",
            ],
        ),
    ],
)
def test_the_move_list_has_the_command_that_plays_it_again(run, game, changes):
    run(
        "new", game, "a.jsonl", "-p", "bot:random", "-p", "bot:random", "--seed", 1, *sets(*changes)
    )
    moves = run("replay", "a.jsonl", "--moves").out
    command = shlex.split(moves.splitlines()[0])[2:]
    assert command.count("--set") == len(changes)
    run(*command, "--log", "b.jsonl", typed=moves)
    first, again = read_log("a.jsonl"), read_log("b.jsonl")
    assert (again.header.components, again.state) == (first.header.components, first.state)
