"""A tournament's pages in a browser the size of a small phone."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.cli.web.events import get

TWENTY = "\n".join(f"Player {n}" for n in range(1, 21))
SOON = {"timeout": 20_000}
"""A deadline for what the next refresh brings."""


@pytest.fixture
def phone(browser):
    errors = []
    with ExitStack() as stack:

        def phone(url, **how):
            context = browser.new_context(viewport={"width": 360, "height": 640}, **how)
            page = stack.enter_context(context).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(url)
            return page

        yield phone
    assert not errors


def table(page, n):
    return page.locator("form.game").nth(n - 1)


def type_scores(form, *scores):
    form.locator("summary").click()
    for seat, score in enumerate(scores, 1):
        form.locator(f"[name=score-{seat}]").fill(str(score))


def places_of(page):
    return page.eval_on_selector_all(
        "[name=tap]", "all => all.map(e => e.getBoundingClientRect().y)"
    )


def test_saving_far_down_the_list_moves_nothing_and_loses_nothing(start, phone):
    event = start(names=TWENTY)
    page = phone(event.url)
    type_scores(table(page, 7), 12)
    type_scores(table(page, 8), 81)
    table(page, 8).get_by_role("button", name="Save").click()
    expect(table(page, 8).get_by_role("alert")).to_contain_text("there is no score for")
    table(page, 8).locator("[name=score-2]").fill("70")
    table(page, 8).locator("[name=score-2]").press("Enter")
    expect(page.locator("#said")).to_contain_text("won, 81–70")
    expect(page.locator("#bar")).to_contain_text("9 results to come")

    button = table(page, 10).locator("[name=tap]").nth(1)
    button.evaluate("e => e.scrollIntoView({block: 'center'})")
    before = places_of(page)
    button.dblclick()
    expect(page.locator("#said")).to_have_text(f"Saved. Table 10: {event.games[9].players[1]} won.")
    expect(page.locator("#bar")).to_contain_text("8 results to come")
    assert places_of(page) == before
    expect(table(page, 7).locator("[name=score-1]")).to_have_value("12")
    assert [game.table for game in event.games if game.outcome] == [8, 10]


def test_a_refresh_never_lets_a_form_replace_a_result_unseen(start, phone):
    event = start()
    page = phone(event.url)
    type_scores(table(page, 1), 81, 70)
    event.result(1, tap="draw")
    event.result(2, tap="draw")
    expect(table(page, 2)).to_contain_text("a draw", **SOON)
    table(page, 1).get_by_role("button", name="Save").click()
    expect(table(page, 1).get_by_role("alert")).to_contain_text("had not seen: a draw")
    expect(table(page, 1).locator("[name=score-1]")).to_have_value("81")

    table(page, 2).locator("[name=tap]").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Table 2 has a result: a draw")
    page.get_by_role("button", name="No, leave it").click()
    table(page, 1).get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Yes, do it").click()
    expect(page.locator("#said")).to_contain_text("81–70")
    assert [game.outcome.kind for game in event.games] == ["win", "draw"]


def test_other_pairings_do_not_slide_under_the_organisers_finger(start, phone):
    event = start()
    page = phone(event.url)
    event.do("enter", name="Zoe", again="yes")
    expect(page.locator("#changed")).to_be_visible(**SOON)
    table(page, 1).locator("[name=tap]").first.click()
    expect(table(page, 1).get_by_role("alert")).to_contain_text("void")
    page.click("#changed")
    expect(page.locator("#round")).to_contain_text("Zoe")
    assert not any(game.outcome for game in event.games)


@pytest.mark.parametrize("has_scripts", [True, False])
def test_an_evening_from_the_home_page_to_its_winner(home_page, phone, has_scripts):
    page = phone(home_page, java_script_enabled=has_scripts)

    def press(name, said=None, *, is_asked=False):
        page.get_by_role("button", name=name).first.click()
        if is_asked:
            page.get_by_role("button", name="Yes, do it").click()
        if said:
            expect(page.locator("#said")).to_contain_text(said)

    def go(name):
        page.get_by_role("link", name=name, exact=True).click()

    go("Start a tournament")
    page.get_by_label("Its title").fill("Go")
    page.get_by_label("Players, one on each line").fill("1. Ana\n2. Loe\n3. Eva")
    press("Start the tournament")
    press("Pair round 1", "Round 1 is paired")
    go("Players")
    page.get_by_label("Name of a new player").fill("Ana")
    page.get_by_label("And pair round 1 again").check()
    press("Add", is_asked=True)
    expect(page.locator("#enter").get_by_role("alert")).to_contain_text("another entrant")
    expect(page.get_by_label("Name of a new player")).to_have_value("Ana")
    page.get_by_label("Name of a new player").fill("Max")
    press("Add", "Max is entered", is_asked=True)
    go("Loe")
    page.get_by_label("New name").fill("Leo")
    press("Rename", "Loe is now called Leo")
    go("More")
    press("One fewer", "has 1 round")
    go("Seat by hand")
    page.get_by_label("Table 1, seat 1").select_option("Leo")
    page.get_by_label("Table 1, seat 2").select_option("Max")
    press("with these tables", "Round 1 is paired", is_asked=True)
    press("Leo won", "Leo won")

    other = page.locator("form.game:not(.done)")
    other.locator("summary" if has_scripts else "a.more").click()
    page.get_by_label("Score of Ana").fill("5")
    press("Save")
    expect(other.get_by_role("alert")).to_have_text("there is no score for Eva")
    page.get_by_label("Score of Eva").fill("5")
    press("Save", "a draw, 5–5")
    expect(page.locator("#bar")).to_contain_text("Leo wins the tournament!")


def test_an_entrants_page_follows_fits_and_says_when_it_is_cut_off(start, phone):
    name = "Wolfeschlegelsteinhausenbergerdorffiano"
    event = start(names=f"{name}\nLeo\nEva\nMax")
    page = phone(event.link_of(name), locale="es")
    points = page.locator("#standings .yours td").nth(2).bounding_box()
    assert points["x"] + points["width"] < 340
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("Sin conexión")
    event.finish_round()
    event.do("pair")
    page.context.set_offline(False)
    expect(page.locator("#round h2")).to_have_text("Ronda 2 de 3", **SOON)
    expect(page.locator("#lost")).to_be_hidden()


def test_names_are_tapped_in_their_finishing_order(start, phone):
    event = start(seats=4, places="5 3 2 1")
    page = phone(event.url)
    names = table(page, 1).locator("[name=tap]")
    for seat in (2, 0, 0, 3, 1, 0):  # A second tap on a name takes its place back.
        assert not event.games[0].outcome
        names.nth(seat).click()
    expect(page.locator("#said")).to_contain_text(f"1. {event.games[0].players[2]}, 2.")
    assert event.games[0].outcome.places == (4, 3, 1, 2)
    for seat in range(4):
        names.nth(seat).click()
    page.get_by_role("button", name="Yes, do it").click()
    expect(names.first).to_have_attribute("aria-pressed", "true")
    assert event.games[0].outcome.places == (1, 2, 3, 4)


@pytest.mark.parametrize(("count", "fits"), [(25, True), (60, False)])
def test_the_wall_fits_the_screen_or_turns_its_pages(start, phone, count, fits):
    event = start(seats=4, names="\n".join(f"Leinier Domínguez {n}" for n in range(count)))
    event.finish_round()
    page = phone("about:blank")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.clock.install()
    page.goto(re.search(r'href="(http[^"]*)"', get(f"{event.url}/event"))[1])
    assert page.evaluate("document.documentElement.scrollHeight") == 720
    expect(page.locator("#standings tr").first.get_by_text("SB")).to_be_in_viewport(ratio=1)
    last = page.locator("#standings .name").last
    if fits:
        expect(last).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".seats li").last).to_be_in_viewport(ratio=0.99)
    else:
        page.clock.run_for(9000)
        expect(page.locator("#standings .name").first).not_to_be_in_viewport()
