"""`play` and `replay` at a real pseudo-terminal of 80 by 24."""

import io
import os
import re

import pexpect
import pyte
import pytest

from replays import read_log
from tests.logs import GOLDEN, texts

pytestmark = pytest.mark.posix

UP, LEFT, RIGHT, END = "\x1b[A", "\x1b[D", "\x1b[C", "\x1b[F"


class Terminal:
    def __init__(self, command, **variables):
        settings = {"TERM": "xterm", "LANG": "C.UTF-8", "PROMPT_TOOLKIT_NO_CPR": "1", **variables}
        program, *arguments = map(str, command)
        self.child = pexpect.spawn(
            program, arguments, env=os.environ | settings, dimensions=(24, 80)
        )
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)

    def press(self, keys, until):
        """Types, waits for a text to appear, and returns the screen."""
        self.child.send(keys)
        has_appeared = until in self.shown()
        while not has_appeared:
            # A line at a time, since what is read at once may scroll the text away again.
            for line in self.child.read_nonblocking(65536, timeout=30).splitlines(keepends=True):
                self.stream.feed(line)
                has_appeared = has_appeared or until in self.shown()
        return self.shown()

    def shown(self):
        return "\n".join(self.screen.display)

    def choose(self, key, until):
        """Answers a review. A key that comes before the terminal is made raw is thrown away."""
        self.press("", "key to leave")
        assert self.child.waitnoecho(timeout=30)
        return self.press(key, until)

    def colours(self):
        return {cell.fg for row in self.screen.buffer.values() for cell in row.values()}


@pytest.fixture
def terminal(eventcore):
    opened = []

    def terminal(*arguments, **variables):
        opened.append(Terminal([*eventcore, *arguments], **variables))
        return opened[-1]

    yield terminal
    for each in opened:
        each.child.close(force=True)


def test_leaving_a_finished_game_offers_its_review(terminal, tmp_path):
    game = terminal("play", "gardens", "-p", "Ana", "-p", "Leo", "--log", tmp_path / "a.jsonl")
    for keys, until in [("", "Ana>"), ("resign\r", "Type yes"), ("yes\r", "rematch")]:
        game.press(keys, until)
    assert "won and lost: eventcore review" in game.press("quit\r", "eventcore review")


def test_playing_with_completion_undo_and_a_refusal(terminal, tmp_path):
    log = tmp_path / "a.jsonl"
    game = terminal("play", "gardens", "-p", "Ana", "-p", "Leo", "--seed", 7, "--log", log)
    game.press("", " 1 spin")
    assert len(game.colours()) > 4
    game.press("sow\r", "You can't sow")
    game.press("sp\t", "Ana> spin")
    game.press("\r", "Leo>")
    assert [move.how for move in read_log(log).moves] == ["typed", "seeded", "automatic"]
    game.press(LEFT, "Move 2 of 3")
    game.press("\x1b", "Leo>")
    game.press("undo\r", "Took back")
    game.child.logfile_read = raw = io.BytesIO()
    game.press("\x03", "To go on: eventcore play")
    assert re.search(rb"\x1b\[\?1049l.*The game is saved", raw.getvalue(), re.DOTALL)
    assert texts(read_log(log)) == []


@pytest.mark.parametrize(
    ("flags", "variables"), [(["--plain"], {}), ([], {"EVENTCORE_PLAIN": "1"}), (["--ascii"], {})]
)
def test_the_dialogue_only_adds_lines(terminal, flags, variables):
    game = terminal("play", "gardens", "-p", "Ana", "-p", "Leo", "--seed", 7, *flags, **variables)
    game.child.logfile_read = raw = io.BytesIO()
    game.press("", "Ana>")
    game.press("spin\r", "Leo>")
    assert b"Ana spins." in raw.getvalue()
    assert b"\x1b[?1049h" not in raw.getvalue()
    assert flags == ["--ascii"] or not re.search(rb"\x1b\[[\d;?]*[^m\d;?]", raw.getvalue())


@pytest.mark.parametrize("kind", ["xterm", "dumb"])
def test_an_open_prompt_tells_what_another_command_played(terminal, run, kind):
    run("new", "gardens", "a.jsonl", "-p", "Ana", "-p", "Leo", "--seed", 7)
    game = terminal("play", "a.jsonl", TERM=kind)
    game.press("", "Ana>")
    run("move", "a.jsonl", "spin", "end")
    game.press("", "Leo>")
    assert len(read_log("a.jsonl").moves) == 3


def test_the_dialogue_and_its_past_are_cleared_while_the_keyboard_changes_hands(examples, terminal):
    game = terminal("play", "goofspiel", "-p", "Ana", "-p", "Leo", "--pace", 0, "--ascii")
    game.press("", "Ana, press Enter")
    game.press("\r", "Ana>")
    game.child.logfile_read = raw = io.BytesIO()
    assert "[?]" in game.press("bid 12\r", "Leo, press Enter")
    game.press("\r", "Leo>")
    game.press(UP + "hi", "Leo> hi")
    since_cleared = raw.getvalue().rpartition(b"\x1b[3J")
    assert since_cleared[1]
    assert not re.search(rb"bids 12|\[12\]|> \S*bid 12", since_cleared[2])


@pytest.fixture
def thrown_away(examples, run):
    """In a.jsonl, Ana misses a win at move 5, and loses."""
    run("new", "tic-tac-toe", "a.jsonl", "-p", "Ana", "-p", "Leo")
    run("move", "a.jsonl", "a1", "a2", "b1", "b2", "c3", "c2")


def test_a_review_shows_a_decision_and_then_tries_the_better_move(thrown_away, terminal, run):
    screen = terminal("review", "a.jsonl")
    assert re.search(r"\[1\] +5 Ana: mark c3", screen.press("", until="any other key"))
    assert "Better: mark c1: wins the game" in screen.choose("1", until="Press Enter to try")
    assert "5 (Ana) is 'mark c1' in place of 'mark c3'" in screen.choose("\r", until="start again")
    screen.press("", until="Ana wins")
    assert "Leo wins" in run("show", "a.jsonl").out


def test_bots_wait_until_the_move_that_is_tried_has_been_seen(thrown_away, terminal, run):
    run("fork", "a.jsonl", "b.jsonl", "-p", "bot:random", "-p", "bot:random")
    screen = terminal("review", "b.jsonl")
    screen.choose("2", until="Press Enter to try")
    assert "in place of" in screen.choose("\r", until="Press Enter to let the game go on")


def test_a_hint_and_the_tile_to_turn_are_seen_together(terminal, run):
    run("new", "ed-and-wolf", "a.jsonl", "-p", "Ana", "-p", "Leo", "--chance", "manual")
    plants = ["plant poppy", "plant moonflower", "plant thyme"]
    run("move", "a.jsonl", *plants, "explore", "tile thicket")
    game = terminal("play", "a.jsonl", "--lang", "es")
    game.press("", "Ana>")
    assert re.search(r"\b0 .* 90 .* 180 .* 270 ", game.press("pista\r", "%)"))


def test_a_try_against_an_external_bot_says_how_to_go_on(thrown_away, terminal, run):
    run("fork", "a.jsonl", "b.jsonl", "-p", "Ana", "-p", "Hal=exec:hal")
    screen = terminal("review", "b.jsonl")
    screen.choose("2", until="Press Enter to try")
    assert "To go on: eventcore play" in screen.choose("\r", until="exec:COMMAND")


def test_no_color_is_honoured(terminal):
    game = terminal("play", "ed-and-wolf", "--pace", 0, NO_COLOR="1")
    game.press("", "Player 1>")
    assert game.colours() == {"default"}


def test_the_replay_steps_jumps_and_autoplays(terminal):
    viewer = terminal("replay", GOLDEN / "gardens.jsonl")
    viewer.press("", "Move 0 of")
    viewer.press(RIGHT * 2, "Move 2 of")
    viewer.press("n", "abandoned lines 1, 2")
    viewer.press("n", "Note: ¿Está bien?")
    viewer.press("3t", "turn 3")
    viewer.press("50\r", "Move 50 of")
    viewer.press("c", " -> ")
    viewer.press(" ", "Move 52 of")
    viewer.press("wq", "completes): q")
    viewer.press("\x7fpo\t\r", "Watching pond")
    viewer.press(END, "Move 126 of 126")
    viewer.child.send("q")
    viewer.child.expect(pexpect.EOF)
    assert viewer.child.wait() == 0
