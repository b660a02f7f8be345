"""The table page, in Chromium, against the real server."""

import os
import sys
from pathlib import Path
from random import Random

from playwright.sync_api import expect

from cli.web.frames.past import preview
from cli.web.table import Viewer
from eventcore import Match
from replays import read_log, write_log
from tests.cli.web.table_page.taps import NASTY, OFFERED, PEOPLE, choose, is_accessible, play, tap
from tests.cli.web.table_page.whole_game import PHONE
from tests.cli.web.test_lobby import NIGHT
from tests.cli.web.test_tables import MANUAL, get, stands
from tests.conftest import ROOT
from tests.eventcore.rules.auction import Auction


def test_a_tile_is_previewed_and_turned_before_it_is_placed(serve, sit):
    server = serve("ed-and-wolf", *PEOPLE, "--seed", 3)
    ana = sit(server.seat(1), PHONE)
    play(ana, ".target[data-moves=explore]")
    tap(ana, ".target[data-preview]")
    expect(ana.locator("#spoken")).to_contain_text("tile")
    first, before = ana.inner_html("#panels"), stands()
    name = ana.text_content("#spoken")
    ana.tap("#turn")
    expect(ana.locator("#spoken")).not_to_have_text(name)
    assert (ana.inner_html("#panels") != first, stands()) == (True, before)
    move = ana.get_attribute("#confirm", "data-moves")
    for link in (server.seat(2), server.links["watch"]):
        assert ana.request.get(f"{link}/preview", params={"move": move}).json() is None
    play(ana, "#confirm")
    assert stands()[len(before)] == move


def test_a_hint_leaves_a_phone_its_buttons_and_can_be_closed(serve, sit):
    ana = sit(serve("ed-and-wolf", *PEOPLE, "--seed", 3).seat(1), PHONE, locale="es")
    play(ana, ".target[data-moves=explore]")
    ana.tap("#hint")
    expect(ana.locator("#notice")).to_contain_text("%")
    expect(ana.locator("#tip")).to_be_hidden()
    expect(ana.locator("#panels .rank").first).to_be_in_viewport(ratio=1)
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
    expect(ana.locator("#news")).to_have_text("Ana spins.")
    expect(ana.locator("#news")).to_contain_text("Hal spins.")
    assert ana.locator(".target").count() == 0
    ana.tap("#skip")
    assert ana.locator(".target").count() > 0


def test_buttons_a_double_tap_the_winner_the_review_and_a_rematch(examples, serve, sit):
    host = sit(serve("tic-tac-toe", *PEOPLE).url, PHONE)
    box = host.locator("#moves button").first.bounding_box()
    host.evaluate("betweenTaps = 100")
    for _tap in range(2):
        host.touchscreen.tap(box["x"] + 9, box["y"] + 9)
        expect(host.locator("#moves button")).to_have_count(8)
    choose(host, "#resign")
    host.get_by_role("dialog").get_by_role("button", name="Keep playing").tap()
    choose(host, "#resign")
    expect(host.get_by_role("dialog")).to_contain_text("Does Leo give up")
    assert len(stands()) == 1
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
    expect(host.locator("#notice")).to_contain_text("with 'mark c1' in place of 'mark c3'")
    assert "#" not in host.url
    assert "Leo" in run("show", "a.jsonl").out.splitlines()[-1]


def test_an_object_is_read_before_it_is_bought(serve, sit):
    match, random = Match.start("ed-and-wolf", ["Ana", "Leo"], seed=3), Random(1)
    match.advance()
    while sum(str(move).startswith("buy keys") for move in match.legal) < 2:
        match.play(random.choice([move for move in match.legal if "buy" not in str(move)]))
        match.advance()
    write_log("a.jsonl", match.history)
    host = sit(serve("a.jsonl").url, PHONE)
    tap(host, ".target[data-moves='buy keys']")
    expect(host.locator("#about")).to_contain_text("the keys: pass doors freely")
    expect(host.locator("#moves button").first).to_contain_text("crystal")
    spanish = sit(host.url, PHONE, locale="es")
    tap(spanish, ".target[data-moves='buy keys']")
    expect(spanish.locator("#about")).to_contain_text("las Llaves con…")
    assert len(stands()) == len(match.history.moves)
    play(host, "#moves button")
    assert stands()[len(match.history.moves)].startswith("buy keys")


def test_a_real_tables_draw_a_note_a_hint_and_taking_back(serve, sit):
    server = serve("gardens", "-p", NASTY, "-p", "Leo", *MANUAL[5:])
    ana, leo = sit(server.seat(1), PHONE), sit(server.seat(2))
    play(ana, ".target[data-moves=spin]")
    play(leo, ".target[data-moves='arrow cloud']")
    ana.tap("#hint")
    expect(ana.locator("#notice")).to_contain_text("cloud")
    best = ana.locator(".target.marked[aria-label]").get_attribute("aria-label").partition(":")[0]
    assert ana.text_content("#notice").splitlines()[1].startswith(f"1. {best} (")
    assert leo.locator(".marked, .rank").count() == 0
    choose(ana, "#note")
    ana.fill("#note-text", f"{NASTY}\nagain")
    ana.get_by_text("Save the note").tap()
    expect(leo.locator("#story .remark")).to_have_text(f"{NASTY}\nagain")
    expect(ana.locator("#notice")).to_contain_text("send that file")
    play(ana, ".target[data-moves='cloud se'] >> nth=-1")
    for answer, told in (("#decline", "The move stands."), ("#agree", "Leo took back 'put a")):
        leo.wait_for_selector(".target[data-moves=spin]")
        leo.press("#undo", "Enter")  # A second tap so soon would be taken for a double tap.
        expect(ana.locator("#question")).to_be_visible()
        expect(ana.locator("#asking")).to_have_text(f"Leo asks {NASTY} to take back:")
        expect(ana.locator("#would-go")).to_contain_text("south-east")
        tap(ana, answer)
        expect(leo.locator("#question")).to_be_hidden()
        expect(leo.locator("#notice")).to_contain_text(told)
    expect(leo.locator("#resume")).to_be_hidden()
    expect(ana.locator("#redo")).to_be_enabled()
    assert stands() == ["spin", "arrow cloud"]
    assert ana.locator("img").count() == leo.locator("img").count() == 0
    choose(leo, "a:text('Rules')")
    expect(leo.locator("article")).to_contain_text("spinner")
    leo.tap("#language")
    leo.get_by_text("Volver a la mesa").tap()
    expect(leo.locator("#undo")).to_have_text("Deshacer")


def test_every_plant_of_a_real_tables_draw_is_in_view(serve, sit):
    host = sit(serve("ed-and-wolf", *PEOPLE, *MANUAL[-2:]).url, PHONE, locale="es")
    expect(host.locator("#moves button")).to_have_count(15)
    expect(host.locator("#moves button").last).to_be_in_viewport(ratio=1)


def test_one_screen_is_handed_over_and_keeps_no_secret(examples, serve, sit):
    host = sit(serve("goofspiel", *PEOPLE).url, PHONE)
    host.get_by_text("I am Ana").tap()
    expect(host.locator("#moves button").last).to_be_in_viewport(ratio=1)
    play(host, "#moves [data-moves='bid 3']")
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
    choose(ana, "#note")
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
    host.get_by_text("Replace this link").first.press("Enter")  # Playwright says no.
    expect(ana.locator("#connection")).to_be_empty()
    host.once("dialog", lambda question: question.accept())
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
    choose(host, "#resign")
    host.get_by_role("dialog").get_by_role("button", name="Resign").tap()
    expect(host.locator("#rematch")).to_be_visible()
    expect(host.locator("#notice")).to_be_empty()
    expect(host.locator("[data-prompt]:visible")).to_have_count(0)


def test_whose_turn_it_is_is_said_once(serve, sit):
    host = sit(serve(*MANUAL).url)
    for move in ("spin", "arrow cloud", "cloud se"):
        play(host, f".target[data-moves='{move}'] >> nth=-1")
    expect(host.locator("#standing")).to_have_text("Leo is to move.")
    assert "turn" not in host.text_content("#news") + host.text_content("#spoken")


def test_only_the_tab_that_came_from_the_home_page_leads_back(serve, sit):
    server = serve()
    host = sit(server.url, ready="details")
    host.get_by_text("Gardens").first.click()
    host.locator("details[open]").get_by_role("button", name="Start").click()
    host.wait_for_url("**/table/*")
    assert server.url.rpartition("/")[2] not in sit(host.url).content()
    choose(host, "a:text('All games')")
    host.wait_for_url(server.url)


def test_a_void_game_says_so_and_leads_back_to_its_tournament(run, serve, sit, join):
    Path("night.toml").write_text(NIGHT)
    run("tournament", "night.toml", "club")
    link = serve("club").links["entrants"][0]["url"]
    ana = sit(link, PHONE, ready="#round")
    ana.get_by_role("link", name="Take your seat").click()
    ana.wait_for_selector("#panels > *")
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
    choose(ana, "#note")
    ana.fill("#note-text", ana.text_content("#void"))
    ana.get_by_text("Save the note").tap()
    expect(ana.locator("#story .remark")).to_have_count(1)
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
    choose(page, "#tips")
    expect(tip).to_be_hidden()
    page.tap("#tips")
    expect(tip).to_contain_text("The first to plant")


def test_the_others_see_that_a_bot_has_taken_a_seat_over(serve, sit):
    server = serve("gardens", *PEOPLE, "-p", "Eva", "--chance", "manual")
    ana, leo = sit(server.seat(1), PHONE), sit(server.seat(2), PHONE, locale="es")
    for page in (ana, leo, sit(server.seat(3))):
        if page.locator(".target[data-moves^=take]").count():
            play(page, ".target[data-moves^=take] >> nth=0")
    play(ana, ".target[data-moves=spin] >> nth=0")
    choose(ana, "#resign")
    tap(ana, "#hand-over")
    expect(leo.locator("#news p").last).to_have_text("Ana se rindió y dejó su asiento a un bot.")
    expect(leo.locator("#panels")).to_contain_text("Bot (Ana)")
