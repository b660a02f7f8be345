"""What `play` asks a person, and what it explains. A pipe is asked nothing."""

import io
import sys
from contextvars import copy_context

import pytest

from cli import saved
from cli.main import main
from cli.terminal.playing import commands
from eventcore import Match
from eventcore.present.tips import tips_for
from eventcore.translation import speaking
from replays import read_log
from tests.logs import forge, lines_of, make_log, play_randomly


class Keys(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def person(run, monkeypatch, capsys):
    """Runs `play` for somebody who types these lines, and returns all that they read."""

    def person(lines, *flags):
        monkeypatch.setattr(sys, "stdin", Keys("".join(f"{line}\n" for line in lines)))
        with pytest.raises(SystemExit) as stopped:
            copy_context().run(main, ["play", "--pace", "0", *map(str, flags)])
        assert not stopped.value.code
        return "".join(capsys.readouterr())

    return person


def latest():
    header = read_log(saved.recent_logs()[0]).header
    return header.game, [each.bot or each.name for each in header.players], header.options


def test_the_answers_set_the_game_up_and_enter_gives_them_again(person):
    person(["gardens", "Ana and Leo, bot", "hard", "n", "y"])
    chosen = ("gardens", ["Ana", "Leo", "hard"], {"coop": False, "even_deal": True})
    assert latest() == chosen
    assert "[Ana, Leo, bot]" in person([""] * 5)
    assert (latest(), len(saved.recent_logs())) == (chosen, 2)


def test_in_spanish(person):
    read = person(["jard", "Íker, bot y bot", "facil y difícil", "sí"], "--lang", "es")
    assert latest() == ("gardens", ["Íker", "easy", "hard"], {"coop": True})
    assert "¿Quién juega?" in read
    assert "Reparto" not in read


def test_the_even_deal_is_offered_with_its_reason(person):
    assert "gives the first seat most wins" in person(["gardens", "Ana, Leo, Eva", "", ""])


def test_a_bots_level_may_be_given_in_spanish(person):
    person([], "jardines", "-p", "Ana", "-p", "bot:fácil", "-p", "bot:DIFICIL", "-p", "bot:normal")
    assert latest()[1] == ["Ana", "easy", "hard", "normal"]
    assert read_log(saved.recent_logs()[0]).names[2] == "fácil"


def test_enter_alone_gives_a_normal_bot_and_the_rulebooks_deal(person):
    assert "Deal evenly" not in person(["gardens", "", "", ""])
    assert latest() == ("gardens", ["Player 1", "normal"], {"coop": False})
    assert "How strong" not in person(["gardens", "Ana, Leo, Eva", "", ""])
    assert latest()[2] == {"coop": False}


def test_another_game_is_offered_to_the_same_players(person):
    person(["gardens", "Ana", "1", ""])
    person(["ed", "", "", ""])
    assert latest()[:2] == ("ed-and-wolf", ["Ana", "easy"])


def test_a_wrong_answer_is_explained_and_asked_again(person):
    read = person(["ed", "A, B, C", "Ana, Ana", "2", "X=exec:ls", "Ana", "tough", "3", "eh", "no"])
    for why in ("not 3", "called 'Ana'", "only names", "easy, normal or hard", "yes or no."):
        assert why in read
    assert latest()[1] == ["Ana", "hard"]


@pytest.mark.parametrize("lines", [["quit"], ["gardens", "quit"], ["gardens", "Ana"]])
def test_leaving_starts_no_game(person, lines):
    person(lines)
    assert not saved.recent_logs()


@pytest.mark.parametrize("text", ["{", '{"latest_first":[{"game":"gardens","seats":[]}]}'])
def test_a_damaged_memory_is_passed_over(person, text):
    (saved.data_folder() / "start.json").write_text(text)
    person(["gardens", "", "", ""])
    assert latest()[1] == ["Player 1", "normal"]


def test_a_script_is_asked_nothing_and_remembered_answers_do_not_reach_it(person, run):
    person(["gardens", "Ana, Leo", "yes"])
    as_ever = ("gardens", ["Player 1", "greedy"], {"coop": False})
    for play in (
        lambda: "".join(run("play", typed="gardens\nspin")[1:]),
        lambda: person([], "gardens"),
        lambda: person(["gardens"], "--seed", 1),
    ):
        assert "Who plays?" not in play()
        assert latest() == as_ever


def test_the_lobby_offers_only_games_that_can_go_on(run):
    run("new", "gardens", "outside.jsonl", "-p", "Ana", "-p", "Hal=exec:true")
    for name in ("sound", "other-rules", "bot-gone"):
        make_log(f"{name}.jsonl", moves=4, players=(name, "bot:greedy"))
        run("note", f"{name}.jsonl", "so that it is among the recent ones")
    lines = lines_of("other-rules.jsonl")
    lines[1]["move"] = "sow"
    forge("other-rules.jsonl", lines)
    lines = lines_of("bot-gone.jsonl")
    lines[0]["players"][1]["bot"] = "gone"
    forge("bot-gone.jsonl", lines)
    assert len(run("recent").out.splitlines()) == 8
    offers = [line for line in run("play").out.splitlines() if "Go on with" in line]
    assert len(offers) == 1
    assert "sound" in offers[0]


@pytest.mark.parametrize(
    ("ending", "policy", "is_offered"),
    [("win", "free", True), ("win", "off", False), ("resign", "free", False)],
)
def test_after_a_game_undo_is_offered_only_if_it_works(person, run, ending, policy, is_offered):
    make_log("a.jsonl", moves=10_000 if ending == "win" else 5, undo=policy)
    read = person(["resign", "yes"] * (ending == "resign"), "a.jsonl")
    assert ("undo" in read.rpartition("Type rematch")[2].splitlines()[0]) == is_offered
    assert (run("undo", "a.jsonl", status=None).status == 0) == is_offered


def test_less_than_yes_does_not_resign_and_says_so(person):
    make_log("a.jsonl", moves=5)
    assert "Nothing was changed." in person(["resign", "y"], "a.jsonl")


def test_a_rule_is_explained_once_and_never_to_a_pipe(person, run):
    aim = "Tip: The first to plant"
    assert "Tip" not in "".join(run("play", "gardens", typed="spin")[1:])
    assert person(["spin"], "gardens", "--seed", 7).count(aim) == 1
    assert aim not in person([], "gardens")


def test_tips_can_be_stopped_and_started_again(person):
    person(["tips"], "gardens")
    assert "Tip:" not in person([], "ed-and-wolf")
    person(["tips"], "ed-and-wolf")
    assert "Tip: The first to plant" in person([], "gardens")


@pytest.mark.parametrize("game", ["gardens", "ed-and-wolf"])
def test_a_first_game_explains_the_aim_first_and_each_choice_as_it_comes(game):
    explained = {"sow", "cloud", "place", "save", "buy"}
    match, met = Match.start(game, ["Ana", "Leo"], seed="1"), set()
    match.advance()
    assert next(iter(tips_for(match.history, 1))) == f"{game}/aim"
    while not match.result:
        verbs = {str(move).split()[0] for move in match.legal} & explained
        assert {f"{game}/{verb}" for verb in verbs} <= {*tips_for(match.history, match.to_move)}
        met |= verbs
        play_randomly(match, len(match.history.moves) + 1, seed=len(match.history.moves))
    assert len(met) >= 2


FIRST_RELEASE = {
    "ayuda": "help", "reglas": "rules", "pista": "hint", "deshacer": "undo", "rehacer": "redo",
    "volver": "back", "historia": "history", "nota": "note", "rendirse": "resign",
    "revancha": "rematch", "salir": "quit", "story": "history", "undo": "undo", "q": "quit",
}  # fmt: skip
NATURAL = {"Historial": "history", "atras": "back", "Me  rindo": "resign", "adiós": "quit"}


def test_the_prompts_spanish_words():
    with speaking("es"):
        for typed, word in (FIRST_RELEASE | NATURAL).items():
            assert commands.command_in(typed) == (word, "")
        assert commands.command_in("me rindo ya") is None
        assert [*map(commands.yes_or_no, ["s", "SI", "yes", "n", "", "sino"])] == [
            True, True, True, False, None, None,
        ]  # fmt: skip
    assert commands.command_in("atrás") is None
