"""Opening an earlier position from the story, on a small phone, and changing the game there."""

import pytest
from playwright.sync_api import expect

from eventcore.present import narration
from replays import read_log
from tests.cli.web.table_page.taps import PEOPLE, choose, is_accessible, play, position, tap
from tests.cli.web.table_page.whole_game import PHONE
from tests.cli.web.test_tables import MANUAL, stands

TURN = ["spin", "arrow drop", "end"]
BROKEN_WORDS = r"""buttons => buttons.flatMap((button) =>
  [...button.childNodes].filter((node) => node instanceof Text).flatMap((text) =>
    [...text.data.matchAll(/\S+/g)].filter(({ 0: word, index }) => {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const pieces = range.getClientRects();
      return pieces.length > 1 || pieces[0].width > button.clientWidth;
    }).map(([word]) => word)))"""


@pytest.fixture
def server(run, serve):
    run("new", "gardens", "a.jsonl", *PEOPLE[:4], *MANUAL[-2:])
    run("move", "a.jsonl", *TURN * 4)
    return serve("a.jsonl")


def go_to(page, n):
    page.tap("#read")
    page.locator("#story details", has=page.locator(f"[data-n='{n}']")).locator("summary").tap()
    page.tap(f"#story [data-n='{n}']")
    expect(page.locator("#when")).to_contain_text(f" {n} ")


def require_all_buttons_in_view(page):
    for button in page.locator("#dock button:visible").all():
        expect(button).to_be_in_viewport(ratio=1)
    assert page.evaluate("dock.scrollHeight <= dock.clientHeight + 1")
    assert page.locator("button:visible").evaluate_all(BROKEN_WORDS) == []


def test_a_spin_three_turns_ago_is_amended_once_the_other_has_seen_it_and_agreed(server, sit):
    ana, leo = (sit(server.seat(seat), PHONE, locale="es") for seat in (1, 2))
    go_to(ana, 2)
    require_all_buttons_in_view(ana)
    assert is_accessible(ana)
    ana.tap("#amend")
    tap(ana, ".target[data-moves='arrow footprints red']")
    expect(ana.locator("#news")).to_contain_text("Leo tiene que aceptarlo")
    ana.tap("#amend-it")
    leo.tap("#show-it")
    expect(leo.locator("#panels .star").first).to_be_visible()
    expect(leo.locator("#panels .cross").first).to_be_visible()
    require_all_buttons_in_view(leo)
    assert stands() == TURN * 4
    leo.tap("#agree")
    for page in (ana, leo):
        expect(page.locator("#notice")).to_contain_text("Ana corrigió")
        expect(page.locator("#then")).to_be_hidden()
    assert stands() == ["spin", "arrow footprints red", "end", *TURN * 3]


def test_a_long_request_is_read_whole(server, sit, join):
    leo = sit(server.seat(2), PHONE, locale="es")
    assert join(server.seat(1)).ask("amend", n=2, text="arrow cloud\ncloud nw") is None
    expect(leo.locator("#would-go")).to_contain_text("noroeste")
    leo.tap("#show-it")
    expect(leo.locator("#when")).to_be_visible()
    assert leo.locator("#would-go").evaluate("list => list.scrollHeight <= list.clientHeight + 1")
    expect(leo.locator("#would-go")).to_contain_text("Hace 4 turnos (Ana)")
    require_all_buttons_in_view(leo)


def test_an_earlier_position_takes_a_note_and_an_undo(server, sit):
    host = sit(server.url, PHONE)
    go_to(host, 5)
    place = host.locator("#back").bounding_box()
    host.tap("#back")
    expect(host.locator("#when")).to_have_text("Move 4 of 12")
    assert host.locator("#back").bounding_box() == place
    host.tap("#note-there")
    host.fill("#note-text", "Rain")
    host.get_by_text("Save the note").tap()
    expect(host.locator("#story .remark")).to_have_text("Rain")
    assert [*narration.remarks(read_log("a.jsonl"))] == [4]
    play(host, "#undo-to")
    assert stands() == [*TURN, "spin"]


def test_a_move_that_cannot_be_amended_says_why(serve, sit):
    host = sit(serve("gardens", *PEOPLE, "--seed", 7).url, PHONE)
    play(host, ".target")
    go_to(host, 2)
    host.tap("#amend", force=True)
    expect(host.locator("#notice")).to_contain_text("a draw that was typed in")
    require_all_buttons_in_view(host)


def test_a_note_stays_with_the_position_at_which_it_was_begun(server, sit):
    ana, leo = (sit(server.seat(seat), PHONE) for seat in (1, 2))
    choose(leo, "#note")
    leo.fill("#note-text", "Rain")
    play(ana, ".target")
    expect(leo.locator("body")).to_have_attribute("data-position", position(ana))
    leo.get_by_text("Save the note").tap()
    expect(leo.locator("#story .remark")).to_have_text("Rain")
    assert [*narration.remarks(read_log("a.jsonl"))] == [12]


def test_a_shared_screen_keeps_nothing_of_a_side_that_it_hides(examples, serve, sit):
    host = sit(serve("kuhn-poker", *PEOPLE[:4], "--seed", 3).url, PHONE)
    story, draft = host.locator("#story"), host.locator("#note-text")
    host.tap("#looks .primary")
    expect(story).to_contain_text("Ana is dealt Q.")
    choose(host, "#note")
    draft.fill("I hold the queen")
    host.keyboard.press("Escape")
    host.tap("#hint")
    expect(host.locator("#notice")).to_contain_text("1.")
    host.evaluate("dispatchEvent(new Event('online'))")  # A new connection shows nobody's side.
    expect(host.locator("#looks .primary")).to_be_visible()
    assert "dealt Q" not in host.text_content("body")
    assert host.text_content("#notice") == ""
    choose(host, "#note")
    assert draft.input_value() == ""
    host.keyboard.press("Escape")
    host.tap("#looks .primary")
    expect(story).to_contain_text("Ana is dealt Q.")
    choose(host, "#note")
    assert draft.input_value() == "I hold the queen"
