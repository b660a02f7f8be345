"""The table page, in Chromium, against the real server."""

import os
import sys
import time
import tomllib
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from cli.web.frames import preview
from cli.web.table import Viewer
from replays import read_log
from tests.cli.web.test_lobby import NIGHT
from tests.cli.web.test_tables import MANUAL, TABLE, get, stands
from tests.conftest import ROOT
from tests.eventcore.rules.auction import Auction

PEOPLE = TABLE[1:]
PHONE, TABLET = 360, 1024
NASTY = "<img src=x onerror=alert(1)>"
DOUBLE_TAP = 0.42
"""Seconds after which a tap on the same spot is a new one."""
OFFERED = ".target, #moves button"

expect.set_options(timeout=20_000)


@pytest.fixture
def sit(browser):
    """Each page is a browser of its own. An error, or a breach of the policy, fails the test."""
    faults = []
    with ExitStack() as stack:

        def sit(link, width=TABLET, motion="reduce", ready="#board > *", **how):
            size = {"width": width, "height": 740}
            context = browser.new_context(
                viewport=size, has_touch=True, reduced_motion=motion, **how
            )
            page = stack.enter_context(context).new_page()
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", lambda message: faults.append(message.text))
            page.goto(link)
            page.wait_for_selector(ready)
            return page

        yield sit
    assert [each for each in faults if "WebSocket" not in each and "404" not in each] == []


def position(page):
    return page.get_attribute("body", "data-position")


def tap(page, selector):
    """Far enough from the last tap to be no double tap."""
    thing = page.locator(selector).first
    box, (x, then) = thing.bounding_box(), getattr(page, "last_tap", (0, 0))
    here = box["x"] + box["width"] / 2
    if abs(here - x) < 30:
        time.sleep(max(0, then + DOUBLE_TAP - time.monotonic()))
    thing.tap()
    page.last_tap = here, time.monotonic()


def play(page, selector):
    before = position(page)
    tap(page, selector)
    expect(page.locator("body")).not_to_have_attribute("data-position", before)


def is_accessible(page):
    assert [(each["id"], each["nodes"]) for each in Axe().run(page).response["violations"]] == []
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def play_to_the_end(pages):
    """Taps at random. The log says whose turn it is, so that no tap meets a changing board."""
    random = Random(1)
    while not (history := read_log("a.jsonl")).result:
        game, state = history.game, history.state
        seat, legal = game.to_move(state), game.legal(state)
        if not seat or (len(legal) == 1 and legal[0] in game.formalities):
            time.sleep(0.02)
            continue
        page = pages[seat - 1]
        page.wait_for_selector(f"body[data-position^='{len(history.moves)}.']")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        before, choice = position(page), random.randrange(page.locator(OFFERED).count())
        tap(page, f"{OFFERED} >> nth={choice}")
        moved = f"body:not([data-position='{before}'])"
        page.wait_for_selector(f"{moved}, #cancel:visible")
        if position(page) == before and page.is_visible("#cancel"):
            tap(page, "#confirm:visible, #moves button")
        page.wait_for_selector(moved)
    return history


@pytest.mark.parametrize("game", ["gardens", "ed-and-wolf"])
def test_two_browsers_play_to_the_end_by_tapping(run, serve, sit, game):
    cards = tomllib.loads(run("components", game).out).get("time_cards", ())
    deck = [f"time_cards.{card}={3 * (card == 'double')}" for card in cards]
    short = [f"--set={each}" for each in deck or ["clouds=1"]]
    server = serve(game, *PEOPLE, "--seed", 3, *short)
    pages = sit(server.seat(1), PHONE), sit(server.seat(2), color_scheme="dark", locale="es")
    for page in pages:
        assert is_accessible(page)
    assert get(server.seat(1) + "/replay").status == get(server.seat(1) + "/review").status == 403
    history = play_to_the_end(pages)
    assert len(history.moves) > 10
    for page, rematch in zip(pages, ("Rematch", "Revancha"), strict=True):
        expect(page.get_by_role("button", name=rematch)).to_be_visible()
        expect(page.locator(".winner")).to_have_count(len(history.result.winners))
    pages[0].tap("#replay")
    pages[0].wait_for_url("**/replay")
    pages[0].keyboard.press("End")
    expect(pages[0].locator("#number")).to_have_text(str(len(history.moves)))


def test_a_tile_is_previewed_and_turned_before_it_is_placed(serve, sit):
    server = serve("ed-and-wolf", *PEOPLE, "--seed", 3)
    ana = sit(server.seat(1), PHONE)
    play(ana, ".target[data-moves=explore]")
    tap(ana, ".target[data-preview]")
    expect(ana.locator("#spoken")).to_contain_text("place")
    first, before = ana.inner_html("#board"), stands()
    name = ana.text_content("#spoken")
    ana.tap("#turn")
    expect(ana.locator("#spoken")).not_to_have_text(name)
    assert (ana.inner_html("#board") != first, stands()) == (True, before)
    move = ana.text_content("#spoken").partition(":")[0]
    for link in (server.seat(2), server.links["watch"]):
        assert ana.request.get(f"{link}/preview", params={"move": move}).json() is None
    play(ana, "#confirm")
    assert stands()[len(before)] == move


def test_a_phone_has_a_hint_at_hand_and_its_star_in_sight(serve, sit):
    ana = sit(serve("ed-and-wolf", *PEOPLE, "--seed", 3).seat(1), PHONE)
    play(ana, ".target[data-moves=explore]")
    expect(ana.locator("#quick-hint")).to_be_in_viewport(ratio=1)
    ana.tap("#quick-hint")
    expect(ana.locator("#notice span").nth(1)).to_be_in_viewport(ratio=1)
    expect(ana.locator("#tip")).to_be_hidden()
    expect(ana.locator(".star").first).to_be_in_viewport()
    assert ana.locator(".star").first.bounding_box()["y"] < ana.locator("#dock").bounding_box()["y"]


def test_a_hint_leaves_a_phone_its_buttons_and_can_be_closed(serve, sit):
    ana = sit(serve("ed-and-wolf", *PEOPLE, "--seed", 3).seat(1), PHONE, locale="es")
    play(ana, ".target[data-moves=explore]")
    ana.tap("#hint")
    expect(ana.locator("#notice")).to_contain_text("%")
    assert is_accessible(ana)
    tap(ana, ".target[data-preview]")
    for button in ("#turn", "#confirm", "#notice-read"):
        expect(ana.locator(button)).to_be_in_viewport(ratio=1)
    assert ana.locator("#dock").bounding_box()["height"] < 0.45 * ana.viewport_size["height"]
    ana.tap("#notice-read")
    expect(ana.locator("#notice")).to_be_empty()
    expect(ana.locator("#notice-read")).to_be_hidden()


def test_a_bots_turn_is_shown_step_by_step_and_can_be_skipped(serve, sit):
    server = serve("gardens", "-p", "Ana", "-p", "Hal=bot:greedy", "--seed", 3)
    ana = sit(server.url, motion="no-preference")
    ana.get_by_role("button", name="spin").first.press("Enter")
    expect(ana.locator("#told")).to_have_text("Ana spins.")
    expect(ana.locator("#told")).to_contain_text("Hal spins.")
    assert ana.locator(".target").count() == 0
    ana.tap("#skip")
    assert ana.locator(".target").count() > 0


def test_buttons_a_double_tap_the_winner_the_review_and_a_rematch(examples, serve, sit):
    host = sit(serve("tic-tac-toe", *PEOPLE).url, PHONE)
    box = host.locator("#moves button").first.bounding_box()
    for _tap in range(2):
        host.touchscreen.tap(box["x"] + 9, box["y"] + 9)
        time.sleep(0.1)
    expect(host.locator("#moves button")).to_have_count(8)
    assert len(stands()) == 1
    host.tap("#resign")
    host.get_by_role("dialog").get_by_role("button", name="Keep playing").tap()
    host.tap("#resign")
    expect(host.get_by_role("dialog")).to_contain_text("Does Leo give up")
    host.get_by_role("dialog").get_by_role("button", name="Resign").tap()
    expect(host.locator(".winner")).to_contain_text("Ana")
    host.tap("#review")
    expect(host.locator("#chart")).to_be_in_viewport()
    host.get_by_text("Back to the table").tap()
    host.tap("#rematch")
    expect(host.locator("#moves button")).to_have_count(9)


def test_one_key_in_the_review_tries_the_better_move(examples, serve, sit, run):
    run("new", "tic-tac-toe", "a.jsonl", "-p", "Ana", "-p", "Leo")
    run("move", "a.jsonl", "a1", "a2", "b1", "b2", "c3", "c2")
    host = sit(serve("a.jsonl").url)
    expect(host.locator(".winner")).to_contain_text("Leo")
    host.click("#review")
    expect(host.locator(".try").first).to_be_visible()
    host.keyboard.press("1")
    expect(host.locator(".winner")).to_contain_text("Ana")
    expect(host.locator("#notice")).to_contain_text("is 'mark c1' in place of 'mark c3'")
    assert "#" not in host.url
    assert "Leo" in run("show", "a.jsonl").out.splitlines()[-1]


def test_a_real_tables_draw_a_note_a_hint_and_taking_back(serve, sit):
    server = serve("gardens", "-p", NASTY, "-p", "Leo", *MANUAL[5:])
    ana, leo = sit(server.seat(1), PHONE), sit(server.seat(2))
    play(ana, ".target[data-moves=spin]")
    play(leo, ".target[data-moves='arrow cloud']")
    ana.tap("#hint")
    expect(ana.locator("#notice")).to_contain_text("cloud")
    expect(ana.locator(".star")).to_have_count(ana.locator(".target.hinted").count())
    best = ana.locator(".target.hinted").first.get_attribute("data-moves")
    assert ana.text_content("#notice").splitlines()[1].startswith(f"  {best} (")
    assert leo.locator(".hinted").count() == 0
    ana.tap("#note")
    ana.fill("#note-text", f"{NASTY}\nagain")
    ana.get_by_text("Save the note").tap()
    expect(leo.locator("#story .remark")).to_have_text(f"{NASTY}\nagain")
    play(ana, ".target[data-moves='cloud se'] >> nth=-1")
    for answer, told in (("#decline", "The move stands."), ("#agree", "Moves were taken back.")):
        leo.wait_for_selector(".target[data-moves=spin]")
        tap(leo, "#undo")
        expect(ana.locator("#question")).to_be_visible()
        expect(ana.locator("#asking")).to_have_text(f"Leo asks {NASTY} to take back:")
        expect(ana.locator("#would-go")).to_contain_text("cloud se")
        tap(ana, answer)
        expect(leo.locator("#question")).to_be_hidden()
        expect(leo.locator("#notice")).to_have_text(told)
    expect(leo.locator("#resume")).to_be_hidden()
    expect(ana.locator("#redo")).to_be_enabled()
    assert stands() == ["spin", "arrow cloud"]
    assert ana.locator("img").count() == leo.locator("img").count() == 0
    leo.get_by_role("link", name="Rules").tap()
    expect(leo.locator("article")).to_contain_text("spinner")
    leo.tap("#language")
    leo.get_by_text("Volver a la mesa").tap()
    expect(leo.locator("#undo")).to_have_text("Deshacer")


def test_one_screen_is_handed_over_and_keeps_no_secret(examples, serve, sit):
    host = sit(serve("goofspiel", *PEOPLE).url, PHONE)
    host.get_by_text("I am Ana").tap()
    play(host, "#moves button:has-text('bid 3')")
    expect(host.get_by_text("I am Leo")).to_be_visible()
    assert "bids 3" not in host.content()


def test_a_preview_does_not_depend_on_a_secret(examples, run):
    previews = []
    for bid in ("bid 1", "bid 3"):
        run("play", "goofspiel", *PEOPLE[:4], "--seed", 1, "--log", bid, typed=bid, status=None)
        history = read_log(bid)
        assert history.moves[-1].move == bid
        previews.append(preview(Viewer("2", "", "en"), history, "bid 2"))
    assert previews[0] == previews[1]


def test_a_game_with_very_many_moves_takes_a_typed_one(install, monkeypatch, serve, sit):
    install("games", auction=f"{Auction.__module__}:Auction")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([sys.path[0], str(ROOT)]))
    host = sit(serve("auction", *PEOPLE).url, PHONE)
    for typed, told in (("bid lots", "#notice"), ("bid 777", "#story")):
        host.fill("#typed", typed)
        host.press("#typed", "Enter")
        expect(host.locator(told)).to_contain_text(typed.split()[1])
    assert stands() == ["bid 777"]


def test_it_comes_back_after_a_restart_and_says_when_a_link_is_dead(serve, sit):
    server = serve(*MANUAL)
    ana = sit(server.seat(1), PHONE)
    server.kill()
    expect(ana.locator("#connection")).to_contain_text("Trying again")
    ana.tap("#note")
    ana.fill("#note-text", "Rain")
    ana.get_by_text("Save the note").tap()
    expect(ana.get_by_role("dialog")).to_contain_text("That was not sent")
    host = sit(serve("a.jsonl", port=server.port).url)
    expect(ana.locator("#connection")).to_be_empty()
    ana.get_by_text("Save the note").tap()
    expect(host.locator("#story .remark")).to_have_text("Rain")
    expect(ana.locator("#noting")).to_be_hidden()
    play(ana, ".target[data-moves=spin]")
    assert get(server.seat(1) + "/links").status == 403
    host.get_by_role("button", name="Invite").tap()
    expect(host.locator("#links .qr")).to_have_count(3)
    expect(host.locator("#links")).to_contain_text("--host 0.0.0.0")
    host.get_by_text("Replace this link").first.tap()
    expect(host.locator("#links")).not_to_contain_text(server.seat(1))
    expect(ana.locator("#connection")).to_contain_text("leads nowhere")
    ana.reload()
    expect(ana.get_by_role("alert")).to_contain_text("leads nowhere")


def test_a_tile_is_laid_by_keyboard_and_a_resignation_leaves_nothing_stale(serve, sit):
    host = sit(serve("ed-and-wolf", *PEOPLE, "--seed", 3).url, PHONE)
    assert host.locator(".target[data-moves=explore]").count() > 1
    host.locator(".target[data-moves=explore][tabindex]").press("Enter")
    for focused in (".target[data-preview]", "#confirm"):
        expect(host.locator(f"{focused}:focus")).to_be_visible()
        assert host.locator("[data-prompt]").first.is_visible() == (focused != "#confirm")
        host.keyboard.press("Enter")
    expect(host.locator(".target:not([data-preview]):focus")).to_be_visible()
    host.tap("#undo")
    expect(host.locator("#notice")).to_contain_text("Took back")
    host.tap("#resign")
    host.get_by_role("dialog").get_by_role("button", name="Resign").tap()
    expect(host.locator("#rematch")).to_be_visible()
    expect(host.locator("#notice")).to_be_empty()
    expect(host.locator("[data-prompt]:visible")).to_have_count(0)


def test_whose_turn_it_is_is_said_once(serve, sit):
    host = sit(serve(*MANUAL).url)
    for move in ("spin", "arrow cloud", "cloud se"):
        play(host, f".target[data-moves='{move}'] >> nth=-1")
    expect(host.locator("#standing")).to_have_text("Leo is to move.")
    assert "It is Leo's turn." in host.text_content("#story")
    assert "turn" not in host.text_content("#news") + host.text_content("#spoken")


def test_only_the_tab_that_came_from_the_home_page_leads_back(serve, sit):
    server = serve()
    host = sit(server.url, ready="details")
    host.get_by_text("Gardens").first.click()
    host.locator("details[open]").get_by_role("button", name="Start").click()
    host.wait_for_url("**/table/*")
    assert server.url.rpartition("/")[2] not in sit(host.url).content()
    host.get_by_role("link", name="All games").click()
    host.wait_for_url(server.url)


def test_a_void_game_says_so_and_leads_back_to_its_tournament(run, serve, sit, join):
    Path("night.toml").write_text(NIGHT)
    run("tournament", "night.toml", "club")
    link = serve("club").links["entrants"][0]["url"]
    ana = sit(link, PHONE, ready="#round")
    ana.get_by_role("link", name="Take your seat").click()
    assert ana.locator("#players li").first.bounding_box()["height"] < 40
    run("tournament", "night.toml", "club", "--re-pair")
    expect(ana.locator("#void")).to_be_visible()
    expect(ana.locator(OFFERED)).to_have_count(0)
    seat = join(ana.url)
    assert (seat.frame["can"], seat.ask("resign")) == ([], "void")
    assert "does not count" in run("play", ana.url, status=None).err
    ana.tap("#onward .primary")
    ana.wait_for_url(link)

    # In the new game, a player's note in the same words makes nothing void.
    ana.get_by_role("link", name="Take your seat").click()
    ana.tap("#note")
    ana.fill("#note-text", ana.text_content("#void"))
    ana.get_by_text("Save the note").tap()
    expect(ana.locator("#story .remark")).to_be_visible()
    expect(ana.locator("#void")).to_be_hidden()


def test_a_tip_is_shown_once_on_a_device_until_tips_start_again(serve, sit):
    page = sit(serve("gardens", *PEOPLE, "--seed", 7).url, PHONE)
    tip = page.locator("#tip")
    expect(tip).to_contain_text("The first to plant")
    page.reload()
    page.wait_for_selector(".target")
    expect(tip).to_be_hidden()
    play(page, ".target")
    expect(tip).to_contain_text("A colour takes you")
    page.get_by_role("button", name="Got it").click()
    expect(tip).to_contain_text("the sun moves one garden")
    page.click("#tips")
    expect(tip).to_be_hidden()
    page.click("#tips")
    expect(tip).to_contain_text("The first to plant")
