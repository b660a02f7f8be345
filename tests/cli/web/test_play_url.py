"""`play URL`."""

import subprocess

import pytest

from replays import read_log
from tests.logs import texts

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
    ("path", "why"), [("/table/wrong", "leads nowhere"), ("/home/x", "no link to a table")]
)
def test_a_wrong_link_is_explained(serve, run, path, why):
    server = serve("gardens", *TABLE)
    assert why in run("play", f"http://127.0.0.1:{server.port}{path}", status=2).err
    server.kill()
    assert "cannot reach" in run("play", server.seat(1), status=2).err
