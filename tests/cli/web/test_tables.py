"""Nothing lost, and nobody let in."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from replays import read_log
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
        assert asked == {"asker": 2, "owner": 1, "moves": ["Ana: spin"]}
        assert leo.ask("agree") == "not-asked"
        ana.ask(answer)
        ana.until(lambda frame: not frame["question"])
        assert stands() == left


def test_a_link_does_only_what_its_role_may_and_can_be_replaced(serve, join):
    server = serve(*MANUAL)
    host, ana, watcher = join(server.url), join(server.seat(1)), join(server.links["watch"])
    for wish in ("move", "undo", "note", "resign", "hint", "rematch"):
        assert watcher.ask(wish, text="spin") == "not-allowed"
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


def test_other_sites_and_too_much_are_refused(serve, join):
    server = serve(*TABLE)
    page = server.seat(1) + "/log"
    assert "default-src 'none'" in get(page).getheader("Content-Security-Policy")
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
