import io
import logging
import os
import shutil
import signal
import sys
from contextvars import copy_context
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

import jinja2
import pytest
from hypothesis import HealthCheck, settings

from cli.main import main
from cli.terminal.preferences import PACKAGES
from eventcore.play.registry import BOTS, GAMES

ROOT = Path(__file__).parent.parent
CACHE_VARIABLES = ["XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# A shell starts a background job deaf to Ctrl-C, and the programs that we interrupt would be too.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Without bytecode, each of the hundreds of processes that we start would compile the project anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# The tests keep every core busy, so a library's threads would only wait for one another.
# DuckDB counts cores by Slurm's variable. The manual's commands still run with all of them.
THREAD_VARIABLES = ["OPENBLAS_NUM_THREADS", "SLURM_CPUS_ON_NODE"]
os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("it needs a POSIX system")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True, scope="session")
def _compiled_templates(tmp_path_factory):
    """Compiling its templates is a third of a small report, and need be done only once."""
    cache = jinja2.FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2, "Environment", partial(jinja2.Environment, bytecode_cache=cache))
        yield


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """Apart from the tests' folders, since pytest lists all of those to number a new one."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def _own_home(homes, tmp_path_factory, monkeypatch):
    """No test sees the user's games, cache or language."""
    monkeypatch.setenv("EVENTCORE_HOME", mkdtemp(dir=homes))
    for name in CACHE_VARIABLES:
        monkeypatch.setenv(name, str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("EVENTCORE_LANG", "en")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # For the tests that run pytest.
    for name in ("FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs `eventcore` in this process, in an empty folder, and checks the exit status."""
    monkeypatch.chdir(tmp_path)
    for package in PACKAGES:  # A command gives them a handler.
        monkeypatch.setattr(logging.getLogger(package), "handlers", [])

    def run(*arguments, typed="", status=0):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as stopped:
            copy_context().run(main, [str(each) for each in arguments])
        outcome = Outcome(stopped.value.code, *capsys.readouterr())
        assert status in (None, outcome.status), outcome.out + outcome.err
        return outcome

    return run


@pytest.fixture
def install(tmp_path_factory, monkeypatch):
    """Installs plug-ins for one test, as pip would: `install("games", name="module:Class")`."""

    def install(group, **entry_points):
        site = tmp_path_factory.mktemp("site")
        (info := site / f"{site.name}-1.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {site.name}\nVersion: 1\n")
        lines = [f"{name} = {target}" for name, target in entry_points.items()]
        (info / "entry_points.txt").write_text("\n".join([f"[eventcore.{group}]", *lines]))
        monkeypatch.syspath_prepend(site)
        for registry in (GAMES, BOTS):
            monkeypatch.setattr(registry, "_loaded", {})

    return install


@pytest.fixture
def examples(install, monkeypatch):
    """The example games, installed for this test and for the processes that it starts."""
    classes = {
        "tic-tac-toe": "TicTacToe",
        "kuhn-poker": "KuhnPoker",
        "goofspiel": "Goofspiel",
        "pig": "Pig",
        "hearts": "Hearts",
    }
    install("games", **{name: f"{name.replace('-', '_')}:{each}" for name, each in classes.items()})
    folders = [sys.path[0], *(str(ROOT / "examples" / name) for name in classes)]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(folders), prepend=os.pathsep)


@pytest.fixture(scope="session")
def eventcore():
    """The start of a command line, for tests that need a process of its own."""
    return [sys.executable, "-P", "-m", "cli"]


@pytest.fixture(scope="module")
def browser():
    """It closes with each module, as its event loop would stop a later test from serving."""
    from playwright.sync_api import sync_playwright

    # The shell has no window to draw, and opens a page with less than half the work.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if not program and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def visit(browser):
    """Opens a file offline. The test fails if the page has an error or asks for another file."""
    context, faults = browser.new_context(offline=True), []

    def visit(path, width=1100):
        page, address = context.new_page(), path.absolute().as_uri()
        page.set_viewport_size({"width": width, "height": 740})
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
        page.goto(address)
        return page

    yield visit
    context.close()
    assert not faults
