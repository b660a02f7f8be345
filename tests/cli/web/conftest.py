import json
import subprocess
from contextlib import ExitStack

import pytest
from websockets.sync.client import connect

from tests.cli.web.events import Event
from tests.conftest import CACHE_VARIABLES


class Server:
    """`eventcore serve` in a process of its own, on a free port of the loopback address."""

    def __init__(self, command, port):
        self.process = subprocess.Popen(
            [*map(str, command), "--port", str(port), "--json"], stdout=subprocess.PIPE
        )
        self.links = json.loads(self.process.stdout.readline())
        self.url = self.links["url"]
        self.port = port or int(self.url.split("/")[2].split(":")[1])

    def seat(self, number):
        return next(each["url"] for each in self.links["seats"] if each["seat"] == number)

    def kill(self):
        self.process.kill()
        self.process.communicate()


class Client:
    """What a page does, without the page. `heard` is every text that it was sent."""

    def __init__(self, socket):
        self.socket = socket
        self.heard = []
        self.frame = None
        self.until(lambda frame: True)

    def hear(self):
        self.heard.append(self.socket.recv(timeout=30))
        message = json.loads(self.heard[-1])
        if message["type"] == "frame":
            self.frame = message
        return message

    def until(self, holds):
        while not (self.frame and holds(self.frame)):
            self.hear()
        return self.frame

    def send(self, do, **more):
        self.socket.send(json.dumps({"do": do, "position": self.frame["position"], **more}))

    def answer(self):
        while (message := self.hear())["type"] == "frame":
            pass
        return message

    def ask(self, do, **more):
        """The rule that refuses a request, or None."""
        self.send(do, **more)
        return self.answer().get("rule")

    def play(self, move):
        self.until(lambda frame: move in [each["move"] for each in frame["legal"]])
        before = self.frame["position"]
        assert self.ask("move", text=move) is None
        self.until(lambda frame: frame["position"] != before)


@pytest.fixture
def serve(eventcore, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:

        def serve(*arguments, port=0):
            server = Server([*eventcore, "serve", *arguments], port)
            stack.callback(lambda: server.process.poll() is None and server.kill())
            return server

        yield serve


@pytest.fixture(scope="session")
def home_page(eventcore, tmp_path_factory):
    """One server for many tests, each of which starts an event of its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EVENTCORE_HOME", str(tmp_path_factory.mktemp("events")))
        for name in CACHE_VARIABLES:
            patch.setenv(name, str(tmp_path_factory.getbasetemp() / "cache"))
        server = Server([*eventcore, "serve", "--lang", "en"], 0)
    yield server.url
    server.kill()


@pytest.fixture
def start(home_page):
    def start(*, is_paired=True, **form):
        event = Event.start(home_page, **form)
        if is_paired:
            event.do("pair")
        return event

    return start


@pytest.fixture
def join():
    with ExitStack() as stack:

        def join(link, **how):
            address = link.replace("http", "ws", 1) + "/socket"
            return Client(stack.enter_context(connect(address, proxy=None, **how)))

        yield join
