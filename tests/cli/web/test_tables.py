"""Nothing lost, and nobody let in."""

import asyncio
import json
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cli import saved
from cli.web import limits
from cli.web.links import Links
from cli.web.pages import home
from cli.web.table import Viewer
from cli.web.tables import Tables
from eventcore import BadInput, Match
from replays import LogFile, read_log, write_log
from replays.live import LiveGame
from tests.cli.web.events import fetch
from tests.logs import texts

TABLE = ["gardens", "-p", "Ana", "-p", "Leo", "--log", "a.jsonl"]
MANUAL = [*TABLE, "--chance", "manual"]


def get(url, **headers):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=30)
    connection.request("GET", urlsplit(url).path, headers=headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def stands():
    return texts(read_log("a.jsonl"))


def test_a_double_tap_and_a_second_tab_play_one_move(serve, join):
    server = serve(*MANUAL)
    ana, tab, leo = join(server.seat(1)), join(server.seat(1)), join(server.seat(2))
    assert leo.ask("move", text="spin") == "not-your-move"
    for client in (ana, ana, tab):
        client.send("move", text="spin")
    rules = [client.answer().get("rule") for client in (ana, ana, tab)]
    assert (rules.count(None), rules.count("stale-position")) == (1, 2)
    assert (
        leo.until(lambda frame: frame["steps"][-1]["n"] == 1)["steps"][-1]["told"] == "Ana spins."
    )
    assert stands() == ["spin"]


def test_after_a_kill_the_same_link_gives_the_same_seat_and_position(serve, join):
    server = serve(*MANUAL)
    (ana := join(server.seat(1))).play("spin")
    server.kill()
    assert serve("a.jsonl", port=server.port).links["seats"] == server.links["seats"]
    assert join(server.seat(1)).frame["position"] == ana.frame["position"]


def test_a_move_by_another_program_appears_and_a_bot_answers_it(run, serve, join):
    server = serve("gardens", "-p", "Ana", "-p", "bot:greedy", "--log", "a.jsonl", "--seed", 7)
    watcher = join(server.links["watch"])
    run("move", "a.jsonl", "spin", "end")
    frame = watcher.until(lambda frame: frame["steps"][-1]["n"] > 3)
    assert [step["n"] for step in frame["steps"]] == [*range(1, len(stands()) + 1)]


def test_taking_back_anothers_move_asks_them(serve, join):
    server = serve(*MANUAL)
    ana, leo = join(server.seat(1)), join(server.seat(2))
    ana.play("spin")
    leo.until(lambda frame: "undo" in frame["can"])
    for answer, left in (("decline", ["spin"]), ("agree", [])):
        leo.ask("undo")
        asked = ana.until(lambda frame: frame["question"])["question"]
        assert asked == asked | {"text": "Leo asks Ana to take back:", "moves": ["Ana: spin"]}
        assert leo.ask("agree") == "not-asked"
        ana.ask(answer)
        ana.until(lambda frame: not frame["question"])
        assert stands() == left


def test_a_link_does_only_what_its_role_may_and_can_be_replaced(serve, join):
    server = serve(*MANUAL)
    host, ana, watcher = join(server.url), join(server.seat(1)), join(server.links["watch"])
    for action in ("move", "undo", "note", "resign", "hint", "rematch", "try"):
        assert watcher.ask(action, text="spin") == "not-allowed"
    assert ana.ask("look", seat=2) == ana.ask("replace-link", text="2") == "not-allowed"
    assert ana.frame["links"] == watcher.frame["links"] == []
    host.ask("replace-link", text="1")
    with pytest.raises(ConnectionClosed, match="4404"):
        ana.until(lambda frame: False)
    assert get(server.seat(1) + "/log").status == 404
    links = host.until(lambda frame: server.seat(1) not in str(frame["links"]))["links"]
    join(next(each["url"] for each in links if each["role"] == "1")).play("spin")


def test_no_seed_hash_or_secret_reaches_a_client_before_the_end(examples, serve, join):
    server = serve("goofspiel", *TABLE[1:], "--option", "cards=2", "--seed", "hush")
    ana, leo, host = join(server.seat(1)), join(server.seat(2)), join(server.url)
    leo.until(lambda frame: frame["legal"])
    ana.play("bid 2")
    for client in (leo, host):
        client.until(lambda frame: frame["steps"][-1]["n"] == 2)
    assert host.frame["legal"] == []
    heard = "".join([*leo.heard, *host.heard, get(server.seat(2) + "/log").text])
    history = read_log("a.jsonl")
    for secret in ("hush", "bids 2", "[2]", history.header.id, *(m.hash for m in history.moves)):
        assert secret not in heard
    for client, move in ((leo, "bid 1"), (leo, "bid 2"), (ana, "bid 1")):
        client.play(move)
    assert json.loads(get(server.seat(2) + "/log").text.splitlines()[0])["seed"] == "hush"


def test_a_bid_is_not_stale_because_the_other_came_first(examples, serve, join):
    server = serve("goofspiel", *TABLE[1:])
    ana, leo = join(server.seat(1)), join(server.seat(2))
    leo.until(lambda frame: frame["legal"])
    ana.play("bid 2")
    assert leo.ask("move", text="bid 3") is None


def test_a_rematch_keeps_the_links_and_has_a_seed_of_its_own(serve, join):
    server = serve(*TABLE)
    ana, leo = join(server.seat(1)), join(server.seat(2))
    ana.ask("resign")
    for client in (ana, leo):
        client.until(lambda frame: "rematch" in frame["can"])
    assert (ana.ask("rematch"), leo.ask("rematch")) == (None, "stale-position")
    assert join(server.seat(1)).frame["legal"]
    assert read_log("a.jsonl").header.seed not in get(server.seat(1) + "/log").text


def test_another_move_is_tried_only_in_the_finished_game_that_was_seen(serve, join):
    ana = join(link := serve(*MANUAL).seat(1))
    ana.play("spin")
    assert ana.ask("try", n=1, text="spin") == "unfinished"
    ana.ask("resign")
    finished = ana.until(lambda frame: "rematch" in frame["can"])["position"]
    ana.send("try", n=1, text="sow")
    assert ana.answer()["text"].startswith("You can't try that move: ")
    ana.send("try", n=1, text="spin")
    copy = link.partition("/table/")[0] + ana.answer()["address"]
    assert not join(copy).frame["is_over"]
    assert (get(link + "/review").status, get(copy + "/replay").status) == (200, 403)
    assert "Back to the table" in get(copy + "/replay").text
    assert ana.ask("rematch") is None
    ana.send("try", n=1, text="spin", position=finished)
    assert ana.answer()["text"].startswith("You can't try that move: the game has moved on")


def test_a_copy_outlives_the_server_and_a_replaced_link_ends_at_both_tables(run, serve, join):
    run("new", *MANUAL[:5], "a.jsonl", "--chance", "manual")
    run("move", "a.jsonl", "spin")
    run("result", "a.jsonl", "resign:1")
    server = serve("a.jsonl")
    assert join(server.seat(1)).ask("try", n=1, text="spin") is None
    server.kill()
    server = serve("a.jsonl", port=server.port)
    site = server.url.partition("/table/")[0]
    host, leo = (
        site + join(link).frame["copies"][0]["address"] for link in (server.url, server.seat(2))
    )
    assert f'href="{server.seat(2).removeprefix(site)}"' in get(leo).text
    assert join(host).ask("replace-link", text="2") is None
    assert (get(leo).status, get(server.seat(2)).status) == (404, 404)


def test_a_table_stays_with_its_game_if_an_external_bot_has_no_command(serve, join, run):
    run("new", *MANUAL[:5], "a.jsonl", "--chance", "manual")
    run("move", "a.jsonl", "spin")
    run("fork", "a.jsonl", "b.jsonl", "-p", "Ana", "-p", "Hal=exec:hal")
    run("result", "b.jsonl", "resign:1")
    ana = join(serve("b.jsonl").seat(1))
    assert ana.ask("try", n=1, text="spin") == ana.ask("rematch") == "no-command"


def test_other_sites_and_too_much_are_refused(serve, join):
    server = serve(*TABLE)
    page = server.seat(1) + "/log"
    policy = get(page, Host="localhost:1").getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy
    assert f"connect-src 'self' ws://127.0.0.1:{server.port} ws://localhost:1;" in policy
    assert "*" not in get(page, Host="localhost:1 *").getheader("Content-Security-Policy")
    assert get(page, Host="other.example").status == 421
    assert get(page, Origin="http://other.example").status == 403
    with pytest.raises(InvalidStatus):
        join(server.seat(1), origin="http://other.example")
    for messages, code in ((["x" * 70_000], "1009"), (["nonsense"] * 400, "4429")):
        client = join(server.seat(1))
        with pytest.raises(ConnectionClosed, match=code):  # noqa: PT012
            for message in messages:
                client.socket.send(message)
            client.until(lambda frame: False)
    assert stands() == []


def test_a_fork_and_a_tournaments_game_keep_their_seeds_when_they_are_over(run, serve, join):
    Path("cup.toml").write_text('game = "gardens"\nentrants = ["Ana", "Leo"]\nseed = 7\n')
    run("tournament", "cup.toml", "cup")
    run("new", "gardens", "a.jsonl", "-p", "Ana", "-p", "Leo")
    run("fork", "a.jsonl", "fork.jsonl")
    for log in ("fork.jsonl", min(Path("cup").glob("*/table-*.jsonl"))):
        server, header = serve(log), read_log(log).header
        (ana := join(server.seat(1))).play("spin")
        assert ana.until(lambda frame: frame["steps"][-1]["n"] > 1)
        while ana.ask("resign"):  # A formality may have come between.
            pass
        Path("saved.jsonl").write_text(text := get(server.seat(1) + "/log").text)
        assert read_log("saved.jsonl").result
        assert header.seed not in text
        assert header.id not in text


def test_an_old_link_does_not_open_a_new_game_at_the_same_path(run, serve, join):
    old = serve(*TABLE)
    old.kill()
    Path("a.jsonl").unlink()
    run("new", "gardens", "a.jsonl", "-p", "Eva", "-p", "Max")
    other = serve("gardens", port=old.port)
    with pytest.raises(ConnectionClosed, match="4409"):
        join(old.seat(1))
    other.kill()
    assert serve("a.jsonl", port=old.port).seat(1) != old.seat(1)
    assert get(old.seat(1) + "/log").status == 404


def test_a_rematch_outlives_a_kill_and_cannot_fill_the_disk(serve, join):
    server = serve(*TABLE)
    ana = join(server.seat(1))
    for refusal in [None] * limits.REMATCHES_AT_ONCE + ["too-much"]:
        ana.until(lambda frame: "resign" in frame["can"])
        ana.ask("resign")
        ana.until(lambda frame: "rematch" in frame["can"])
        assert ana.ask("rematch") == refusal
    server.kill()
    serve("gardens", port=server.port)
    assert join(server.seat(1)).frame["position"] == ana.frame["position"]


def test_the_home_page_reaches_a_game_however_many_came_after_it(serve):
    for n in range(home.MOST_READ + 1):
        write_log(log := saved.new_log("gardens"), Match.start("gardens", [f"P{n}", "Q"]).history)
        os.utime(log, (n, n))
    url = serve().url
    first, whole = fetch(url)[2], fetch(url + "?all")[2]
    assert ("P0, Q" in first, '"?all"' in first) == (False, True)
    assert ("P0, Q" in whole, '"?all"' in whole) == (True, False)
    assert first.index("Unfinished games") < first.index("Start a game")


def test_notes_cannot_fill_the_log(serve, join):
    ana = join(serve(*MANUAL).seat(1))
    rules = [ana.ask("note", text=f"{n}") for n in range(limits.MAX_NOTES + 1)]
    assert rules == [None] * limits.MAX_NOTES + ["too-much"]
    ana.play("spin")


def test_a_links_connections_share_one_allowance(serve, join):
    server = serve(*MANUAL)
    with pytest.raises(ConnectionClosed, match="4429"):  # noqa: PT012
        for client in [join(server.seat(1)) for _tab in range(20)]:
            for _message in range(limits.BURST // 2):
                client.socket.send("nonsense")
            for _message in range(limits.BURST // 2):
                client.answer()
    join(server.seat(2))


def test_a_viewer_who_reads_nothing_holds_up_nobody(serve, join):
    server = serve(*MANUAL)
    join(server.links["watch"], compression=None, max_queue=1, close_timeout=0)
    ana, leo = join(server.seat(1)), join(server.seat(2))
    for n in range(60):  # About 9 MB of frames, which is more than a socket holds.
        assert ana.ask("note", text=f"{n:<9000}.") is None
        leo.until(lambda frame, n=n: f"{n:<9000}." in str(frame["notes"]))


def test_a_log_cannot_start_a_program(run, serve, join):
    run("new", "gardens", "a.jsonl", "-p", "Ana", "-p", "Hal=exec:touch started")
    server = serve("a.jsonl", "-p", "Hal=exec:touch started")
    server.kill()
    serve("gardens", port=server.port)
    with pytest.raises(ConnectionClosed, match="4409"):
        join(server.seat(1))
    assert "touch" not in Path("a.jsonl").read_text()
    assert not Path("started").exists()


def test_trouble_ends_when_the_log_is_back(serve, join):
    ana = join(serve(*MANUAL).seat(1))
    Path("a.jsonl").rename("b.jsonl")
    ana.until(lambda frame: frame["trouble"])
    assert ana.ask("move", text="spin") == "failed"
    Path("b.jsonl").rename("a.jsonl")
    ana.until(lambda frame: not frame["trouble"])
    ana.play("spin")


def test_at_the_limit_only_a_table_that_can_be_opened_again_makes_room(tmp_path, monkeypatch):
    monkeypatch.setattr("cli.web.tables.MAX_TABLES", 2)

    async def fill():
        tables = Tables(Links(tmp_path / "links"), "")

        def add(name, other="Leo"):
            match = Match.start("gardens", ["Ana", other])
            return tables.add(LiveGame(LogFile.create(tmp_path / name, match)))

        with_program, idle = add("a", "exec:true"), add("b")
        add("c").join(viewer := Viewer("1", "", "en"))
        assert await tables.open(with_program.place) is with_program
        with pytest.raises(BadInput, match="limit of 2 tables"):
            await tables.open(idle.place)
        assert viewer.has_news.is_set()

    with ThreadPoolExecutor() as thread:  # Playwright may be running a loop in this one.
        thread.submit(asyncio.run, fill()).result()


def test_a_proxys_address_is_read_as_a_browser_writes_it(run, serve):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = serve(*TABLE, "--url", "HTTPS://Games.example:443/", port=port)
    page = f"http://127.0.0.1:{port}{urlsplit(server.seat(1)).path}/log"
    assert get(page, Host="games.example", Origin="https://games.example").status == 200
    assert get(page, Host="games.example", Origin="http://games.example").status == 403
    for url in ("games.example", "http://[", "https://a:b", "https://a/b"):
        assert "write it as" in run("serve", "--port", 0, "--url", url, status=2).err


def test_viewers_share_a_drawing_only_within_a_side_and_a_language(examples, serve, join):
    server = serve("kuhn-poker", *TABLE[1:])
    seats = [join(server.seat(1)), join(server.seat(2)), join(server.links["watch"])]
    dealt = seats[0].until(lambda frame: frame["legal"])["position"]
    steps = [each.until(lambda frame: frame["position"] == dealt)["steps"][-1] for each in seats]
    assert len({str((step["panels"], step["text"])) for step in steps}) == 3
    link = serve("gardens").seat(1)
    english, spanish, again = (
        join(link, additional_headers={"Accept-Language": each}).frame["steps"][-1]["panels"]
        for each in ("en", "es", "en")
    )
    assert english == again != spanish


@pytest.mark.posix
def test_a_thinking_bot_holds_up_neither_its_table_nor_ctrl_c(serve, join):
    server = serve("ed-and-wolf", "-p", "bot:mcts,iterations=1000000", "-p", "Leo")
    leo = join(server.seat(2))
    for n in range(5):
        while leo.ask("note", text=f"Still there? {n}") == "stale-position":  # At the first draws.
            pass
    leo.until(lambda frame: len(frame["notes"]) == 5)
    server.process.send_signal(signal.SIGINT)
    server.process.communicate(timeout=10)
    assert server.process.returncode == 130


def test_the_only_person_at_a_screen_keeps_seeing_their_side(examples, serve, join):
    host = join(serve("kuhn-poker", "-p", "Ana", "-p", "bot:random").url)
    host.ask("look", seat=1)
    host.play("bet")
    assert host.until(lambda frame: frame["is_over"])["players"][0]["is_you"]


def test_a_saved_log_has_a_seats_own_notes_and_nobody_elses(examples, serve, join):
    server = serve("goofspiel", *TABLE[1:], "--option", "cards=2")
    ana, leo, host = join(server.seat(1)), join(server.seat(2)), join(server.url)
    for client in (ana, leo, host):
        client.until(lambda frame: frame["steps"][-1]["n"] == 1)
    host.ask("look", seat=1)
    for client, text in ((host, "by the host"), (leo, "by Leo"), (ana, "by Ana")):
        assert client.ask("note", text=text) is None
    assert ana.until(lambda frame: frame["notes"])["notes"] == [{"n": 1, "text": "by Ana"}]
    saved = get(server.seat(1) + "/log").text
    assert "by Ana" in saved
    assert not any(text in "".join([saved, *ana.heard]) for text in ("by Leo", "by the host"))
    assert '"note"' not in get(server.links["watch"] + "/log").text
