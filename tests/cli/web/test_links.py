"""A link leads to one game, and once it has ended it works nowhere."""

import json
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest
from websockets.exceptions import ConnectionClosed

from cli import saved
from cli.web.links import Links
from eventcore import BadInput
from tests.cli.web.events import Event, fetch

MANUAL = ["gardens", "-p", "Ana", "-p", "Leo", "--chance", "manual"]


def delete_the_file_of(link):
    key = link.rpartition("/")[2]
    (file,) = (f for f in (saved.data_folder() / "links").glob("*.json") if key in f.read_text())
    file.unlink()


def test_an_open_page_does_not_follow_its_path_to_another_game(run, serve, join):
    server = serve(*MANUAL, "--log", "a.jsonl")
    ana = join(server.seat(1))
    run("new", "gardens", "b.jsonl", "-p", "bot:random", "-p", "Eva")
    other = Path("b.jsonl").replace("a.jsonl").read_bytes()
    assert ana.ask("note", text="Whose game is this?") == "failed"
    ana.until(lambda frame: frame["trouble"])
    assert fetch(server.seat(1) + "/log")[0] == 409
    assert "Eva" not in "".join(ana.heard)
    assert Path("a.jsonl").read_bytes() == other


def test_pages_follow_a_log_that_was_put_back(serve, join):
    ana = join(serve(*MANUAL, "--log", "a.jsonl").seat(1))
    ana.play("spin")
    shutil.copy("a.jsonl", "copy.jsonl")
    position = ana.frame["position"]
    ana.play("arrow cloud")
    Path("copy.jsonl").replace("a.jsonl")
    ana.until(lambda frame: frame["position"] == position)
    ana.play("arrow cloud")


def test_two_servers_agree_on_a_replaced_link_and_on_a_rematch(serve, join):
    first = serve(*MANUAL, "--log", "a.jsonl")
    second = serve("a.jsonl")
    host, ana, leo = join(first.url), join(second.seat(1)), join(second.seat(2))
    host.ask("replace-link", text="1")
    assert fetch(second.seat(1))[0] == 404
    with pytest.raises(ConnectionClosed, match="4404"):
        ana.until(lambda frame: False)
    host.ask("resign")
    host.ask("rematch")
    with pytest.raises(ConnectionClosed, match="1012"):
        leo.until(lambda frame: False)
    assert not join(second.seat(2)).frame["is_over"]


def test_one_server_does_not_save_again_a_key_that_another_replaced(tmp_path):
    first, second = Links(tmp_path), Links(tmp_path)
    ours, theirs = (each.place("table", Path("a"), ["1", "2"]) for each in (first, second))
    old = dict(ours.keys)
    assert theirs.keys == old
    first.replace(ours, "1")
    second.replace(theirs, "2")
    for links in (first, second, Links(tmp_path)):
        assert [links.find(key, "table") for key in old.values()] == [None, None]
        assert links.at("table", Path("a")).keys == theirs.keys


def test_links_end_with_the_link_that_led_to_them(serve):
    home = serve().url
    event = Event.start(home, game="gardens")
    event.do("pair")
    ana, door = event.link_of("Ana"), "/games/round-001-table-01"
    tables = [fetch(event.url + door)[1], fetch(f"{ana}/games/next")[1]]
    assert all("/table/" in each for each in tables)
    delete_the_file_of(event.url)
    assert {fetch(each)[0] for each in (event.url, ana, *tables)} == {404}
    organiser = fetch(f"{home}/events/{event.path.name}")[1]
    game = fetch(home, {"game": "gardens", "who-1": "person", "who-2": "person"})[1]
    again = [organiser, fetch(organiser + door)[1], game]
    assert [fetch(each)[0] for each in (*again, *tables)] == [200, 200, 200, 404, 404]
    delete_the_file_of(home)
    assert {fetch(each)[0] for each in again} == {404}


def test_a_releases_links_work_except_at_a_tournaments_tables(tmp_path):
    (tmp_path / "cup").mkdir()
    (tmp_path / "cup/tournament.json").touch()
    places = {
        "home": ("home", "data"),
        "game": ("table", "a.jsonl"),
        "kept": ("tournament", "data/events/night"),
        "cup": ("tournament", "cup"),
        "round": ("table", "cup/round-001/table-01.jsonl"),
    }
    for id, (kind, path) in places.items():
        place = {"id": id, "kind": kind, "path": str(tmp_path / path), "keys": {"host": id}}
        (tmp_path / f"{id}.json").write_text(json.dumps(place))

    def working():
        return [id for id in places if id in Links(tmp_path).working()]

    assert working() == ["home", "game", "kept", "cup"]
    (tmp_path / "home.json").unlink()
    assert working() == ["cup"]


def test_a_key_that_cannot_be_saved_replaces_nothing(tmp_path, monkeypatch):
    links = Links(tmp_path / "links")
    place = links.place("table", tmp_path / "a.jsonl", ["1"])
    key = place.keys["1"]
    monkeypatch.setattr("cli.web.links.replace_file", Mock(side_effect=OSError))
    with pytest.raises(BadInput):
        links.replace(place, "1")
    assert (place.keys, links.find(key, "table")) == ({"1": key}, (place, "1"))
