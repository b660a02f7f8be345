"""`play` through a pipe. The snapshots are what a player reads."""

import json

import pytest

from cli.terminal.playing.menu import Menu
from eventcore import Match
from replays import read_log
from tests.logs import GOLDEN, make_log, texts

GAMES = ["gardens", "ed-and-wolf"]


@pytest.mark.parametrize("game", GAMES)
def test_the_transcript_of_a_whole_game(run, snapshot, game):
    assert run("replay", GOLDEN / f"{game}.jsonl").out == snapshot


@pytest.mark.parametrize("flags", [[], ["--ascii"], ["--lang", "es"]], ids=" ".join)
@pytest.mark.parametrize("game", GAMES)
def test_the_board(run, snapshot, game, flags):
    board = run("show", GOLDEN / f"{game}.jsonl", "--at", 100, *flags).out
    assert board == snapshot
    assert board.isascii() or "--ascii" not in flags


def test_a_short_game(run, snapshot):
    typed = "help\n1\nundo\nredo\nnote looks odd\nend\nquit\nspin\n"
    assert run("play", "gardens", "--seed", 7, "--log", "a.jsonl", typed=typed)[1:] == snapshot


def test_with_no_flags_it_is_a_game_against_a_bot_that_last_resumes(run):
    started = run("play", "gardens", typed="spin")
    assert "Every move is saved in" in started.err
    before = json.loads(run("show", "last", "--json").out)
    assert before["players"] == ["Player 1", "greedy"]
    run("play", "last", typed="1")
    assert json.loads(run("show", "last", "--json").out)["moves"] > before["moves"]
    assert "unfinished" in run("recent").out


def test_with_no_argument_it_offers_unfinished_games_and_new_ones(run):
    assert "eventcore play gardens" in run().out
    run("play", "ed-and-wolf")
    offers = run("play", typed="1").out
    assert " 1 Go on with ed-and-wolf" in offers
    assert "New game of Gardens" in offers


@pytest.mark.parametrize("game", GAMES)
def test_a_list_of_moves_is_played_back_with_manual_chance(run, game):
    played = make_log("a.jsonl", game, moves=10_000).history
    listed = run("replay", "a.jsonl", "--moves").out
    command = listed.splitlines()[0].split()[2:]
    as_saved = listed.upper().replace("\n", " \r\n\r\n").encode("utf-8-sig")
    run(*command, "--log", "b.jsonl", typed=as_saved)
    assert read_log("b.jsonl").state == played.state


def test_a_refused_move_stops_a_pipe_and_names_its_line(run):
    typed = "spin\n\nspin\nend"
    refused = run("play", "gardens", "--seed", 7, "--log", "a.jsonl", typed=typed, status=1)
    assert "line 3: You can't" in refused.err
    assert len(read_log("a.jsonl").moves) == 2


def test_resigning_and_the_rematch(run):
    run("play", "gardens", "--log", "a.jsonl", "-p", "Ana", "-p", "Leo", typed="resign\nrematch")
    assert read_log("a.jsonl").result.winners == (2,)
    again = json.loads(run("show", "last", "--json").out)
    assert (again["players"], again["result"]) == (["Ana", "Leo"], None)


def test_spanish_words_are_typed_and_english_ones_are_logged(run, monkeypatch):
    monkeypatch.delenv("EVENTCORE_LANG")
    monkeypatch.setenv("LANGUAGE", "es_ES")
    out = run("play", "gardens", "--seed", 7, "--log", "a.jsonl", typed="girar\nsalir").out
    assert "Jugador 1" in out
    assert texts(read_log("a.jsonl"))[0] == "spin"
    assert "plantón" in run("rules", "gardens").out
    assert "Cortasetos" in run("rules", "ed-and-wolf").out


@pytest.mark.parametrize(
    ("spoken", "typed", "meant"),
    [
        ("en", "udno", "undo"),
        ("en", "rsign", "resign"),
        ("en", "spn", "spin"),
        ("en", "ntoe this looks wrong", "note"),
        ("en", "undo 2", "undo"),
        ("es", "otra partda", "revancha"),
        ("es", "desacer", "deshacer"),
        ("es", "udno", "deshacer"),
    ],
)
def test_a_mistyped_word_gets_a_guess(run, spoken, typed, meant):
    assert f"'{meant}'?" in run("play", "gardens", "--lang", spoken, typed=typed, status=1).err


def test_the_menu_names_whoever_a_cloud_would_rain_on():
    match = Match.start("gardens", ["Ana", "Leo"], chance="manual")
    match.play("spin")
    match.play("arrow cloud")
    menu = Menu(match.history, match.state, match.legal)
    said = " ".join(map(menu.describe, menu.entries))
    assert "Leo" in said
    assert "player 2" not in said
