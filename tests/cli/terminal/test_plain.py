"""`--plain`, as a screen reader would speak it."""

import re

import pytest

from tests.logs import make_log

TWO = ["-p", "Ana", "-p", "Leo", "--seed", "3"]
DRAWING = re.compile("[\u2190-\u27ff·…]")


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("game", ["gardens", "ed-and-wolf"])
def test_nothing_is_drawn_or_cut_short(run, monkeypatch, game, language):
    monkeypatch.setenv("EVENTCORE_PLAIN", "1")
    played = run("--lang", language, "play", game, *TWO, typed="1\n" * 12 + "board\n").out
    shown = [run("--lang", language, each, "last").out for each in ("show", "replay")]
    assert not DRAWING.findall("".join([played, *shown]))


def test_only_what_has_changed_is_said_again_until_the_board_is_asked_for(run):
    told = run("play", "ed-and-wolf", *TWO, "--plain", typed="1\nboard\n").out
    at_first, later, when_asked = re.split("Ana> (?:1|board)", told)
    assert "Ana is at the well." in at_first
    assert ["Suitcase: " in each for each in (at_first, later, when_asked)] == [True, False, True]


def test_a_hand_of_cards_is_read_out_only_to_its_holder(examples, run, monkeypatch):
    monkeypatch.setenv("EVENTCORE_PLAIN", "1")
    run("new", "hearts", "a.jsonl", *TWO, "-p", "Eva", "-p", "Max")
    [hand] = re.findall(".*hand.*", run("show", "a.jsonl", "--seat", 2).out)
    assert re.fullmatch(r"Leo's hand: (\w+ of \w+(, |\.)){13}", hand)


def test_a_game_with_no_words_for_its_board_still_shows_it(examples, run, monkeypatch):
    make_log("a.jsonl", "tic-tac-toe", moves=2)
    drawn = run("show", "a.jsonl").out
    monkeypatch.setenv("EVENTCORE_PLAIN", "1")
    assert run("show", "a.jsonl").out == drawn
