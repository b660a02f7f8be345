"""What is said of a bug, or of rules that have changed, must not tell a secret either."""

from pathlib import Path

import pytest

from eventcore import Match, load_game
from eventcore.log.remarks import give_up
from eventcore.log.reports import shared
from tests.logs import forge, lines_of

pytestmark = pytest.mark.usefixtures("examples")


@pytest.fixture
def poker(run):
    """The rules' class, once `a.jsonl` has been dealt by them."""
    run("new", "kuhn-poker", "a.jsonl", "-p", "Ana", "-p", "Leo", "--chance", "manual")
    run("move", "a.jsonl", "deal J", "deal K")
    return type(load_game("kuhn-poker"))


@pytest.fixture
def changed_rules(poker, monkeypatch):
    """The first card that is dealt is now a queen."""
    decide, queen = poker.decide, load_game("kuhn-poker").moves_by_text["deal Q"]

    def changed(game, state, move):
        return decide(game, state, move if state.cards else queen)

    monkeypatch.setattr(poker, "decide", changed)


@pytest.mark.parametrize(
    "command",
    [["verify"], ["play"], ["move", "bet"], ["fork", "b.jsonl"], ["fork", "b.jsonl", "--at", 2]],
    ids=str,
)
def test_a_divergence_names_the_move_by_its_number_alone(run, changed_rules, command):
    said = run(command[0], "a.jsonl", *command[1:], status=None)
    assert "different events at move 1; `eventcore verify --all`" in said.out + said.err
    assert "deal J" not in said.out + said.err
    assert '"J"' not in said.out + said.err


def test_nor_do_moves_that_were_kept_as_played_say_more(run, changed_rules):
    run("move", "a.jsonl", "bet", "--as-played")
    assert "deal J" not in run("verify", "a.jsonl").out
    assert "deal J" in run("verify", "a.jsonl", "--all").out
    run("move", "a.jsonl", "fold")
    assert "deal J" in run("verify", "a.jsonl").out


def test_nor_does_a_log_that_cannot_be_shrunk(run, changed_rules):
    shrink = ["shrink", "a.jsonl", "b.jsonl", "--check", "false"]
    assert "deal J" not in run(*shrink, status=2).err
    assert "deal J" in run(*shrink, "--all", status=2).err
    assert "nor a note" in run("shrink", "a.jsonl", "b.jsonl", "--line", 2, status=2).err


def test_a_wrong_line_is_answered_with_the_lines_to_choose_from(run, poker):
    run("note", "a.jsonl", "I cannot raise", "--seat", 1)
    assert "nor a note; choose from 4" in run("repro", "a.jsonl", "--line", 2, status=2).err


def test_watching_a_side_says_how_to_see_the_rest(run, poker):
    assert "--all" in run("replay", "a.jsonl", "--watch", "cards").err
    assert "--all" not in run("replay", "a.jsonl", "--watch", "cards", "--all").err


def test_whoever_asks_for_everything_is_told_the_divergence(run, changed_rules):
    assert 'recorded "J", expected "Q"' in run("verify", "a.jsonl", "--all", status=1).out


def test_a_crash_is_told_without_its_message(run, poker, monkeypatch):
    decide = poker.decide

    def broken(game, state, move):
        if str(move) == "bet":
            raise ValueError(f"no bet with {''.join(state.cards)}")
        return decide(game, state, move)

    monkeypatch.setattr(poker, "decide", broken)
    played = [
        run("move", "a.jsonl", "bet", status=1),
        run("play", "a.jsonl", typed="bet", status=1),
    ]
    for said in played:
        assert "(ValueError)" in said.err
        assert "JK" not in said.out + said.err
    run("move", "a.jsonl", "check")
    assert "JK" not in run("amend", "a.jsonl", 3, "bet", status=1).err
    assert "no bet with JK" in run("repro", "a.jsonl", "--all", status=1).out


def test_only_a_seat_is_shared_why_it_forfeited():
    match = Match.start("goofspiel", ["Ana", "Leo"])
    give_up(match.history, [2], "forfeit", "it chose the illegal move 'bid 7'")
    reasons = [shared(match.history, seat).declared.reason for seat in (0, 1, 2)]
    assert reasons == ["", "", "it chose the illegal move 'bid 7'"]


def test_diff_compares_like_with_like_and_says_what_it_left_out(run, poker):
    run("fork", "a.jsonl", "b.jsonl")
    run("move", "b.jsonl", "bet", "fold")
    out = run("diff", "a.jsonl", "b.jsonl", status=1).out
    assert "They differ after move 2" in out
    assert "only what a spectator saw" in out
    assert "spectator" not in run("diff", "a.jsonl", "b.jsonl", "--all", status=1).out


def test_diff_hides_a_seats_side_as_it_does_the_hosts_log(run, poker):
    run("share", "a.jsonl", "b.jsonl", "--seat", 2)
    out = run("diff", "a.jsonl", "b.jsonl", status=None).out
    assert "K" not in out
    assert "They differ" not in out


@pytest.mark.parametrize("command", [["verify"], ["repro"], ["repro", "--json"], ["show"]], ids=str)
def test_a_line_that_cannot_be_read_is_not_quoted(run, poker, command):
    lines = lines_of("a.jsonl")
    lines[1]["events"][0]["card"] = "Knave"
    forge("a.jsonl", lines)
    said = run(command[0], "a.jsonl", *command[1:], status=None)
    assert "verify --all" in said.out + said.err
    assert "Knave" not in said.out + said.err
    assert "Knave" in run("verify", "a.jsonl", "--all", status=1).out


def test_a_shared_log_is_not_promised_a_review(run, poker):
    run("share", "a.jsonl", "b.jsonl")
    assert "shared from one side" in run("review", "b.jsonl", status=2).err


def test_a_report_publishes_no_hand_that_is_being_played(run, poker):
    run("simulate", "kuhn-poker", "done", "--games", 1, "-p", "bot:random", "-p", "bot:random")
    run("report", "a.jsonl", "done", "--site", "site")
    pages = [page.read_text() for page in Path("site").glob("replays/*.html")]
    assert len(pages) == 1
    assert "Leo" not in pages[0]
