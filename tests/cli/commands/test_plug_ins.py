from dataclasses import make_dataclass
from pathlib import Path

import pytest
from tic_tac_toe import TicTacToe
from tic_tac_toe.bot import FirstMove

from eventcore import Result, Settings
from eventcore.testing import check_game
from tests.logs import GOLDEN


class OneCount(TicTacToe):
    name, seat_counts = "broken", 2


class PlainOptions(TicTacToe):
    name, options_type = "broken", make_dataclass("Options", [], frozen=True)


class SetOfCounts(TicTacToe):
    name, seat_counts = "broken", frozenset({2})


class OwnShortCut(TicTacToe):
    name = "broken"

    def play_legal(self, card):
        return True


class NoSeats(TicTacToe):
    name, seat_counts = "broken", range(3)


class OwnHelper(TicTacToe):
    name = "broken"

    def waiting(self):
        return 0


class PlainSettings(FirstMove):
    name, settings_type = "broken", dict


class Easy(FirstMove):
    name = "easy"


def test_a_plugged_in_game_and_bot_get_every_command(run, install):
    install("games", **{"tic-tac-toe": "tic_tac_toe:TicTacToe"})
    install("bots", first="tic_tac_toe.bot:FirstMove")
    assert "three in a row" in run("games").out
    run("play", "tic-tac-toe", "-p", "Ana", "-p", "bot:first", "--log", "a.jsonl", typed="b2\nhint")
    for command in ("show", "replay", "verify", "review", "repro", "undo", "redo"):
        run(command, "a.jsonl")
    for command in ("rules", "schema", "fuzz"):
        run(command, "tic-tac-toe")
    run("replay", "a.jsonl", "--html", "a.html", "--review")
    Path("t.toml").write_text(
        'game = "tic-tac-toe"\nrepeats = 3\nentrants = ["bot:first", "bot:random", "bot:mcts"]'
    )
    run("tournament", "t.toml", "logs", "--jobs", 1)
    run("simulate", "tic-tac-toe", "logs", "--games", 5, "--jobs", 1)
    assert "Does the seat matter?" in run("stats", "logs", "--strict").out
    run("report", "logs", "--html", "report.html")


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("no_such_module:Game", "ModuleNotFoundError"),
        ("json:loads", "not a subclass"),
        ("eventcore:Game", "does not define"),
        ("tic_tac_toe:TicTacToe", "`name` differs"),
        (f"{__name__}:OneCount", "`seat_counts`"),
        (f"{__name__}:SetOfCounts", "`seat_counts`"),
        (f"{__name__}:OwnShortCut", "`play_legal`"),
        (f"{__name__}:NoSeats", "`seat_counts`"),
        (f"{__name__}:PlainOptions", "`options_type`"),
        (f"{__name__}:OwnHelper", "`waiting`"),
    ],
)
def test_a_broken_plug_in_takes_no_other_down(run, install, target, reason):
    install("games", broken=target)
    listed = run("games")
    assert "gardens" in listed.out
    assert reason in listed.err
    assert reason in run("play", "broken", status=2).err
    run("play", typed="gardens")
    run("stats", GOLDEN / "gardens.jsonl")


@pytest.mark.parametrize(
    ("name", "target", "reason"),
    [("broken", "PlainSettings", "`settings_type`"), ("easy", "Easy", "a built-in bot has")],
)
def test_a_mistaken_bot_is_refused_before_a_log_is_begun(run, install, name, target, reason):
    install("bots", **{name: f"{__name__}:{target}"})
    assert (
        reason in run("new", "gardens", "a.jsonl", "-p", "Ana", "-p", f"bot:{name}", status=2).err
    )
    assert not Path("a.jsonl").exists()


def test_a_game_that_does_not_keep_its_result_is_told_so():
    class Forgetful(TicTacToe):
        def evolve(self, state, event):
            is_forgotten = isinstance(event, Result) and "." in state.signs
            return state if is_forgotten else super().evolve(state, event)

    with pytest.raises(AssertionError, match="`evolve` must keep"):
        check_game(Forgetful(2, Settings(), Settings()))
