"""The home page, and a tournament that `serve` is given."""

import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from analytics.tournament.folder import Folder
from analytics.tournament.plan import read_plan
from analytics.tournament.runner import Runner
from cli import saved
from replays import read_log
from tests.cli.web.events import Event, fetch, get, text_of
from tests.logs import GOLDEN, make_log

NIGHT = """
name = "Night"
game = "gardens"
format = "swiss"
rounds = 2
entrants = ["Ana", "Leo", "<b>Eva</b>", "Hal=bot:greedy"]
"""


def post(url, **form):
    try:
        with build_opener(ProxyHandler({})).open(url, urlencode(form).encode()) as response:
            return response.status
    except HTTPError as error:
        error.close()
        return error.code


@pytest.fixture
def tab(browser):
    context = browser.new_context(viewport={"width": 360, "height": 740})

    def tab(url):
        page = context.new_page()
        page.goto(url)
        return page

    yield tab
    context.close()


@pytest.fixture
def night(run, serve):
    Path("night.toml").write_text(NIGHT)
    run("tournament", "night.toml", "club")
    server = serve("club")
    server.entrants = {each["name"]: each["url"] for each in server.links["entrants"]}
    return server


def test_a_game_is_started_from_the_home_page_and_taken_up_there_again(serve, tab):
    server = serve()
    page = tab(server.url)
    page.get_by_text("Gardens", exact=False).first.click()
    form = page.locator("details[open]")
    form.get_by_label("Name at seat 1").fill("Ana")
    form.get_by_label("Name at seat 3").fill("Ana")
    form.get_by_label("Play together").check()
    form.get_by_role("button", name="Start").click()
    expect(page.get_by_role("alert")).to_have_text("two players are called 'Ana'")
    form.get_by_label("Name at seat 3").fill("X=exec:touch x")
    form.get_by_role("button", name="Start").click()
    page.wait_for_url("**/table/*")
    header, table = read_log(saved.recent_logs()[0]).header, page.url
    assert [(each.name, each.kind) for each in header.players] == [
        ("Ana", "person"), ("Bot 2", "bot"), ("X=exec:touch x", "person"),
    ]  # fmt: skip
    assert header.options == {"coop": True}
    page.goto(server.url)
    page.get_by_role("link", name="Go on").click()
    page.wait_for_url(table)


def test_the_home_page_offers_an_even_deal_to_three_rivals_and_remembers(serve, tab):
    page = tab(url := serve().url)
    page.get_by_text("Gardens", exact=False).first.click()
    form = page.locator("details[open]")
    even, together = form.get_by_label("Deal evenly"), form.get_by_label("Play together")
    expect(even).to_be_hidden()
    form.get_by_label("Name at seat 1").fill("Ana")
    form.get_by_label("Who plays at seat 3").select_option(label="Easy bot")
    even.check()
    together.check()
    expect(even).to_be_hidden()
    together.uncheck()
    form.get_by_role("button", name="Start").click()
    page.wait_for_url("**/table/*")
    header = read_log(saved.recent_logs()[0]).header
    assert [each.bot for each in header.players] == [None, "normal", "easy"]
    assert header.options == {"coop": False, "even_deal": True}
    page.goto(url)
    expect(form.get_by_label("Name at seat 1")).to_have_value("Ana")
    expect(form.get_by_label("Who plays at seat 3")).to_have_value("easy")
    expect(even).to_be_visible()
    expect(even).to_be_checked()


def test_the_home_page_offers_no_game_that_cannot_go_on(run, serve, tab):
    run("new", "gardens", "a.jsonl", "-p", "Ana", "-p", "Hal=exec:true")
    run("new", "gardens", "b.jsonl", "-p", "Eva", "-p", "Leo")
    expect(tab(serve().url).locator(".cards .card")).to_have_text([re.compile("Eva, Leo")])


def test_a_bot_can_be_named_and_an_old_game_comes_before_newer_finished_ones(serve, tab):
    for n in range(5):
        make_log(old := saved.new_log("gardens"), moves=0, players=[f"Ana {n}", "Leo"])
        os.utime(old, (n, n))
    for _game in range(21):
        saved.new_log("gardens").write_bytes((GOLDEN / "gardens.jsonl").read_bytes())
    page = tab(serve("--lang", "es").url)
    expect(page.locator(".cards .card").first).to_contain_text("Ana 4")
    assert page.get_by_role("heading", name="Empezar una partida").bounding_box()["y"] < 900
    assert "greedy" not in page.locator(".offers").text_content()
    page.click(".more summary >> nth=0")
    expect(page.get_by_text("Ana 0")).to_be_visible()
    page.click("a[href='?all']")
    expect(page.locator(".cards .card:visible")).to_have_count(26)
    page.click(".offers summary >> nth=0")
    page.fill(".offers [open] [name=name-2]", "Robi")
    page.click(".offers [open] button")
    page.wait_for_url("**/table/*")
    named = read_log(saved.recent_logs()[0]).header.players[1]
    assert (named.name, named.bot) == ("Robi", "normal")


def test_back_leads_to_the_review_though_the_better_move_has_won(examples, run, serve, tab):
    run("new", "tic-tac-toe", "a.jsonl", "-p", "Ana", "-p", "Leo")
    run("move", "a.jsonl", "a1", "a2", "b1", "b2", "c3", "c2")
    page = tab(serve("a.jsonl").url + "/review")
    page.locator(".try").first.click()
    expect(page.locator("body")).to_contain_text("Ana wins")
    page.go_back()
    expect(page.locator(".played").first).to_contain_text("lets Leo win at once")


def test_the_home_page_starts_no_program_and_needs_its_key(serve):
    server = serve()
    assert post(server.url, game="gardens", **{"who-1": "person", "who-2": "exec:true"}) == 400
    assert post(server.url + "x", game="gardens", **{"who-1": "person", "who-2": "person"}) == 404
    assert post(server.url + "/options", game="chess") in range(400, 500)
    assert not saved.recent_logs()


def test_a_double_tap_starts_one_game(serve):
    url, form = serve().url, {"game": "gardens", "once": "a", "who-1": "person", "who-2": "person"}
    assert [post(url, **form), post(url, **form), len(saved.recent_logs())] == [200, 200, 1]


def test_a_counted_game_stays_counted_and_an_entered_result_shows_no_hand(
    examples, run, serve, join, tab
):
    Path("k.toml").write_text(
        'game = "kuhn-poker"\nundo = "free"\nentrants = ["Ana", "Leo", "Eva", "Max"]'
    )
    run("tournament", "k.toml", "club")
    server, game = serve("club"), "round-001-table-01"
    table = tab(f"{server.links['watch']}/games/{game}").url
    assert post(server.url, do="result", game=game, winner="draw") == 200
    assert not re.search("dealt [JQK]", tab(f"{table}/replay").content())
    seen = Folder(Path("club")).game("round-001/table-01.jsonl").stamp
    assert tab(f"{server.links['watch']}/report").get_by_role("alert").is_visible()
    assert post(server.url, do="take-back", game=game, seen=seen, sure="yes") == 200
    run("move", "club/round-001/table-01.jsonl", "bet", "fold")
    assert re.search("dealt [JQK]", tab(f"{table}/replay").content())
    loser = read_log("club/round-001/table-01.jsonl").names[2]
    link = next(each["url"] for each in server.links["entrants"] if each["name"] == loser)
    assert join(tab(f"{link}/games/{game}").url).ask("undo") == "not-allowed"


def test_an_entrant_takes_their_own_seat_and_names_stay_text(night, tab, join):
    page = tab(night.entrants["<b>Eva</b>"])
    expect(page.locator("#standings .yours")).to_contain_text("<b>Eva</b>")
    page.get_by_role("link", name="Take your seat").click()
    page.wait_for_url("**/table/*")
    players = join(page.url).frame["players"]
    assert [each["name"] for each in players if each["is_you"]] == ["<b>Eva</b>"]


def test_a_cooperative_table_is_won_or_lost_with_one_tap(run, serve, tab):
    Path("c.toml").write_text('game = "gardens"\nentrants = ["Ana", "Leo"]\noptions.coop = true')
    run("tournament", "c.toml", "club")
    page = tab(serve("club").url)
    page.get_by_role("button", name="Game won").click()
    expect(page.locator("#said")).to_contain_text("Saved")
    assert read_log("club/round-001/table-01.jsonl").result.winners == (1, 2)


def test_only_the_organiser_enters_a_result_and_only_once(night):
    game = {"do": "result", "game": "round-001-table-01"}
    for link in (night.entrants["Ana"], night.links["watch"]):
        assert (post(link, winner=1, **game), post(f"{link}/links", replace="=Leo")) == (403, 403)
    assert [post(night.url, winner=seat, **game) for seat in (1, 2)] == [200, 400]
    assert post(night.url, do="result", winner=1, game="../round-001/table-02") == 400
    assert read_log("club/round-001/table-01.jsonl").result.winners == (1,)


def test_an_entrants_link_takes_their_seat_from_a_terminal(night, run):
    run("play", night.entrants["Ana"], typed="spin\n")
    assert read_log("club/round-001/table-01.jsonl").moves[0].move == "spin"
    assert "no game to play" in run("play", night.links["watch"], status=2).err


def test_a_replaced_link_loses_its_seat_too(night, tab):
    page = tab(night.entrants["Leo"])
    page.get_by_role("link", name="Take your seat").click()
    page.wait_for_url("**/table/*")
    assert post(f"{night.url}/links", replace=night.entrants["Leo"].rpartition("/")[2]) == 200
    for link in (night.entrants["Leo"], page.url):
        assert page.goto(link).status == 404


def test_a_folder_that_is_no_tournament_is_refused(eventcore, tmp_path):
    done = subprocess.run([*eventcore, "serve", tmp_path, "--port", "0"], capture_output=True)
    assert (done.returncode, b"holds no tournament" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("flags", "why"),
    [([], "give it again with -p"), (["-p", "Ana=exec:true"], "only gives an external bot")],
)
def test_external_bots_need_their_commands_and_nobody_else_has_one(run, eventcore, flags, why):
    Path("n.toml").write_text('game = "gardens"\nentrants = ["Ana", "Hal=exec:true"]')
    Runner.of_plan(read_plan(Path("n.toml")), Path("club"))
    command = [*eventcore, "serve", "club", "--port", "0", *flags]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, why in " ".join(done.stderr.split())) == (2, True)


def test_an_external_bot_is_started_at_its_table_under_a_new_name_too(serve, join):
    Path("n.toml").write_text('game = "gardens"\nentrants = ["Ana", "Hal=exec:true"]')
    Runner.of_plan(read_plan(Path("n.toml")), Path("club"))
    event = Event(serve("club", "-p", "Hal=exec:true").url)
    event.do("rename", name="Hal", to="Sal")
    event.do("pair")
    table = join(fetch(f"{event.link_of('Ana')}/games/next")[1])
    while not table.until(lambda frame: frame["legal"] or frame["is_over"])["is_over"]:
        table.play(table.frame["legal"][0]["move"])
    [forfeit] = event.folder.report().forfeits
    assert (forfeit.name, forfeit.reason) == ("Sal", "it exited without answering")


def test_an_event_from_the_home_page_goes_on_after_a_restart(serve, run, join):
    first = serve()
    event = Event.start(first.url, name="Friday!", game="gardens")
    event.do("pair")
    ana = event.link_of("Ana")
    old_table = fetch(f"{ana}/games/next")[1]
    event.do("pair-again")
    first.kill()
    serve(port=first.port)
    assert join(old_table).frame["is_void"]
    assert "Table" in text_of(get(ana), "own")
    assert str(event.path) in get(first.url)
    assert event.path.name.endswith("-friday")
    assert event.result(1, tap=1)["said"]
    assert "Friday!" in run("tournament", event.path).out
    assert "Ana" in run("stats", event.path).out


def test_a_plug_ins_bot_is_listed_as_a_name(examples, install, serve, monkeypatch):
    install("bots", first="tic_tac_toe.bot:FirstMove")
    monkeypatch.setenv("PYTHONPATH", sys.path[0], prepend=os.pathsep)
    assert "Bot llamado «first»" in get(serve().url + "?lang=es")
