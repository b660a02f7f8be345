"""Runs the table's main test in WebKit and Firefox: a whole game of each, on a small phone.

apt-get install webkit2gtk-driver firefox-esr xvfb xauth
micromamba create --prefix /tmp/gecko --channel conda-forge geckodriver=0.37.1
.venv/bin/pip install --target /tmp/selenium --requirement requirements/browsers.txt
export PATH=/tmp/gecko/bin:$PATH PYTHONPATH=/tmp/selenium:.
xvfb-run --server-args="-screen 0 1600x1600x24" .venv/bin/python scripts/check_browsers.py

It exits with 1 if a game fails. `--pictures FOLDER` keeps a screenshot of every tap.
"""

import argparse
import os
import shutil
import sys
import traceback
from collections.abc import Callable
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.remote.webdriver import WebDriver

from tests.cli.web.conftest import Server
from tests.cli.web.table_page.whole_game import PHONE, play_a_whole_game
from tests.waiting import wait_until

GAMES: Final = {"gardens": "en", "ed-and-wolf": "es"}
ZOOM: Final = 2
"""WebKit's window cannot be as narrow as a phone, so it is larger and its page is magnified."""


def program(*names: str) -> str:
    return next(filter(None, map(shutil.which, names)), None) or sys.exit(
        f"{names[0]} is not installed. The top of this script says how to get it."
    )


def webkit() -> WebDriver:
    zoomed = os.environ | {"GDK_DPI_SCALE": str(ZOOM)}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=zoomed)
    return webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service)


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program("firefox-esr", "firefox"), True
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


BROWSERS: Final[dict[str, Callable[[], WebDriver]]] = {"webkit": webkit, "firefox": firefox}


def make_a_phone_of(browser: WebDriver) -> None:
    if browser.name == "firefox":  # Its window cannot be so narrow.
        browser.browsing_context.set_viewport(browser.current_window_handle, PHONE)
        return
    toolbar = browser.execute_script(f"return outerHeight - {ZOOM} * innerHeight")
    browser.set_window_size(ZOOM * PHONE["width"], ZOOM * PHONE["height"] + toolbar)
    wait_until(lambda: browser.execute_script("return innerWidth") == PHONE["width"])


def play(browser: WebDriver, game: str, folder: Path, pictures: Path | None) -> int:
    taps, log = count(), folder / f"{browser.name}-{game}.jsonl"
    zoom = 1 if browser.name == "firefox" else ZOOM

    def run(script: str) -> Any:
        return browser.execute_script(f"return (async () => {{ {script} }})()")

    def tap(x: int, y: int) -> None:
        if pictures:
            browser.save_screenshot(pictures / f"{log.stem}-{next(taps):03}.png")
        actions = ActionBuilder(browser, duration=0)
        actions.pointer_action.move_to_location(zoom * x, zoom * y).click()
        actions.perform()

    command = [Path(sys.executable).with_name("eventcore"), "serve", game, "--log", log]
    server = Server([*command, "-p", "Ana", "-p", "Hal=bot:random", "--seed", 3], 0)
    try:
        browser.get(f"{server.seat(1)}?lang={GAMES[game]}")
        make_a_phone_of(browser)
        return len(play_a_whole_game(log, run, tap).moves)
    finally:
        server.kill()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--only", choices=BROWSERS)
    parser.add_argument("--pictures", type=Path, metavar="FOLDER")
    asked, has_failed = parser.parse_args(), False
    if asked.pictures:
        asked.pictures.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        os.environ["EVENTCORE_HOME"] = folder
        for name in [asked.only] if asked.only else BROWSERS:
            with BROWSERS[name]() as browser:
                for game in GAMES:
                    try:
                        outcome = f"{play(browser, game, Path(folder), asked.pictures)} moves"
                    except (AssertionError, WebDriverException):
                        has_failed, outcome = True, f"FAILED\n{traceback.format_exc()}"
                    print(f"{name} {browser.caps['browserVersion']}, {game}: {outcome}", flush=True)
    return has_failed


if __name__ == "__main__":
    sys.exit(main())
