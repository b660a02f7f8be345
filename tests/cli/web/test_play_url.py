"""`play URL`."""

import subprocess
from contextlib import closing

import pytest

from cli import saved
from cli.terminal.playing.tables.connection import Connection
from cli.terminal.playing.tables.joined import JoinedTable
from cli.terminal.playing.tables.table import Order
from eventcore import Refusal
from replays import read_log
from tests.cli.terminal.sitting import Sitting
from tests.logs import texts
from tests.waiting import wait_until

TABLE = ["-p", "Ana", "-p", "Leo", "--seed", "3", "--log", "a.jsonl"]


def test_two_pipes_wait_their_turns_through_a_whole_game(serve, eventcore, run):
    run("new", "gardens", "model.jsonl", "-p", "bot:greedy", "-p", "bot:random", "--seed", "3")
    model, server = read_log("model.jsonl"), serve("gardens", *TABLE)
    assert model.result
    forced = {m.n for m in model.moves if len(model.game.legal(model.state_at(m.n - 1))) == 1}
    # Ana spells out every end of a turn. Leo leaves the forced ones to the server.
    moves = [m for m in model.moves if not (m.by == 2 and m.move == "end" and m.n in forced)]
    players = []
    for seat in (2, 1):
        command = [*eventcore, "play", server.seat(seat)]
        players.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL))
        players[-1].stdin.write("".join(f"{m.move}\n" for m in moves if m.by == seat).encode())
        players[-1].stdin.close()
    assert [player.wait(90) for player in players] == [0, 0]
    assert texts(read_log("a.jsonl")) == texts(model)


def test_a_refused_line_stops_the_pipe_and_says_why(serve, run):
    server = serve("gardens", *TABLE)
    outcome = run("play", server.seat(1), typed="note first\nfly\nspin\n", status=1)
    assert "line 2" in outcome.err
    assert "fly" in outcome.err
    assert [type(each).__name__ for each in read_log("a.jsonl").records] == ["Note"]
    [report] = saved.data_folder().glob("reports/*")
    assert f"send {report}" in " ".join(outcome.err.split())
    assert read_log(report).records[0].text == "first"


def test_a_line_that_could_never_be_played_does_not_wait(serve, run):
    server = serve("gardens", *TABLE, "--chance", "manual")
    assert "does not allow" in run("play", server.links["watch"], typed="spin\n", status=1).err
    assert "banana" in run("play", server.seat(1), typed="spin\nbanana\n", status=1).err


def test_a_seat_sees_only_its_own_card(examples, serve, run):
    server = serve("kuhn-poker", *TABLE)
    run("play", server.seat(1), typed="bet\n")
    first, second = (move.move for move in read_log("a.jsonl").moves[:2])
    shown = run("play", server.seat(2)).out
    assert (first in shown, second in shown) == (False, True)
    assert "needs a seat's own link" in run("play", server.url, status=2).err


@pytest.mark.parametrize(
    ("path", "why"), [("/table/wrong", "leads nowhere"), ("/home/x", "not a link to a table")]
)
def test_a_wrong_link_is_explained(serve, run, path, why):
    server = serve("gardens", *TABLE)
    assert why in run("play", f"http://127.0.0.1:{server.port}{path}", status=2).err
    server.kill()
    assert "cannot reach" in run("play", server.seat(1), status=2).err


class Seat(Sitting):
    def __init__(self, link):
        self.server = Connection(link)
        self.server.open()
        super().__init__(JoinedTable(self.server, is_person=True), (200, 40))

    def until(self, text):
        wait_until(lambda: self.go_on() or text in self.shown())
        return self


def test_the_screen_asks_the_others_before_it_changes_the_past(serve, run):
    run("new", "gardens", "a.jsonl", "-p", "Ana", "-p", "Leo", "--chance", "manual")
    run("move", "a.jsonl", *["spin", "arrow drop", "end"] * 3)
    server = serve("a.jsonl")
    ana, leo = Seat(server.seat(1)), Seat(server.seat(2))
    with closing(ana.server), closing(leo.server):
        ana.press("left", "2", "enter", "m", "odd", "enter")
        ana.press("a", "arrow cloud", "enter", "cloud se", "enter", "yes", "enter")
        # Leo has only one move, and Enter must not play it in answer to the question.
        assert "Answer yes or no." in leo.until("Ana asks Leo to amend").press("enter")
        leo.press("yes", "enter")
        ana.until("amended a move: ").press("left", "up", "z", "enter")
        leo.until("Ana asks Leo to take back").press("no", "enter")
        ana.until("The answer is no").press("left", "up", "z", "enter")
        assert "asks Leo" not in ana.until("To withdraw").press("no", "enter")
        assert "The answer is no" not in ana.shown()
        assert texts(read_log("a.jsonl"))[1:3] == ["arrow cloud", "cloud se"]
        assert len(read_log("a.jsonl").moves) == 10

        server.kill()
        wait_until(ana.table.catch_up)
        ana.screen.see(ana.table.look())
        assert "The server cannot be reached." in ana.shown()
        serve("a.jsonl", port=server.port)
        wait_until(lambda: ana.go_on() or "cannot be reached" not in ana.shown())


def test_a_yes_answers_only_the_question_that_was_read(serve, run):
    run("new", "gardens", "a.jsonl", "-p", "Ana", "-p", "Leo", "--chance", "manual")
    run("move", "a.jsonl", *["spin", "arrow drop", "end"] * 3)
    server = serve("a.jsonl")
    ana, leo = Seat(server.seat(1)), Seat(server.seat(2))
    with closing(ana.server), closing(leo.server):
        ana.press("left", "3", "enter", "z", "enter")
        read = leo.until("Ana asks Leo to take back: Leo").screen.view.sight
        ana.press("no", "enter", "home", "z", "enter")
        leo.until("Ana asks Leo to take back: Ana")
        with pytest.raises(Refusal, match="question has changed"):
            leo.table.do(Order("agree"), read)
    assert len(read_log("a.jsonl").moves) == 9
