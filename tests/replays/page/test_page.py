"""The browser replay, in a browser."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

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
    assert page.locator("#board .panel > svg").count() > 1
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
    assert page.locator("#chart polyline").count() == 3
    page.select_option("#speed", "4")
    page.click("#play")
    page.wait_for_url("**#2")
    page.click("#first")
    shares = [int(text.rstrip("%")) for text in page.locator(".chance").all_inner_texts()]
    assert sum(shares) == pytest.approx(100, abs=2)
    assert "Nobody wins" in page.inner_text("#legend")
    assert page.locator("#ticks text").all_text_contents()[:3] == ["0", "2", "4"]


def test_it_opens_at_a_move_and_a_link_brings_the_board_into_view(replay):
    make_log("a.jsonl", moves=12)
    page = replay("a.jsonl", "--at", 5, width=360)
    assert page.inner_text("#number") == "5"
    page.mouse.wheel(0, 5000)
    page.wait_for_function("() => scrollY > 200")
    page.click("#moves a[href='#1']")
    assert page.inner_text("#moves [aria-current] span") == "Ana spins."
    assert page.inner_text("#moves [aria-current]").count("Ana") == 1
    assert page.locator("#board").bounding_box()["y"] > -1


def test_the_winner_and_a_notes_lines_show_even_without_scripts(run, browser, replay):
    make_log("a.jsonl", moves=4)
    run("note", "a.jsonl", "one\ntwo")
    run("result", "a.jsonl", "Leo")
    page = replay("a.jsonl", width=360)
    page.keyboard.press("End")
    assert page.inner_text("#remarks .remark >> nth=0") == "Note: one\ntwo"
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert [each["id"] for each in Axe().run(page).response["violations"]] == []
    with browser.new_context(java_script_enabled=False) as context:
        (still := context.new_page()).goto(page.url)
        assert "Leo" in still.inner_text(".winner")
        assert "Leo wins." in still.inner_text("#standing")
        assert still.locator("#board svg").first.is_visible()
        assert not still.is_visible("#controls")


def test_names_and_notes_stay_text(run, replay):
    make_log("a.jsonl", "ed-and-wolf", players=[NASTY, "<b>"])
    run("note", "a.jsonl", NASTY)
    page = replay("a.jsonl")
    page.keyboard.press("End")
    assert NASTY in page.inner_text(".players")
    assert NASTY in page.inner_text(".remark")
    assert page.locator("img").count() == 0


def test_a_game_with_no_picture_gets_its_text_board(install, replay):
    install("games", **{"tic-tac-toe": "tic_tac_toe:TicTacToe"})
    make_log("a.jsonl", "tic-tac-toe")
    assert "1 . . ." in replay("a.jsonl").inner_text("#board")
