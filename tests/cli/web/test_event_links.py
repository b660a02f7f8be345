"""A link stays with one entrant of one tournament, and a page says when it is out of date."""

import json
import re
import shutil

import pytest

from analytics.tournament import requests
from analytics.tournament.runner import Runner
from cli import saved
from tests.cli.web.events import Event, fetch, get, text_of
from tests.conftest import ROOT
from tests.waiting import wait_until

FIVE = "Ana\nLeo\nEva\nMax\nPau"


def test_a_link_does_not_pass_to_whoever_takes_the_name(start):
    event = start(names=FIVE, is_paired=False)
    taken_out, leo = event.link_of("Max"), event.link_of("Leo")
    event.do("take-out", name="Max")
    event.do("rename", name="Leo", to="Max")
    event.do("pair")
    assert (fetch(taken_out)[0], event.link_of("Max")) == (404, leo)
    fetch(f"{event.url}/links", {"replace": leo.rpartition("/")[2]})
    assert (fetch(leo)[0], fetch(event.link_of("Max"))[0]) == (404, 200)


@pytest.mark.parametrize("name", ["Max", "Maxi"])
def test_a_link_ends_though_the_server_never_saw_its_player_gone(start, name):
    event = start(names=FIVE, is_paired=False)
    link, runner = event.link_of("Max"), Runner(event.folder)
    for request in [requests.Rename("Max", name)] * (name != "Max") + [requests.TakeOut(name)]:
        runner.grant(request)
    runner.grant(requests.Enter(name))
    wait_until(lambda: fetch(link)[0] == 404)
    assert name in event.news_for(name)


def test_a_new_event_in_a_deleted_ones_folder_has_nothing_of_it(start):
    old = start(name="Twice")
    ana = old.link_of("Ana")
    old.finish_round()
    shutil.rmtree(old.path)
    assert fetch(old.url)[0] == 404
    new = start(name="Twice", is_paired=False)
    assert new.path == old.path
    assert (fetch(old.url)[0], fetch(ana)[0]) == (404, 404)
    assert "Round 1 is not paired yet" in get(new.url)


def test_links_that_the_last_release_stored_work_and_are_replaced_together(serve, tmp_path):
    folder = shutil.copytree(ROOT / "tests/golden/release-2/tournaments/league", tmp_path / "old")
    name = json.loads((folder / "tournament.json").read_text())["settings"]["entrants"][0]
    name = name["player"]["name"]
    keys = {"host": "h", "watch": "w", f"={name}": "first", "=Other": "second"}
    place = {"id": "1", "kind": "tournament", "path": str(folder.resolve()), "keys": keys}
    (links := saved.data_folder() / "links").mkdir(parents=True)
    (links / "1.json").write_text(json.dumps(place | {"game": ""}))
    event = Event(serve(folder).url)
    event.do("rename", name=name, to="Other")
    both = [event.url.removesuffix("h") + key for key in ("first", "second")]
    assert [fetch(link)[0] for link in both] == [200, 200]
    fetch(f"{event.url}/links", {"replace": event.link_of("Other").rpartition("/")[2]})
    assert [fetch(link)[0] for link in both] == [404, 404]


def test_an_unreadable_log_is_told_of_until_it_is_mended(start, home_page):
    event = start()
    ana, (first, second) = event.link_of("Ana"), event.games
    edition = {"If-None-Match": re.search('data-edition=(".*?")', get(ana))[1]}
    sound = (log := event.path / first.name).read_bytes()
    log.write_text("junk\n")
    wait_until(lambda: fetch(ana, **edition)[0] == 200)
    assert "out of date" in text_of(get(ana), "trouble")
    assert str(event.path) not in get(ana)
    assert first.name in text_of(get(event.url), "trouble")
    assert first.name in text_of(get(home_page), "damaged")
    code = second.name.removesuffix(".jsonl").replace("/", "-")
    assert "do not show it yet" in event.do("result", game=code, seen=second.stamp, tap=1)
    log.write_bytes(sound)
    wait_until(lambda: 'id="trouble"' not in get(ana))
    assert "1 result to come" in get(event.url)
