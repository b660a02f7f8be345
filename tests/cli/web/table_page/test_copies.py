"""Trying a review's better move, which opens a copy of the game at a table of its own."""

from playwright.sync_api import expect

from tests.cli.web.table_page.taps import is_accessible, play, position
from tests.cli.web.table_page.test_the_past import require_all_buttons_in_view
from tests.cli.web.table_page.whole_game import PHONE


def test_nobody_is_moved_to_a_copy_unasked_and_each_can_come_back(examples, run, serve, sit):
    run("new", "tic-tac-toe", "a.jsonl", "-p", "Ana", "-p", "Leo")
    run("move", "a.jsonl", "a1", "a2", "b1", "b2", "c3", "c2")
    server = serve("a.jsonl")
    ana, leo = (sit(server.seat(seat), PHONE) for seat in (1, 2))
    finished = position(leo)
    ana.tap("#review")
    ana.locator(".try").first.tap()
    expect(leo.locator("#copies")).to_contain_text("Ana has begun a copy", timeout=8000)
    assert position(leo) == finished
    require_all_buttons_in_view(leo)
    assert is_accessible(leo)
    leo.tap("#copies a")
    for page in (ana, leo):
        expect(page.locator("#copy")).to_contain_text("This is a copy")
        expect(page.locator("#notice")).to_contain_text("'mark c1' in place of 'mark c3'")
        require_all_buttons_in_view(page)
    ana.go_back()
    expect(ana.locator(".try").first).to_be_visible()
    leo.tap("#copy a")
    expect(leo.locator("body")).to_have_attribute("data-position", finished)
    play(leo, "#rematch")
    expect(leo.locator("#copies")).to_be_hidden()
