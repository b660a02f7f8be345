"""A whole game of each, on a small phone with tips on."""

import pytest
from playwright.sync_api import expect

from eventcore.present import narration
from tests.cli.web.table_page.taps import is_accessible
from tests.cli.web.table_page.whole_game import PHONE, play_a_whole_game
from tests.cli.web.test_tables import get


@pytest.mark.parametrize(("game", "locale"), [("gardens", "en"), ("ed-and-wolf", "es")])
def test_every_legal_move_is_in_reach_at_every_move(serve, sit, game, locale):
    server = serve(game, "--log", "a.jsonl", "-p", "Ana", "-p", "Hal=bot:random", "--seed", 3)
    ana = sit(server.seat(1), PHONE, locale=locale)
    assert is_accessible(ana)
    assert get(server.seat(1) + "/replay").status == get(server.seat(1) + "/review").status == 403
    history = play_a_whole_game(
        "a.jsonl", lambda script: ana.evaluate(f"async () => {{ {script} }}"), ana.touchscreen.tap
    )
    assert len(history.moves) > 40
    watcher = sit(server.links["watch"], color_scheme="dark", locale="en")
    assert is_accessible(watcher)
    expect(watcher.locator("#standing")).to_have_text(
        narration.standing(history, len(history.moves))
    )
    expect(watcher.locator(".winner")).to_have_count(len(history.result.winners))
    for each in ("#standing", "#rematch", "#review", "#replay"):
        expect(ana.locator(each)).to_be_in_viewport(ratio=1)
    ana.tap("#replay")
    ana.wait_for_url("**/replay")
    ana.keyboard.press("End")
    expect(ana.locator("#number")).to_have_text(str(len(history.moves)))
