from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.cli.web.table_page.taps import TABLET

TAP_CLOCK = """
let now = 0;
window.betweenTaps = 1000;
Object.defineProperty(Event.prototype, "timeStamp", {
  configurable: true,
  get: () => (now += window.betweenTaps),
});
"""
"""The page takes each tap to come a second after the last, however quick or slow the machine is."""

expect.set_options(timeout=20_000)


@pytest.fixture
def sit(browser):
    """Each page is a browser of its own. An error, or a breach of the policy, fails the test."""
    faults = []
    with ExitStack() as stack:

        def sit(link, size=TABLET, motion="reduce", ready="#panels > *", **how):
            context = browser.new_context(
                viewport=size, has_touch=True, reduced_motion=motion, **how
            )
            page = stack.enter_context(context).new_page()
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", lambda message: faults.append(message.text))
            page.add_init_script(TAP_CLOCK)
            page.goto(link)
            page.wait_for_selector(ready)
            return page

        yield sit
    assert [each for each in faults if "WebSocket" not in each and "404" not in each] == []
