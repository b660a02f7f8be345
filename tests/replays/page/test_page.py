"""The browser replay, in a browser."""

from pathlib import Path

import pytest

from tests.logs import GOLDEN, make_log

NASTY = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def replay(run, visit):
    def replay(log, *flags, **window):
        run("replay", log, "--html", "a.html", *flags)
        return visit(Path("a.html"), **window)

    return replay


@pytest.mark.parametrize("game", ["gardens", "ed-and-wolf"])
def test_keys_the_scrubber_and_links_go_to_a_move(replay, game):
    page = replay(GOLDEN / f"{game}.jsonl", width=360)
    first = page.inner_html("#board")
    assert page.locator("#board > svg").count() == 1
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#number") == "1"
    page.fill("#scrubber", "100")
    assert page.url.endswith("#100")
    later = page.inner_html("#board")
    assert later != first
    page.reload()
    assert page.inner_html("#board") == later
    page.keyboard.press("End")
    assert page.inner_text("#standing")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_autoplay_and_the_chances_chart(replay):
    make_log("a.jsonl", moves=12)
    page = replay("a.jsonl", "--review")
    assert page.locator("#chart polyline").count() == 2
    page.click("#play")
    page.wait_for_url("**#2")
    assert page.locator(".chance").first.inner_text().endswith("%")


def test_names_and_notes_stay_text(run, replay):
    make_log("a.jsonl", "ed-and-wolf", players=[NASTY, "<b>"])
    run("note", "a.jsonl", NASTY)
    page = replay("a.jsonl")
    page.keyboard.press("End")
    assert NASTY in page.inner_text("h1")
    assert NASTY in page.inner_text(".remark")
    assert page.locator("img").count() == 0


def test_a_game_with_no_picture_gets_its_text_board(install, replay):
    install("games", **{"tic-tac-toe": "tic_tac_toe:TicTacToe"})
    make_log("a.jsonl", "tic-tac-toe")
    assert "1 . . ." in replay("a.jsonl").inner_text("#board")
