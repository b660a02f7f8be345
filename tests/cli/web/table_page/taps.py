"""What a player does on the page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.cli.web.test_tables import TABLE

PEOPLE = TABLE[1:]
TABLET = {"width": 1024, "height": 740}
NASTY = "<img src=x onerror=alert(1)>"
OFFERED = ".target:visible, #moves button"


def position(page):
    return page.get_attribute("body", "data-position")


def tap(page, selector):
    page.locator(selector).first.tap()


def play(page, selector):
    before = position(page)
    tap(page, selector)
    expect(page.locator("body")).not_to_have_attribute("data-position", before)


def choose(page, selector):
    """From the menu, which opens only once the page's scripts have run."""
    page.wait_for_selector("#panels > *")
    page.tap("#more")
    page.tap(selector)


def is_accessible(page):
    found = [
        (each["id"], node["html"])
        for each in Axe().run(page).response["violations"]
        for node in each["nodes"]
        # axe does not see the paper under a picture's words, and takes the page's colour for it.
        if not (each["id"] == "color-contrast" and node["html"].startswith("<text"))
    ]
    assert found == []
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
