from pathlib import Path

import pytest

from replays import read_log


@pytest.fixture
def with_box(run):
    def with_box(game, old, new, status=2):
        box = run("components", game).out
        assert old in box
        Path("box.toml").write_text(box.replace(old, new, 1), encoding="utf-8")
        return run("new", game, "a.jsonl", "--components", "box.toml", status=status)

    return with_box


@pytest.mark.parametrize(
    ("game", "old", "new", "message"),
    [
        ("gardens", "clouds = 8", "clouds = 9", "clouds: there must be 1 to 8, not 9"),
        ("gardens", "clouds = 8", "cluods = 8", "unknown key 'cluods'; did you mean clouds?"),
        ("gardens", ", space = 1", "", "pond: the key 'space' is missing"),
        ("gardens", "clouds = 8", 'clouds = "8"', "clouds: expected a whole number, got text"),
        ("gardens", "clouds = 8", "clouds = ", "it is not valid TOML"),
        ("gardens", "drops = 20", "drops = 3", "drops: the deal needs at least 4"),
        (
            "gardens",
            "drops = 20",
            "drops = 99999",
            "drops: expected a whole number <= 1000",
        ),
        ("gardens", "sun blue", "sun pink", "spinner: 'sun pink': no space of the track is pink"),
        ("gardens", '"cloud",', "", "spinner: without a 'cloud' segment"),
        ("gardens", "space = 1", "space = 6", "pond.space: se has spaces 1 to 5, not 6"),
        (
            "gardens",
            '["red", "yellow"',
            '["red", "yelow"',
            "track.nw, item 2: unknown value 'yelow'",
        ),
        ("gardens", "clouds = 8", "clouds = 8\n#" + "x" * 300_000, "limit of 256 KiB"),
        ("ed-and-wolf", "well   ", "pit", "tiles: the key 'well' is missing"),
        ("ed-and-wolf", 'bench = "green"', 'bench = "red"', "tiles.orchard.bench: unknown value"),
        ("ed-and-wolf", "hurry =", "hury =", "unknown card 'hury'; did you mean hurry?"),
        ("ed-and-wolf", "hurry = 1", "hurry = 9999", "a deck must have 1 to 200 cards"),
        ("ed-and-wolf", '"black", "magnifier"', '"keys", "keys"', "plants.moss: it costs 2 keys"),
        ("ed-and-wolf", "fern ", '"tree fern"', "plants.tree fern: a name is typed in moves"),
    ],
    ids=lambda value: value[:20],
)
def test_a_misspelt_or_unplayable_box_is_refused_with_the_key_and_the_reason(
    with_box, game, old, new, message
):
    assert message in with_box(game, old, new).err
    assert not Path("a.jsonl").exists()


def test_a_log_carries_its_box(run, with_box):
    with_box("gardens", "clouds = 8", "clouds = 3", status=0)
    Path("box.toml").unlink()
    assert read_log("a.jsonl").game.components.clouds == 3


@pytest.mark.parametrize("game", ["gardens", "ed-and-wolf"])
def test_a_box_saved_by_another_editor_is_the_same_box(run, game):
    box = run("components", game).out
    Path("box.toml").write_bytes(box.upper().replace("\n", " \r\n\r\n").encode("utf-8-sig"))
    run("new", game, "own.jsonl", "--components", "box.toml")
    run("new", game, "standard.jsonl")
    assert read_log("own.jsonl").header.components == read_log("standard.jsonl").header.components
