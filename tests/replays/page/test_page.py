"""The browser replay, in a browser."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from eventcore.coach.review import Mistake, Review, Swing
from eventcore.present import story
from eventcore.translation import speaking
from replays import read_log
from replays.page import page as html_of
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


@pytest.mark.parametrize("game", ["gardens", "ed-and-wolf"])
def test_a_replay_shows_the_last_spin_or_card_as_the_table_does(game):
    history = read_log(GOLDEN / f"{game}.jsonl")
    html = html_of(history, at=60)
    data = json.loads(re.search("const game = (.*);", html)[1])
    for n, board in enumerate(data["boards"]):
        panels = ["".join(data["parts"][part] for part in panel) for panel in board]
        assert panels == [*story.panels_at(history, n)], f"after move {n}"
    assert all(panel in html for panel in story.panels_at(history, 60))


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
    page.click("#moves summary >> nth=0")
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


def test_the_controls_stay_put_and_a_long_note_covers_nothing(run, replay):
    make_log("a.jsonl", "ed-and-wolf", moves=8)
    run("note", "a.jsonl", "Qué raro. " * 50)
    page = replay("a.jsonl", "--lang", "es", width=360)
    button = page.locator("#next").bounding_box()
    for _move in range(8):
        page.mouse.click(button["x"] + 5, button["y"] + 5)
        assert page.locator("#next").bounding_box() == button
    assert page.inner_text("#number") == "8"
    told, note, words = (page.locator(f"#{x}").bounding_box() for x in ("told", "remarks", "words"))
    assert told["y"] + told["height"] <= note["y"]
    assert words["y"] > 740 / 2


@pytest.mark.parametrize("is_resigned", [False, True])
def test_the_end_has_one_verdict(run, replay, is_resigned):
    make_log("a.jsonl", moves=4 if is_resigned else 1000)
    if is_resigned:
        run("result", "a.jsonl", "Leo")
    page = replay("a.jsonl")
    page.keyboard.press("End")
    assert page.inner_text("#words").count("wins") == 1


def test_a_spanish_review_fits_a_phone_and_a_decision_shows_its_marks(visit, tmp_path):
    history = make_log(tmp_path / "a.jsonl", "ed-and-wolf", moves=40).history
    mistakes = [
        Mistake(move.n, move.mover, move.move, str(others[0]), 0.1, 0.01)
        for move in history.moves
        if move.by != "chance"
        and (
            others := [
                x for x in history.game.legal(history.state_at(move.n - 1)) if str(x) != move.move
            ]
        )
    ][:8]
    review = Review(
        [(0.5, 0.5)] * (len(history.moves) + 1), [Swing()] * 2, mistakes, 0, [Swing()] * 2
    )
    with speaking("es"):
        (tmp_path / "a.html").write_text(html_of(history, review), "utf-8")
    page = visit(tmp_path / "a.html", width=360)
    pins = [each.bounding_box() for each in page.locator("#plot .pin").all()]
    assert len(pins) == 8
    assert all(a["x"] + a["width"] <= b["x"] < 336 for a, b in pairwise(pins))
    walk = next(n for n, each in enumerate(mistakes, 1) if each.move.startswith("go"))
    page.click(f"#plot [href='#decision-{walk}']")
    page.reload()
    assert page.inner_text("#lesson .why").startswith("La jugada mejor ")
    mark = page.locator(".mark").last.bounding_box()
    assert 0 < mark["y"] < page.locator("#words").bounding_box()["y"] - mark["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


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
